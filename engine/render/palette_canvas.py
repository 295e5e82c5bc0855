"""A canvas for pictures whose colours are not known beforehand, such as those players choose."""

import io
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.render import theme
from engine.render.canvas import Point, Surface
from engine.render.palette import OPAQUE, UNUSED, Palette, palette_of
from engine.render.sprites import Sprite

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class _Mark(NamedTuple):
    what: Sprite | Box
    at: Point
    colour: str
    rim: int = 0


class PaletteCanvas(Surface):
    """It only notes what is drawn, until it has seen every colour and can make its palette."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._marks: list[_Mark] = []
        self._on_top: list[_Mark] = []

    def stamp(self, sprite: Sprite, at: Point, colour: str) -> None:
        self._marks.append(_Mark(sprite, at, colour))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._marks.append(_Mark((left, top, right, bottom), (0, 0), colour))

    def rimmed(
        self, sprite: Sprite, at: Point, colour: str, rim: int = 2, *, on_top: bool = False
    ) -> None:
        """With a dark rim, so that it shows on any colour."""
        (self._on_top if on_top else self._marks).append(_Mark(sprite, at, colour, rim))

    def image(self) -> Image.Image:
        palette = palette_of(self.every_colour())
        image = Image.fromarray(self.painted(palette))
        image.putpalette(palette.rgb.astype(np.uint8).tobytes())
        return image

    def every_colour(self) -> frozenset[str]:
        return frozenset(self._colours() | {mark.colour for mark in self._marks + self._on_top})

    def painted(self, palette: Palette) -> NDArray[np.uint8]:
        pixels = np.full((self.height, self.width), palette.index[theme.INK], np.uint8)
        self._underlay(pixels, palette)
        for what, at, colour, rim in self._marks + self._on_top:
            if isinstance(what, Sprite):
                blend = palette.rimmed(colour) if rim else palette.blend(colour)
                _stamp(pixels, _stencil(what, rim), at, blend)
            else:
                left, top, right, bottom = (max(0, round(edge)) for edge in what)
                pixels[top:bottom, left:right] = palette.index[colour]
        return pixels

    def png(self) -> bytes:
        return encode(self.image())

    def _colours(self) -> set[str]:
        """Those of what lies under the marks."""
        return {theme.INK}

    def _underlay(self, pixels: NDArray[np.uint8], palette: Palette) -> None:
        """Paint what lies under the marks."""


class Overlay(PaletteCanvas):
    """Drawn over a finished backdrop that many pictures share, which is painted only once."""

    def __init__(self, backdrop: PaletteCanvas) -> None:
        super().__init__(backdrop.width, backdrop.height)
        self._backdrop = backdrop

    def _colours(self) -> set[str]:
        return set(self._backdrop.every_colour())

    def _underlay(self, pixels: NDArray[np.uint8], palette: Palette) -> None:
        pixels[:] = _painted_once(self._backdrop, palette)


@lru_cache(maxsize=8)
def _painted_once(backdrop: PaletteCanvas, palette: Palette) -> NDArray[np.uint8]:
    return backdrop.painted(palette)


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


class _Stencil(NamedTuple):
    """A sprite without its empty margin, as offsets into a blend table."""

    rows: NDArray[np.uint16]
    left: int
    top: int


@lru_cache(maxsize=2048)
def _stencil(sprite: Sprite, rim: int) -> _Stencil:
    box = sprite.mask.getbbox() or (0, 0, 1, 1)
    opacity = (np.asarray(sprite.mask.crop(box), np.uint16) * OPAQUE + 127) // 255
    if rim:
        inner = np.pad(opacity, rim)
        opacity = np.where(inner, OPAQUE + inner, _grown(opacity, rim))
    rows = (opacity * (UNUSED + 1)).astype(np.uint16)
    return _Stencil(rows, box[0] - sprite.x - rim, box[1] - sprite.y - rim)


def _grown(mask: NDArray[np.integer], by: int) -> NDArray[np.uint16]:
    grown = np.zeros(np.add(mask.shape, 2 * by), np.uint16)
    for y, x in np.ndindex(2 * by + 1, 2 * by + 1):
        if (y - by) ** 2 + (x - by) ** 2 <= by * (by + 1):
            part = grown[y : y + mask.shape[0], x : x + mask.shape[1]]
            np.maximum(part, mask, out=part)
    return grown


def _stamp(
    pixels: NDArray[np.uint8], stencil: _Stencil, at: Point, blend: NDArray[np.uint8]
) -> None:
    rows, dx, dy = stencil
    left, top = round(at[0]) + dx, round(at[1]) + dy
    rows, left, top = rows[max(0, -top) :, max(0, -left) :], max(0, left), max(0, top)
    under = pixels[top : top + rows.shape[0], left : left + rows.shape[1]]
    under[...] = blend.take(rows[: under.shape[0], : under.shape[1]] + under)
