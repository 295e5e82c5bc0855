"""The picture of a graph: emblems with labels, links with numbers, and a legend at the edge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from engine.render import sprites, theme
from engine.render.canvas import Canvas, Point, fitted
from engine.render.layout import NODE_WIDTH, SMALLEST_FIELD, Spot
from engine.render.routes import BADGE_RADIUS, Box, Route, badge_spots, find_routes

_RADIUS = 28
_LABEL_SIZES = (24, 22, 19, 16)
_LABEL_TOP = _RADIUS + 6
_SIDE, _HEADER, _UNDER = 100, 195, 105
_MARGIN = 28
_LEGEND_SIZE, _LEGEND_ROW = 25, 50


@dataclass(frozen=True)
class Dot:
    at: Spot
    label: str
    emblem: theme.Emblem
    tagged: bool = False
    """A player's own: the label is a filled name tag."""
    stacked: bool = False
    """Stands for many: a second disc shows behind it."""
    changed: bool = False
    framed: bool = False


@dataclass(frozen=True)
class Tie:
    a: Spot
    b: Spot
    weight: int
    """0 for a tie that has just broken."""
    changed: bool = False
    colour: str = theme.LINK


@dataclass(frozen=True)
class Heading:
    title: str
    corner: str
    key: str
    progress: tuple[int, int]
    progress_label: str


