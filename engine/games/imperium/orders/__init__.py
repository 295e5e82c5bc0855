"""Imperium's sealed orders: what they are, and how they are read and spelled."""

from engine.games.imperium.orders.reading import standard_spelling

__all__ = ["standard_spelling"]
