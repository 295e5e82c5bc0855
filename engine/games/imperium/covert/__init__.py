"""Spies and organisations."""
