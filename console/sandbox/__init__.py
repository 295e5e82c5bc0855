"""The real bot on an offline Discord. Nothing else outside the tests touches simcord."""
