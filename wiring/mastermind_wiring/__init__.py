"""Build plans, drawn from a board file."""
