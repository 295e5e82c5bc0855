"""Realms in Discord."""
