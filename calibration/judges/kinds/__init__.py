"""The kinds of model judge: what each asks, and how its replies become scores."""
