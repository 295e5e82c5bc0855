"""Sprites: matplotlib draws each shape and text once, as a mask that is then only stamped."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path as FilePath

import numpy as np
from matplotlib import get_data_path
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

_FONTS = FilePath(__file__).with_name("fonts")
# In order of preference: each glyph comes from the first font that has it.
FONT_FILES = (
    _FONTS / "NotoSans-Bold.ttf",
    _FONTS / "NotoSansDevanagari-Bold.ttf",
    _FONTS / "NotoSansThai-Bold.ttf",
    _FONTS / "NotoEmoji-Bold.ttf",
    FilePath(get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf"),
    _FONTS / "wqy-microhei.ttc",
    _FONTS / "NotoSansMath-Regular.ttf",
)


@dataclass(frozen=True, eq=False)
class Sprite:
    """A mask, and the point in it that lands on the spot where it is stamped."""

    mask: Image.Image
    x: int
    y: int


def _polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def _bar(width: float, height: float) -> Path:
    return _polygon((-width, -height), (width, -height), (width, height), (-width, height))


_PLUS = Path.make_compound_path(_bar(0.9, 0.3), _bar(0.3, 0.9))
_SHAPES = {
    "disc": Path.unit_circle(),
    "star": Path.unit_regular_star(5, 0.45).transformed(Affine2D().scale(1.15)),
    "square": _bar(0.7, 0.7),
    "triangle": _polygon((-0.9, -0.65), (0.9, -0.65), (0, 0.95)),
    "dot": Path.circle(radius=0.72),
    "diamond": _polygon((-1, 0), (0, -1), (1, 0), (0, 1)),
    "plus": _PLUS,
    "cross": _PLUS.transformed(Affine2D().rotate_deg(45)),
    "wedge": _polygon((-0.9, 0.65), (0.9, 0.65), (0, -0.95)),
    "bar": _bar(0.95, 0.32),
    "pillar": _bar(0.32, 0.95),
    "hourglass": _polygon((-0.75, -0.8), (0.75, -0.8), (-0.75, 0.8), (0.75, 0.8)),
    "arrow": _polygon((-0.7, -0.85), (1, 0), (-0.7, 0.85), (-0.3, 0)),
    "crown": _polygon(
        (-0.8, -0.6), (0.8, -0.6), (1, 0.55), (0.45, 0), (0, 0.75), (-0.45, 0), (-1, 0.55)
    ),
}


@cache
def font_families() -> list[str]:
    """Register our fonts under names of our own, so that no system font stands in for one."""
    families = []
    for path in FONT_FILES:
        known = len(fontManager.ttflist)
        fontManager.addfont(path)
        entry = fontManager.ttflist[known]
        families.append(f"Turnkeeper {path.stem}")
        fontManager.ttflist[known:] = [
            type(entry)(fname=entry.fname, name=families[-1], weight=400, size="scalable")
        ]
    return families


def missing_glyphs(sample: str) -> str:
    """The characters that no font of ours can draw."""
    fonts = [FT2Font(str(path)) for path in FONT_FILES]
    return "".join(c for c in sample if not any(font.get_char_index(ord(c)) for font in fonts))


def _mask(renderer: RendererAgg) -> Image.Image:
    return Image.fromarray(np.asarray(renderer.buffer_rgba())[..., 3].copy())


def _font(size: int) -> FontProperties:
    return FontProperties(family=font_families(), size=size)


@lru_cache(maxsize=8192)
def text_width(words: str, size: int) -> int:
    with warnings.catch_warnings(action="ignore"):  # a missing glyph is drawn as a box
        ruler = RendererAgg(1, 1, 72)
        width, _, _ = ruler.get_text_width_height_descent(words, _font(size), ismath=False)
    return math.ceil(float(width))


@lru_cache(maxsize=4096)
def text(words: str, size: int) -> Sprite:
    """One line, anchored at the left end of its baseline. It is never read as mathtext."""
    margin, baseline = size // 2, round(size * 1.3)
    renderer = RendererAgg(text_width(words, size) + 2 * margin, round(size * 1.8), 72)
    with warnings.catch_warnings(action="ignore"):
        renderer.draw_text(renderer.new_gc(), margin, baseline, words, _font(size), 0)
    return Sprite(_mask(renderer), margin, baseline)


def _filled(path: Path, half_width: float, half_height: float) -> Sprite:
    x, y = math.ceil(half_width) + 1, math.ceil(half_height) + 1
    renderer = RendererAgg(2 * x, 2 * y, 72)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    renderer.draw_path(pen, path, Affine2D().translate(x, y), (0, 0, 0, 1))
    return Sprite(_mask(renderer), x, y)


@lru_cache(maxsize=256)
def shape(name: str, radius: float) -> Sprite:
    """A disc or an emblem's shape, anchored at its centre."""
    return _filled(_SHAPES[name].transformed(Affine2D().scale(radius)), radius * 1.2, radius * 1.2)


def polygons(rings: Sequence[Sequence[tuple[float, float]]], scale: float = 1) -> Sprite:
    """A game's own figure, anchored at 0, 0 with y running down. Its caller keeps it.

    A ring that runs the other way round is a hole.
    """
    outline = Path.make_compound_path(*(_polygon(*ring) for ring in rings))
    width, height = np.abs(outline.vertices).max(axis=0) * scale
    return _filled(outline.transformed(Affine2D().scale(scale, -scale)), width, height)


@lru_cache(maxsize=1024)
def pill(width: int, height: int, corner: int) -> Sprite:
    """A rounded box, anchored at its centre."""
    outline = BoxStyle.Round(pad=0, rounding_size=corner)(-width / 2, -height / 2, width, height, 1)
    return _filled(outline, width / 2, height / 2)


@lru_cache(maxsize=512)
def patch(cells: tuple[tuple[int, int], ...], pitch: int, inset: float, corner: float) -> Sprite:
    """Squares of a grid as one rounded shape, anchored at the grid's top left corner.

    The squares must join side to side and enclose no hole.
    """
    sides: set[tuple[complex, complex]] = set()
    for column, row in cells:
        ring = [complex(column, row) + step for step in (0, 1, 1 + 1j, 1j, 0)]
        sides |= set(pairwise(ring))
    onward = {start: end for start, end in sides if (end, start) not in sides}
    here, points = min(onward, key=lambda point: (point.real, point.imag)), []
    for _ in onward:
        before, here = here, onward[here]
        into, out = here - before, onward[here] - here
        if into != out:
            tip = here * pitch + (into + out) * 1j * inset
            points += [tip - into * corner, tip, tip + out * corner]
    width, height = (pitch * (max(each) + 1) for each in zip(*cells, strict=True))
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * (len(points) // 3)
    outline = Path(
        [(point.real - width / 2, height / 2 - point.imag) for point in points],
        [Path.MOVETO, *codes[1:]],
    )
    sprite = _filled(outline, width / 2, height / 2)
    return Sprite(sprite.mask, sprite.x - width // 2, sprite.y - height // 2)


@lru_cache(maxsize=4096)
def stroke(dx: int, dy: int, width: float) -> Sprite:
    """A straight line from its anchor to `dx`, `dy`."""
    margin = math.ceil(width) + 1
    x, y = margin + max(0, -dx), margin + max(0, -dy)
    height = abs(dy) + 2 * margin
    renderer = RendererAgg(abs(dx) + 2 * margin, height, 72)
    pen = renderer.new_gc()
    pen.set_linewidth(width)
    pen.set_snap(False)
    renderer.draw_path(pen, Path([(x, height - y), (x + dx, height - y - dy)]), Affine2D())
    return Sprite(_mask(renderer), x, y)
