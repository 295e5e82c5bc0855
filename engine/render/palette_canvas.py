"""A canvas for pictures whose colours are not known beforehand, such as those players choose."""

import io
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.render import theme
from engine.render.canvas import Point, Surface
from engine.render.palette import OPAQUE, Palette, palette_of
from engine.render.sprites import Sprite

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Mark = tuple[Sprite | Box, Point, str]


class PaletteCanvas(Surface):
    """It only notes what is drawn, until it has seen every colour and can make its palette."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._marks: list[Mark] = []
        self._on_top: list[Mark] = []

    def stamp(self, sprite: Sprite, at: Point, colour: str) -> None:
        self._marks.append((sprite, at, colour))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._marks.append(((left, top, right, bottom), (0, 0), colour))

    def rimmed(
        self, sprite: Sprite, at: Point, colour: str, rim: int = 2, *, on_top: bool = False
    ) -> None:
        """With a dark rim, so that it shows on any colour."""
        layer = self._on_top if on_top else self._marks
        layer += [(_rim(sprite, rim), at, theme.INK), (sprite, at, colour)]

    def image(self) -> Image.Image:
        marks = [*self._marks, *self._on_top]
        palette = palette_of(frozenset(self._colours() | {colour for *_, colour in marks}))
        pixels = np.full((self.height, self.width), palette.index[theme.INK], np.uint8)
        self._underlay(pixels, palette)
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
        return encode(self.image())

    def _colours(self) -> set[str]:
        """Those of what lies under the marks."""
        return {theme.INK}

    def _underlay(self, pixels: NDArray[np.uint8], palette: Palette) -> None:
        """Paint what lies under the marks."""


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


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
