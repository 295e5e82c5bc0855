"""A palette made for one picture's colours, and the tables that blend within it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from engine.render import theme

OPAQUE = 15
"""Opacity runs from 0 to this."""

UNUSED = 255
"""The one index that no palette gives to a colour."""

_SIZE = 256
_WHITES = 14
_MOST_SHADES = 8
# How much the eye minds an error in red, green and blue.
_WEIGHTS = np.sqrt(np.array([0.3, 0.5, 0.2], np.float32))


class Palette:
    """Each colour, and its shades toward the ink: borders, rims and the sea are all of that ink.

    The more colours, the fewer shades. Past what a PNG holds, the closest colours become one.
    """

    def __init__(self, colours: Sequence[str]) -> None:
        ink, room = _rgb(theme.INK), UNUSED - _WHITES - 1
        flat = _fewest_alike(np.array([_rgb(each) for each in colours]), room)
        shades = min(_MOST_SHADES, room // len(flat))
        ramps = [
            np.linspace(ink, _rgb(theme.CHANGED), _WHITES + 1),
            *np.linspace(ink, flat, shades + 1)[1:],
        ]
        self.rgb = np.concatenate(ramps).round().astype(np.float32)
        indexes = self._nearest(np.array([_rgb(each) for each in colours]))
        self.index = dict(zip(colours, indexes.tolist(), strict=True))
        self._blends: dict[str, NDArray[np.uint8]] = {}
        self._rimmed: dict[str, NDArray[np.uint8]] = {}

    def blend(self, colour: str) -> NDArray[np.uint8]:
        """By opacity and by what is underneath: what shows when this colour is laid on top."""
        if colour not in self._blends:
            opacity = np.linspace(0, 1, OPAQUE + 1, dtype=np.float32)[:, None, None]
            table = np.zeros((OPAQUE + 1, _SIZE), np.uint8)
            table[:, : len(self.rgb)] = self._nearest(
                self.rgb + (_rgb(colour) - self.rgb) * opacity
            )
            self._blends[colour] = table
        return self._blends[colour]

    def rimmed(self, colour: str) -> NDArray[np.uint8]:
        """The ink's blend table, and after it the rows for this colour laid on solid ink."""
        if colour not in self._rimmed:
            on_ink = self._nearest(np.linspace(_rgb(theme.INK), _rgb(colour), OPAQUE + 1)[1:])
            self._rimmed[colour] = np.vstack(
                [self.blend(theme.INK), on_ink[:, None].repeat(_SIZE, 1)]
            )
        return self._rimmed[colour]

    def _nearest(self, wanted: NDArray[np.float32]) -> NDArray[np.uint8]:
        known = self.rgb * _WEIGHTS
        error = np.einsum("...c,kc->...k", wanted * _WEIGHTS, -2 * known)
        error += (known**2).sum(axis=1)
        nearest: NDArray[np.uint8] = error.argmin(axis=-1).astype(np.uint8)
        return nearest


@lru_cache(maxsize=32)
def palette_of(colours: frozenset[str]) -> Palette:
    return Palette(sorted(colours))


def _rgb(colour: str) -> NDArray[np.float32]:
    return np.array(ImageColor.getrgb(colour)[:3], np.float32)


def _fewest_alike(colours: NDArray[np.float32], most: int) -> NDArray[np.float32]:
    """At most so many of the colours, each in turn the one furthest from those already kept."""
    if len(colours) <= most:
        return colours
    kept, gaps = [0], np.full(len(colours), np.inf)
    while len(kept) < most:
        gaps = np.minimum(gaps, (((colours - colours[kept[-1]]) * _WEIGHTS) ** 2).sum(axis=1))
        kept.append(int(gaps.argmax()))
    return colours[kept]
