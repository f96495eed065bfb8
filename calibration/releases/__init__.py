"""Between the gate and a study: a gated run as a release, and the thresholds file that a decision on it gives."""
