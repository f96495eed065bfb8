"""How each judge compares with people, and with the other judges."""
