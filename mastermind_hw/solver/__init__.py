"""Codebreaking, hints, puzzles and card bots."""
