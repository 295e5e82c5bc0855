"""The parts of the command line that serve one game."""
