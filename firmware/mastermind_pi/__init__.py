"""The Raspberry Pi back end, and the commands that look after a real board."""