def draw_graph(
    heading: Heading,
    dots: Sequence[Dot],
    ties: Sequence[Tie],
    legend: Sequence[tuple[theme.Emblem, str]],
) -> bytes:
    field_width = max([SMALLEST_FIELD[0], *(dot.at[0] for dot in dots)])
    field_height = max([SMALLEST_FIELD[1] // 2, *(dot.at[1] for dot in dots)])
    width = field_width + 2 * _SIDE
    rows = _legend_rows(legend, width - 2 * _MARGIN)
    legend_top = _HEADER + field_height + _UNDER
    canvas = Canvas(width, legend_top + len(rows) * _LEGEND_ROW + 20)

    _draw_heading(canvas, heading)
    centres = tuple(_on_canvas(dot.at) for dot in dots)
    discs, labels = (tuple(_boxes(dot)[part] for dot in dots) for part in (0, 1))
    routes = find_routes([(_on_canvas(t.a), _on_canvas(t.b)) for t in ties], centres, labels)
    for tie, way in sorted(zip(ties, routes, strict=True), key=lambda pair: pair[0].changed):
        _draw_tie(canvas, tie, way)
    for dot in dots:
        _draw_label(canvas, dot)
    for dot in dots:
        _draw_dot(canvas, dot)
    for tie, spot in zip(ties, badge_spots(routes, discs + labels), strict=True):
        _draw_badge(canvas, tie, spot)
    _draw_legend(canvas, rows, legend_top)
    return canvas.png()


def _on_canvas(spot: Spot) -> Point:
    return spot[0] + _SIDE, spot[1] + _HEADER


def _draw_heading(canvas: Canvas, heading: Heading) -> None:
    right = canvas.width - _MARGIN
    corner = canvas.text(heading.corner, (right, 54), 28, theme.MUTED, "right")
    canvas.text(fitted(heading.title, 38, right - corner - 2 * _MARGIN), (_MARGIN, 56), 38)

    done, needed = heading.progress
    label = canvas.text(heading.progress_label, (right, 97), 24, theme.TEXT, "right")
    step = (right - label - 16 - _MARGIN) / max(needed, 1)
    gap = 6 if step > 24 else 1
    for cell in range(needed):
        colour = theme.EMBLEMS[0].colour if cell < done else theme.CELL
        left = _MARGIN + cell * step
        canvas.box(left, 79, left + step - gap, 97, colour)
    canvas.text(heading.key, (_MARGIN, 134), 21, theme.MUTED)


def _draw_tie(canvas: Canvas, tie: Tie, way: Route) -> None:
    colour = theme.CHANGED if tie.changed else tie.colour
    width, dash = (1 + 1.5 * tie.weight, 0) if tie.weight else (3, 10)
    for start, end in pairwise(way):
        canvas.line(start, end, width, colour, dash)


def _draw_badge(canvas: Canvas, tie: Tie, at: Point) -> None:
    canvas.shape("disc", at, BADGE_RADIUS, theme.CHANGED if tie.changed else tie.colour)
    if not tie.changed:
        canvas.shape("disc", at, BADGE_RADIUS - 2, theme.BACKGROUND)
    ink = theme.INK if tie.changed else theme.TEXT
    if tie.weight:
        canvas.text(str(tie.weight), (at[0] - 0.5, at[1] + 8), 23, ink, "centre")
    else:
        canvas.shape("cross", at, 11, ink)


def _draw_dot(canvas: Canvas, dot: Dot) -> None:
    x, y = at = _on_canvas(dot.at)
    canvas.shape("disc", at, _RADIUS + 5, theme.BACKGROUND)
    if dot.stacked:
        for side in (-1, 1):
            canvas.shape("disc", (x + 20 * side, y + 4), _RADIUS - 7, dot.emblem.colour)
    if dot.changed:
        canvas.shape("disc", at, _RADIUS + 8, theme.CHANGED)
    canvas.shape("disc", at, _RADIUS + 3, theme.BACKGROUND)
    canvas.emblem(dot.emblem, at, _RADIUS)
    if dot.framed:
        for side in (-1, 1):
            edge, tip = x + 50 * side, x + 38 * side
            canvas.line((edge, y - 31), (edge, y + 27), 4, theme.CHANGED)
            for level in (y - 30, y + 28):
                canvas.line((edge + 2 * side, level), (tip, level), 4, theme.CHANGED)


def _draw_label(canvas: Canvas, dot: Dot) -> None:
    lines, size = _wrapped(dot.label)
    x, y, half_width, half_height = _boxes(dot)[1]
    paper, ink = (dot.emblem.colour, theme.INK) if dot.tagged else (theme.BACKGROUND, theme.TEXT)
    canvas.pill((x, y), round(2 * half_width), round(2 * half_height), paper)
    for row, line in enumerate(lines):
        canvas.text(line, (x, y - half_height + size + row * (size + 2)), size, ink, "centre")


def _boxes(dot: Dot) -> tuple[Box, Box]:
    """What a dot covers: its disc, and its label."""
    x, y = _on_canvas(dot.at)
    lines, size = _wrapped(dot.label)
    half_width = max(sprites.text_width(line, size) for line in lines) / 2 + (
        9 if dot.tagged else 3
    )
    half_height = (len(lines) * (size + 2) + 6) / 2
    disc = x, y, _RADIUS + (12 if dot.stacked else 0), _RADIUS
    return disc, (x, y + _LABEL_TOP + half_height, half_width, half_height)


@lru_cache(maxsize=2048)
def _wrapped(label: str) -> tuple[tuple[str, ...], int]:
    """A label in the fewest lines and the largest size that fit a node's room."""
    room = NODE_WIDTH - 8
    breaks = [at + 1 for at, letter in enumerate(label[:-1]) if letter in " -"]
    for size in _LABEL_SIZES:
        if sprites.text_width(label, size) <= room:
            return (label,), size
        if breaks:
            cut = min(breaks, key=lambda at: abs(at - len(label) / 2))
            halves = label[:cut].strip(), label[cut:].strip()
            if all(sprites.text_width(half, size) <= room for half in halves):
                return halves, size
    size = _LABEL_SIZES[-1]
    each = math.ceil(len(label) / min(3, sprites.text_width(label, size) // room + 1))
    pieces = (label[start : start + each].strip() for start in range(0, len(label), each))
    return tuple(fitted(piece, size, room) for piece in pieces), size


_Entry = tuple[theme.Emblem, str, int]


def _legend_rows(legend: Sequence[tuple[theme.Emblem, str]], room: int) -> list[list[_Entry]]:
    rows: list[list[_Entry]] = [[]]
    for emblem, label in legend:
        width = 46 + sprites.text_width(label, _LEGEND_SIZE)
        if rows[-1] and sum(entry[2] + 20 for entry in rows[-1]) + width > room:
            rows.append([])
        rows[-1].append((emblem, label, width))
    return rows


def _draw_legend(canvas: Canvas, rows: Sequence[Sequence[_Entry]], top: int) -> None:
    canvas.box(0, top, canvas.width, canvas.height, theme.CELL)
    for number, row in enumerate(rows):
        gap = (canvas.width - sum(width for _, _, width in row)) / (len(row) + 1)
        x, y = gap, top + 35 + number * _LEGEND_ROW
        for emblem, label, width in row:
            canvas.emblem(emblem, (x + 18, y), 18)
            canvas.text(label, (x + 46, y + 9), _LEGEND_SIZE)
            x += width + gap
