"""The slow half of a region map, done once: which region and border each pixel belongs to."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from engine.render.canvas import Point
from engine.render.palette_canvas import Box

Shapes = Sequence[Sequence[NDArray[np.float64] | Sequence[Point]]]
"""For each region, its rings. Where rings overlap, the smaller one lies on top."""

SEA = 0
"""Regions are numbered from 1 in a ground."""
DEPTHS = np.array([-0.3, -0.1, 0.1, 0.3, 0.55, 0.85, 1.2, 1.6, 2, 2.4, 2.8, 3.2, 3.6, 99])
"""How far inside its region a pixel can lie. Just off a coast it is below zero."""
MOST_CACHED_BYTES = 28_000_000

_FINE = 3
_REACH = 4
_UNITS = 16
_FAR = np.iinfo(np.int32).max


@dataclass(frozen=True, eq=False)
class Ground:
    """A side is a region beside one of its neighbours, or beside the sea.

    Pixels at one depth of one side always look alike, so a picture needs only a colour for each
    such class.
    """

    box: Box
    size: tuple[int, int]
    classes: NDArray[np.unsignedinteger]
    """For each pixel, its side times the number of depths, plus its depth."""
    own: NDArray[np.intp]
    other: NDArray[np.intp]
    """For each side, its region and the one across the border."""
    bounds: dict[int, tuple[slice, slice]]
    """The rows and columns of each region that shows."""


_cached: OrderedDict[Hashable, Ground] = OrderedDict()


def survey(key: Hashable, shapes: Callable[[], Shapes], box: Box, size: tuple[int, int]) -> Ground:
    """The part `box` of the shapes that `key` names. Those used least lately are forgotten."""
    wanted = key, box, size
    if wanted not in _cached:
        _cached[wanted] = _survey(shapes(), box, size)
    _cached.move_to_end(wanted)
    while len(_cached) > 1 and cached_bytes() > MOST_CACHED_BYTES:
        _cached.popitem(last=False)
    return _cached[wanted]


def cached_bytes() -> int:
    return sum(ground.classes.nbytes for ground in _cached.values())


def frame(box: Box, aspect: float, margin: float = 0) -> Box:
    """The smallest box of that shape, width over height, with `box` and a margin in its middle."""
    left, top, right, bottom = box
    half_width = max((right - left) / 2 + margin, ((bottom - top) / 2 + margin) * aspect)
    x, y, half_height = (left + right) / 2, (top + bottom) / 2, half_width / aspect
    return x - half_width, y - half_height, x + half_width, y + half_height


def _survey(shapes: Shapes, box: Box, size: tuple[int, int]) -> Ground:
    fine, bounds = _fine_regions(shapes, box, size)
    count = len(shapes) + 1
    regions = fine[_FINE // 2 :: _FINE, _FINE // 2 :: _FINE]
    nearest = _nearest_edges(fine, count)

    near = np.flatnonzero(nearest < _FAR)
    distance, pair = np.divmod(nearest[near], count * count)
    a, b = np.divmod(pair, count)
    own, depth = regions.ravel()[near].astype(np.int64), distance / _UNITS
    other = np.where(own == a, b, a)
    offshore = (own == SEA) & (depth < 0.45)
    own, other = np.where(offshore, other, own), np.where(offshore | (own == SEA), SEA, other)
    level = np.searchsorted((DEPTHS[1:] + DEPTHS[:-1]) / 2, np.where(offshore, -depth, depth))

    # The first sides are the regions' insides, so that a region's number is its inner side.
    pairs, sides = np.unique(own * count + other, return_inverse=True)
    kind = np.min_scalar_type((count + len(pairs)) * len(DEPTHS))
    classes = (regions.astype(kind) + 1) * kind.type(len(DEPTHS)) - 1
    classes.flat[near] = (count + sides) * len(DEPTHS) + level
    insides = np.arange(count)
    return Ground(
        box,
        size,
        classes,
        own=np.concatenate([insides, pairs // count]),
        other=np.concatenate([insides, pairs % count]),
        bounds=bounds,
    )


def _fine_regions(
    shapes: Shapes, box: Box, size: tuple[int, int]
) -> tuple[NDArray[np.uint16], dict[int, tuple[slice, slice]]]:
    """Each region's number at several times the size, and the pixels that each region spans."""
    scale = np.array(size) / (box[2] - box[0], box[3] - box[1])
    rings, bounds = [], {}
    for number, region in enumerate(shapes, 1):
        placed = [(np.asarray(ring, float) - box[:2]) * scale for ring in region]
        shown = [ring for ring in placed if (ring.max(0) > 0).all() and (ring.min(0) < size).all()]
        rings += [(_area(ring), number, ring) for ring in shown]
        if shown:
            corners = np.concatenate(shown)
            left, top = np.maximum(corners.min(0) - 1, 0).astype(int)
            right, bottom = np.minimum(corners.max(0) + 2, size).astype(int)
            bounds[number] = slice(top, bottom), slice(left, right)
    # Pillow draws straight into the array, as copying it out would take three times the memory.
    fine = np.zeros((size[1] * _FINE, size[0] * _FINE), "<u2")
    image = Image.frombuffer("I;16", (fine.shape[1], fine.shape[0]), fine, "raw", "I;16", 0, 1)
    image.readonly = False
    pen = ImageDraw.Draw(image)
    rings.sort(key=lambda each: -each[0])
    corners_of = [(number, np.floor(ring * _FINE).ravel().tolist()) for _, number, ring in rings]
    # Outlines go underneath, to close the hairline gaps that would be taken for rivers of sea.
    for number, points in corners_of:
        pen.line([*points, *points[:2]], number, width=2)
    for number, points in corners_of:
        pen.polygon(points, number)
    return fine, bounds


def _area(ring: NDArray[np.float64]) -> float:
    x, y = ring.T
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1)))


def _nearest_edges(fine: NDArray[np.uint16], count: int) -> NDArray[np.int32]:
    """For each pixel near an edge: the distance to it, then the two regions, as one number."""
    height, width = fine.shape[0] // _FINE, fine.shape[1] // _FINE
    nearest = np.full((height + 2 * _REACH, width + 2 * _REACH), _FAR, np.int32)
    flat, pitch = nearest.ravel(), nearest.shape[1]
    dy, dx = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    for down, across in ((0, 1), (1, 0)):
        before, after = fine[: fine.shape[0] - down, : fine.shape[1] - across], fine[down:, across:]
        ys, xs = np.divmod(np.flatnonzero(before != after), before.shape[1])
        pair = before[ys, xs].astype(np.int32) * count + after[ys, xs]
        pixel = (ys // _FINE + _REACH) * pitch + xs // _FINE + _REACH
        # Edges at the same spot within their pixels are equally far from the pixels around.
        for row, column in np.ndindex(_FINE, _FINE):
            alike = (ys % _FINE == row) & (xs % _FINE == column)
            pixels, pairs = pixel[alike], pair[alike]
            y, x = (row + 0.5 + down / 2) / _FINE - 0.5, (column + 0.5 + across / 2) / _FINE - 0.5
            distances = np.hypot(dy - y, dx - x)
            within = distances < _REACH - 0.2
            scores = np.round(distances[within] * _UNITS).astype(np.int32) * np.int32(count**2)
            around = pixels[:, None] + (dy * pitch + dx)[within]
            np.minimum.at(flat, around.ravel(), (pairs[:, None] + scores).ravel())
    return nearest[_REACH:-_REACH, _REACH:-_REACH].ravel()
