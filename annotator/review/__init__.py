"""The rules of reviewing: access, sampling, assignment, blinding and decisions."""
