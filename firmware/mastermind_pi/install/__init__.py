"""`mastermind install` and `upgrade`: the board as an appliance."""
