"""One module for each thing that the report says: its rows, how they are computed, and its findings."""
