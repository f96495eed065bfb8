"""The database: its tables, its migrations and all SQL."""
