"""Flock in Discord: its commands, and the panels and forms behind its buttons."""
