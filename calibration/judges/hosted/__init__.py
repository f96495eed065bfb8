"""Judges that are a model behind an API: a provider's, or a server of your own."""
