"""What is said, as data until it is drawn: figures in words, sections, tables and JSON."""
