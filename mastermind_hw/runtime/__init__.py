"""What every back end runs: switch edges in, frames out."""
