"""A picture put together from sprites, and encoded as a small PNG."""

import io
import math
from abc import ABC, abstractmethod
from functools import cache
from typing import Literal

import numpy as np
from PIL import Image, ImageColor

from engine.render import sprites, theme
from engine.render.sprites import Sprite

Point = tuple[float, float]

# A long diagonal is stamped in pieces, or its mask would be mostly empty and very large.
_LONGEST_STROKE = 160


class Surface(ABC):
    """Whatever sprites can be stamped on, and so shapes, lines and text."""

    @abstractmethod
    def stamp(self, sprite: Sprite, at: Point, colour: str) -> None: ...

    def shape(self, name: str, at: Point, radius: float, colour: str) -> None:
        self.stamp(sprites.shape(name, radius), at, colour)

    def emblem(self, emblem: theme.Emblem, at: Point, radius: float) -> None:
        self.shape("disc", at, radius, emblem.colour)
        self.shape(emblem.shape, at, radius / 2, theme.INK)

    def pill(self, at: Point, width: int, height: int, colour: str, corner: int = 8) -> None:
        self.stamp(sprites.pill(width, height, corner), at, colour)

    def line(self, start: Point, end: Point, width: float, colour: str, dash: int = 0) -> None:
        """A straight line; with `dash`, in dashes of about that length."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        length = math.hypot(dx, dy)
        pieces = max(1, math.ceil(length / (2 * dash or _LONGEST_STROKE)))
        # Solid pieces overlap a little, so that no seam shows.
        share = (0.5 if dash else 1 + 2 * pieces / max(length, 1)) / pieces
        piece = sprites.stroke(round(dx * share), round(dy * share), width)
        for index in range(pieces):
            along = index / pieces
            self.stamp(piece, (start[0] + dx * along, start[1] + dy * along), colour)

    def text(
        self,
        words: str,
        baseline: Point,
        size: int,
        colour: str = theme.TEXT,
        align: Literal["left", "centre", "right"] = "left",
    ) -> int:
        """Write one line and return its width."""
        if not words.strip():
            return 0
        width = sprites.text_width(words, size)
        shift = {"left": 0, "centre": width / 2, "right": width}[align]
        self.stamp(sprites.text(words, size), (baseline[0] - shift, baseline[1]), colour)
        return width


class Canvas(Surface):
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGB", (width, height), theme.BACKGROUND)

    def stamp(self, sprite: Sprite, at: Point, colour: str) -> None:
        corner = round(at[0]) - sprite.x, round(at[1]) - sprite.y
        self.image.paste(ImageColor.getrgb(colour), corner, sprite.mask)

    def inset(self, part: "Canvas", left: float, top: float) -> None:
        """Copy in a part that was drawn once, which is far quicker than stamping it again."""
        self.image.paste(part.image, (round(left), round(top)))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.image.paste(colour, (round(left), round(top), round(right), round(bottom)))

    def png(self, height: int | None = None) -> bytes:
        """With `height`, only that much from the top."""
        return encode(self.image.crop((0, 0, self.width, height)) if height else self.image)


def encode(image: Image.Image) -> bytes:
    """A palette PNG, which is far quicker to write than a full-colour one, and smaller."""
    file = io.BytesIO()
    image.quantize(palette=_palette(), dither=Image.Dither.NONE).save(file, "PNG", compress_level=3)
    return file.getvalue()


@cache
def _palette() -> Image.Image:
    """Each ink fading into the background. Matching it is nine times as fast as finding one."""
    background = np.array(ImageColor.getrgb(theme.BACKGROUND))
    shades = [background]
    for ink in map(ImageColor.getrgb, theme.INKS):
        # Shades that crowd a flat colour would be mistaken for it, so dark inks get fewer.
        steps = min(13, max(1, int(np.abs(ink - background).max()) // 12))
        shades += list(np.linspace(background, ink, steps + 1)[1:])
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.round(shades).astype(np.uint8).tobytes())
    return palette


def fitted(words: str, size: int, width: int) -> str:
    """The words, cut short with an ellipsis if they are wider than `width`."""
    while len(words) > 1 and sprites.text_width(words, size) > width:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words


def wrapped(words: str, size: int, width: int, most_lines: int) -> list[str]:
    """The words in lines no wider than `width`, the last cut short if they would need more."""
    lines = [""]
    for word in words.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and len(lines) < most_lines and sprites.text_width(longer, size) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return [fitted(line, size, width) for line in lines]
