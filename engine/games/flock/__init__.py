"""Flock: a cult bends a society toward its god. Rule numbers refer to `rulebook.md`."""
