"""A map of regions: a lookup table over a cached raster, with sprites on top, as a palette PNG."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.render import sprites, theme
from engine.render.canvas import Point
from engine.render.palette import OPAQUE, Palette
from engine.render.palette_canvas import Box, PaletteCanvas
from engine.render.regions_ground import DEPTHS, SEA, Ground, Shapes, frame, survey
from engine.render.sprites import Sprite

__all__ = ["Box", "Fill", "Ground", "MapCanvas", "Pattern", "Shapes", "frame", "survey"]

Pattern = Literal["stripes", "backstripes", "grid", "dots", "bars"]

_PITCH = 10
_RIM = 3
_CLOSE_SPOTS = 24


def _opacities(cover: NDArray[np.float64], strength: float = 1) -> NDArray[np.intp]:
    return np.asarray(np.round(cover.clip(0, 1) * strength * OPAQUE), np.intp)


# The ink on each depth of a side: inside a region, on a coast, on a thin border and a thick one.
_INSIDE, _COAST, _THIN, _THICK = range(4)
_BORDERS = np.array(
    [
        _opacities(0 * DEPTHS),
        _opacities(0.5 - DEPTHS),
        _opacities(1.05 - DEPTHS, 0.6),
        _opacities(1.75 - DEPTHS),
    ]
)
_OUTLINE = _opacities(3.4 - DEPTHS)


@dataclass(frozen=True)
class Fill:
    """How one region looks."""

    colour: str
    group: Hashable = None
    """Borders within a group are thin, and those between groups thick."""
    pattern: Pattern | None = None
    pattern_colour: str = theme.INK
    outline: str | None = None
    """A bright line inside its border. Neighbours that look alike share one."""


class MapCanvas(PaletteCanvas):
    def __init__(
        self,
        ground: Ground,
        fills: Sequence[Fill],
        size: tuple[int, int] | None = None,
        at: tuple[int, int] = (0, 0),
    ) -> None:
        """`size` is the whole picture's, and `at` is where the ground lies in it."""
        super().__init__(*size or ground.size)
        self.ground, self.fills, self.at = ground, [Fill(theme.INK), *fills], at
        self._taken = np.empty((0, 4))

    def spot(self, point: Point) -> Point:
        """Where a point of the shapes lies in the picture."""
        (left, top, right, bottom), (width, height) = self.ground.box, self.ground.size
        x, y = (point[0] - left) / (right - left), (point[1] - top) / (bottom - top)
        return self.at[0] + x * width, self.at[1] + y * height

    def shows(self, at: Point) -> bool:
        """Whether a spot of the picture is on the ground."""
        x, y = at[0] - self.at[0], at[1] - self.at[1]
        return 0 <= x < self.ground.size[0] and 0 <= y < self.ground.size[1]

    def swatch(self, fill: Fill, at: Point, side: int) -> None:
        """A sample of a fill, for a key."""
        left, top = round(at[0] - side / 2), round(at[1] - side / 2)
        edge = 3 if fill.outline else 0
        self.box(left, top, left + side, top + side, fill.outline or fill.colour)
        self.box(left + edge, top + edge, left + side - edge, top + side - edge, fill.colour)
        if fill.pattern:
            self.stamp(_pattern_sample(fill.pattern, side), (left, top), fill.pattern_colour)

    def marker(self, shape: str, at: Point, radius: float, colour: str) -> None:
        """A shape with a dark rim, which labels keep clear of."""
        self.rimmed(sprites.shape(shape, radius), at, colour)
        self.reserve((at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius))

    def reserve(self, box: Box) -> None:
        self._taken = np.concatenate([self._taken, [box]])

    def label(
        self, words: str, near: Point, size: int, colour: str = theme.TEXT, reach: int = 2
    ) -> Point | None:
        """Write at the nearest free spot, up to `reach` lines away, and say where its middle is.

        It may have several lines. One that does not lie at its place is tied to it by a thread.
        """
        lines = [line for line in words.splitlines() if line.strip()]
        if not lines:
            return None
        widths, leading = [sprites.text_width(line, size) for line in lines], size * 1.1
        half = max(widths) / 2 + _RIM, leading * len(lines) / 2
        middle = self._free_spot(near, half, _steps(half, size, reach))
        if middle is None:
            return None
        box = middle[0] - half[0], middle[1] - half[1], middle[0] + half[0], middle[1] + half[1]
        self.reserve(box)
        edge = min(max(near[0], box[0]), box[2]), min(max(near[1], box[1]), box[3])
        if math.dist(edge, near) > size * 0.7:
            self.line(near, edge, 5, theme.INK)
            self.line(near, edge, 2, colour)
        for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
            baseline = middle[0] - width / 2, box[1] + leading * row + size * 0.9
            self.rimmed(sprites.text(line, size), baseline, colour, _RIM, on_top=True)
        return middle

    def _free_spot(self, near: Point, half: Point, steps: NDArray[np.float64]) -> Point | None:
        (left, top), (width, height), taken = self.at, self.ground.size, self._taken.T
        x = (near[0] + steps[0]).clip(left + half[0], left + width - half[0])[:, None]
        y = (near[1] + steps[1]).clip(top + half[1], top + height - half[1])[:, None]
        # Most labels fit close by, so the far spots are tried only when those are all taken.
        for tried in (slice(0, _CLOSE_SPOTS), slice(_CLOSE_SPOTS, None)):
            xs, ys = x[tried], y[tried]
            across = (xs < taken[2] + half[0]) & (xs > taken[0] - half[0])
            down = (ys < taken[3] + half[1]) & (ys > taken[1] - half[1])
            if len(free := np.flatnonzero(~(across & down).any(axis=1))):
                return float(xs[free[0], 0]), float(ys[free[0], 0])
        return None

    def _colours(self) -> set[str]:
        used = ((fill.colour, fill.pattern_colour, fill.outline) for fill in self.fills)
        return {colour for colours in used for colour in colours if colour}

    def _underlay(self, pixels: NDArray[np.uint8], palette: Palette) -> None:
        (left, top), (width, height) = self.at, self.ground.size
        _paint(pixels[top : top + height, left : left + width], self.ground, self.fills, palette)


