"""A map of regions: a lookup table over a cached raster, with sprites on top, as a palette PNG."""

import io
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.render import sprites, theme
from engine.render.canvas import Surface
from engine.render.regions_ground import DEPTHS, SEA, Box, Ground, Point, Shapes, frame, survey
from engine.render.regions_palette import OPAQUE, Palette, palette_of
from engine.render.sprites import Sprite

__all__ = ["Box", "Fill", "Ground", "MapCanvas", "Pattern", "Shapes", "frame", "survey"]

Pattern = Literal["stripes", "backstripes", "grid", "dots", "bars"]

_PITCH = 10
_RIM = 3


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


class MapCanvas(Surface):
    """Takes any colours. So it only notes what is drawn, until it knows its palette."""

    def __init__(
        self,
        ground: Ground,
        fills: Sequence[Fill],
        size: tuple[int, int] | None = None,
        at: tuple[int, int] = (0, 0),
    ) -> None:
        """`size` is the whole picture's, and `at` is where the ground lies in it."""
        self.ground, self.fills, self.at = ground, [Fill(theme.INK), *fills], at
        self.width, self.height = size or ground.size
        self._marks: list[tuple[Sprite | Box, Point, str]] = []
        self._labels: list[tuple[Sprite, Point, str]] = []
        self._taken: list[Box] = []

    def spot(self, point: Point) -> Point:
        """Where a point of the shapes lies in the picture."""
        (left, top, right, bottom), (width, height) = self.ground.box, self.ground.size
        x, y = (point[0] - left) / (right - left), (point[1] - top) / (bottom - top)
        return self.at[0] + x * width, self.at[1] + y * height

    def shows(self, at: Point) -> bool:
        """Whether a spot of the picture is on the ground."""
        x, y = at[0] - self.at[0], at[1] - self.at[1]
        return 0 <= x < self.ground.size[0] and 0 <= y < self.ground.size[1]

    def stamp(self, sprite: Sprite, at: Point, colour: str) -> None:
        self._marks.append((sprite, at, colour))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._marks.append(((left, top, right, bottom), (0, 0), colour))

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

    def rimmed(self, sprite: Sprite, at: Point, colour: str) -> None:
        self.stamp(_rim(sprite, 2), at, theme.INK)
        self.stamp(sprite, at, colour)

    def reserve(self, box: Box) -> None:
        self._taken.append(box)

    def label(
        self, words: str, near: Point, size: int, colour: str = theme.TEXT, reach: int = 2
    ) -> Point | None:
        """Write at the nearest free spot, up to `reach` lines away, and say where its middle is.

        A label that does not lie at its place is tied to it by a line.
        """
        if not words.strip():
            return None
        half = sprites.text_width(words, size) / 2 + _RIM, size * 0.56
        middle = self._free_spot(near, half, reach)
        if middle is None:
            return None
        box = middle[0] - half[0], middle[1] - half[1], middle[0] + half[0], middle[1] + half[1]
        edge = min(max(near[0], box[0]), box[2]), min(max(near[1], box[1]), box[3])
        if abs(edge[0] - near[0]) + abs(edge[1] - near[1]) > size * 0.8:
            self.line(near, edge, 4, theme.INK)
            self.line(near, edge, 1.6, colour)
        self.reserve(box)
        sprite, baseline = sprites.text(words, size), (box[0] + _RIM, middle[1] + size * 0.36)
        self._labels += [
            (_rim(sprite, _RIM), baseline, theme.INK),
            (sprite, baseline, colour),
        ]
        return middle

    def _free_spot(self, near: Point, half: Point, reach: int) -> Point | None:
        low = np.add(self.at, half)
        high = np.add(self.at, self.ground.size) - half
        spots = np.minimum(np.maximum(near + _steps(half, reach), low), high)
        taken = np.array(self._taken).reshape(-1, 4)
        start, end = spots - half, spots + half
        taken = taken[((taken[:, :2] < end.max(0)) & (taken[:, 2:] > start.min(0))).all(axis=1)]
        overlaps = (start[:, None] < taken[:, 2:]) & (end[:, None] > taken[:, :2])
        free = np.flatnonzero(~(overlaps[..., 0] & overlaps[..., 1]).any(axis=1))
        return (float(spots[free[0], 0]), float(spots[free[0], 1])) if len(free) else None

    def image(self) -> Image.Image:
        marks = [*self._marks, *self._labels]
        colours = {colour for *_, colour in marks}
        for fill in self.fills:
            colours |= {fill.colour, fill.pattern_colour, fill.outline or fill.colour}
        palette = palette_of(frozenset(colours))
        pixels = np.full((self.height, self.width), palette.index[theme.INK], np.uint8)
        (left, top), (width, height) = self.at, self.ground.size
        _paint(pixels[top : top + height, left : left + width], self.ground, self.fills, palette)
        for what, at, colour in marks:
            if isinstance(what, Sprite):
                _stamp(pixels, what, at, palette.blend(colour))
            else:
                left, top, right, bottom = (max(0, round(edge)) for edge in what)
                pixels[top:bottom, left:right] = palette.index[colour]
        image = Image.fromarray(pixels)
        image.putpalette(palette.rgb.astype(np.uint8).tobytes())
        return image

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image().save(file, "PNG", compress_level=3)
        return file.getvalue()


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


