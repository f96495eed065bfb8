"""Drawing the report: terminal tables, charts and HTML."""
