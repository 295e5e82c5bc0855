"""The `turnkeeper` command line."""
