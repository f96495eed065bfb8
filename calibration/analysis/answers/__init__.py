"""Finding single answers in a study, and comparing two of them."""
