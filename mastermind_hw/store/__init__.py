"""Settings, saved games and the history, in one SQLite database."""
