"""Commands that rebuild what the project ships. Run each as `python -m tools.NAME`."""
