"""Making a thresholds file from a study."""
