"""Text, cells, dates, column names and files: each rule once, for imports and traces alike."""
