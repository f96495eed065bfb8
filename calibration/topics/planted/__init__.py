"""Faults planted in answers, and what each judge makes of them."""
