"""The gate's decision on plain arrays, and its replay on a study."""
