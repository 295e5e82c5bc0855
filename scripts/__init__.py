"""Tools for those who work on Turnkeeper."""
