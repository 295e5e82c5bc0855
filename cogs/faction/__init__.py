"""Faction in Discord."""
