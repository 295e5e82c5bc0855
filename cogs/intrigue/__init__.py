"""Intrigue in Discord."""
