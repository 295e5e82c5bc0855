"""Imperium: nations, sealed orders and a season at a time."""
