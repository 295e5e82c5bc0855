"""Imperium's pictures. Each is drawn from a view, so it shows only what its viewer may know."""

from engine.games.imperium.drawing.chart import draw_standings
from engine.games.imperium.drawing.maps import draw

__all__ = ["draw", "draw_standings"]