@lru_cache(maxsize=1024)
def _rim(sprite: Sprite, width: int) -> Sprite:
    mask = np.asarray(sprite.mask)
    grown = np.zeros(np.add(mask.shape, 2 * width), np.uint8)
    for y, x in np.ndindex(2 * width + 1, 2 * width + 1):
        if (y - width) ** 2 + (x - width) ** 2 <= width * (width + 1):
            part = grown[y : y + mask.shape[0], x : x + mask.shape[1]]
            np.maximum(part, mask, out=part)
    return Sprite(Image.fromarray(grown), sprite.x + width, sprite.y + width)


@lru_cache(maxsize=1024)
def _blend_rows(sprite: Sprite) -> tuple[NDArray[np.uint16], int, int]:
    """A sprite without its empty margin, as offsets into a blend table, and its corner."""
    mask = sprite.mask
    box = mask.getbbox() or (0, 0, 1, 1)
    rows = (np.asarray(mask.crop(box), np.uint16) * OPAQUE + 127) // 255 << 8
    return rows.astype(np.uint16), box[0] - sprite.x, box[1] - sprite.y


def _stamp(pixels: NDArray[np.uint8], sprite: Sprite, at: Point, blend: NDArray[np.uint8]) -> None:
    rows, dx, dy = _blend_rows(sprite)
    left, top = round(at[0]) + dx, round(at[1]) + dy
    rows, left, top = rows[max(0, -top) :, max(0, -left) :], max(0, left), max(0, top)
    under = pixels[top : top + rows.shape[0], left : left + rows.shape[1]]
    under[...] = blend.take(rows[: under.shape[0], : under.shape[1]] + under)


@lru_cache(maxsize=1024)
def _steps(half: Point, reach: int) -> NDArray[np.float64]:
    """Where a label's middle may lie from its place, the best first: under it before over it."""
    across = np.array([0, 0.45, -0.45, 0.9, -0.9]) * half[0]
    beside = np.array([side * (half[0] + gap * half[1]) for gap in (1, 3) for side in (1, -1)])
    down = np.arange(-3 * reach, 3 * reach + 1) * half[1] * 0.62
    x, y = (each.ravel() for each in np.meshgrid(np.concatenate([across, beside]), down))
    gap = np.hypot(np.maximum(abs(x) - half[0], 0), np.maximum(abs(y) - half[1], 0))
    return np.stack([x, y], axis=1)[np.argsort(gap + 0.2 * abs(x) + 0.1 * abs(y) - 0.02 * y)]
