"""A reviewer's tasks as an Excel workbook, for one who can't reach the server, and their entries back from it."""
