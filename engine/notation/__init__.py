"""Dice notation, as in `4d6kh3 + 2 [strength]`: reading it, rolling it and its odds."""
