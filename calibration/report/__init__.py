"""The report: the list of topics, what a lead reads first, and what to do next."""
