"""One module for each game or screen. Nothing here does I/O."""
