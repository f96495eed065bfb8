"""The numbers of a study. Their sentences are in `report`."""
