"""Imperium on Discord."""
