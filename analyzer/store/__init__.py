"""The database: its engine, its file, its format, and the running of SQL files."""