def _paint(
    pixels: NDArray[np.uint8], ground: Ground, fills: Sequence[Fill], palette: Palette
) -> None:
    own, other = ground.own, ground.other
    groups = _numbered([fill.group for fill in fills])
    kinds = np.select(
        [own == other, other == SEA, groups[own] == groups[other]], [_INSIDE, _COAST, _THIN], _THICK
    )
    ink = _BORDERS[kinds] << 8

    outlines = _numbered([fill.outline for fill in fills])
    apart = (outlines[own] != outlines[other]) | (groups[own] != groups[other])
    outlined = {
        colour: np.flatnonzero(apart & np.array([fill.outline == colour for fill in fills])[own])
        for colour in {fill.outline for fill in fills}
        if colour
    }

    def lookup(colours: list[str]) -> NDArray[np.uint8]:
        flat = np.array([palette.index[each] for each in colours])[own, None].repeat(len(DEPTHS), 1)
        for colour, sides in outlined.items():
            flat[sides] = palette.blend(colour)[_OUTLINE, flat[sides]]
        return np.ravel(palette.blend(theme.INK).take(ink + flat))

    plain = lookup([fill.colour for fill in fills])
    # In bands, so that numpy's widened copy of the classes stays in the processor's cache.
    for top in range(0, len(pixels), 16):
        pixels[top : top + 16] = plain.take(ground.classes[top : top + 16])
    for pattern in {fill.pattern for fill in fills if fill.pattern}:
        marked = lookup([f.pattern_colour if f.pattern == pattern else f.colour for f in fills])
        for region, where in ground.bounds.items():
            if fills[region].pattern == pattern:
                classes = ground.classes[where]
                mask = _tiled(pattern, *where) & (own.take(classes // len(DEPTHS)) == region)
                np.copyto(pixels[where], marked.take(classes), where=mask)


def _numbered(things: Sequence[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(each, len(numbers)) for each in things])


@cache
def _tile(pattern: Pattern) -> NDArray[np.bool_]:
    y, x = np.indices((_PITCH, _PITCH))
    tiles: dict[Pattern, NDArray[np.bool_]] = {
        "stripes": (x + y) % _PITCH < 4,
        "backstripes": (x - y) % _PITCH < 4,
        "grid": ((x + y) % _PITCH < 2) | ((x - y) % _PITCH < 2),
        "dots": (x - 4.5) ** 2 + (y - 4.5) ** 2 < 8,
        "bars": y < 4,
    }
    return tiles[pattern]


def _tiled(pattern: Pattern, rows: slice, columns: slice) -> NDArray[np.bool_]:
    down, across = (np.arange(each.start, each.stop) % _PITCH for each in (rows, columns))
    return _tile(pattern).take(down, axis=0).take(across, axis=1)


@lru_cache(maxsize=32)
def _pattern_sample(pattern: Pattern, side: int) -> Sprite:
    mask = _tiled(pattern, slice(0, side), slice(0, side))
    return Sprite(Image.fromarray(mask.astype(np.uint8) * 255), 0, 0)


@lru_cache(maxsize=512)
def _steps(half: Point, size: int, reach: int) -> NDArray[np.float64]:
    """How far across and down a label's middle may lie from its place, the best first."""
    within = np.array([0, 0.45, 0.9]) * half[0]
    beside = half[0] + np.arange(0.5, reach + 1, 1 + reach // 6) * size
    across = np.concatenate([within, beside])
    down = np.arange(0, half[1] + reach * size, size * (0.34 if reach < 6 else 0.6))
    x, y = np.reshape(np.meshgrid([*across, *-across[1:]], [*down, *-down[1:]]), (2, -1))
    gap = np.hypot(np.maximum(abs(x) - half[0], 0), np.maximum(abs(y) - half[1], 0))
    order = np.argsort(gap + 0.2 * abs(x) + 0.1 * abs(y) - 0.02 * y)
    return np.stack([x[order], y[order]])
