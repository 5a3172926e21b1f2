"""The rules alone: immutable values and pure functions. Randomness is passed in."""
