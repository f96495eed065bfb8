"""How answers came to be rated, and so what each label weighs."""
