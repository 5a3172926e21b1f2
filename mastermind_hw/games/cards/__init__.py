"""`cards`: Code Breakers, with no cards needed."""
