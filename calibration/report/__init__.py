"""The report: one value, which the pages, the terminal and the JSON only draw."""
