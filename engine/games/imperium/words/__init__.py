"""Imperium in words. Everything here reads an event or a view, never the state."""
