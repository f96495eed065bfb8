"""How well passages are found, and which half of the system is behind each rejected answer."""
