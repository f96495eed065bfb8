"""A module for each tracing tool: `recognise` knows its records, and `parts` takes one apart."""
