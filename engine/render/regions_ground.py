"""The slow half of a region map, done once: which region and border each pixel belongs to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from engine.render.canvas import Point
from engine.render.memory import kept
from engine.render.palette_canvas import Box

Shapes = Sequence[Sequence[NDArray[np.float64] | Sequence[Point]]]
"""For each region, its rings."""

SEA = 0
"""Regions are numbered from 1 in a ground."""
DEPTHS = np.array([-0.3, -0.1, 0.1, 0.3, 0.55, 0.85, 1.2, 1.6, 2, 2.4, 2.8, 3.2, 3.6, 99])
"""How far inside its region a pixel can lie. Just off a coast it is below zero."""

_FINE = 3
_MIDDLES = slice(_FINE // 2, None, _FINE)
_REACH = 4
_UNITS = 16
_DISTANCES = np.r_[0 : _REACH * _UNITS, -_UNITS:0] / _UNITS
_LEVELS = np.searchsorted((DEPTHS[1:] + DEPTHS[:-1]) / 2, _DISTANCES)
"""The nearest of the depths for each distance, which offshore is below zero."""
_FAR = np.iinfo(np.int32).max
_A_REGION = 300
"""The bytes that its bounds take."""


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


class Outlines:
    """A map's rings, the largest first, so that the smaller of two lies on top."""

    def __init__(self, shapes: Shapes) -> None:
        numbered = [(n, np.asarray(r, float)) for n, rings in enumerate(shapes, 1) for r in rings]
        self.regions = len(shapes)
        self._rings = sorted(numbered, key=lambda each: -_area(each[1]))
        self._boxes = np.array([(*ring.min(0), *ring.max(0)) for _, ring in self._rings])

    def within(self, box: Box) -> list[tuple[int, NDArray[np.float64], NDArray[np.float64]]]:
        """Each ring that reaches into the box, between its region's number and its own box."""
        reaches = (self._boxes[:, 2:] > box[:2]) & (self._boxes[:, :2] < box[2:])
        return [(*self._rings[at], self._boxes[at]) for at in np.flatnonzero(reaches.all(axis=1))]


def _area(ring: NDArray[np.float64]) -> float:
    x, y = (ring - ring[0]).T
    return abs(float(x[:-1] @ y[1:] - y[:-1] @ x[1:]))


class _Packed(NamedTuple):
    """A ground in about a twentieth of the room."""

    ground: Ground
    classes: bytes

    @property
    def nbytes(self) -> int:
        return len(self.classes) + 2 * self.ground.own.nbytes + _A_REGION * len(self.ground.bounds)


@lru_cache(maxsize=4)
def survey(outlines: Outlines, box: Box, size: tuple[int, int]) -> Ground:
    """The part of a map that lies in `box`, at that size."""
    ground, packed = _packed(outlines, box, size)
    classes = np.frombuffer(isal_zlib.decompress(packed), ground.classes.dtype)
    return replace(ground, classes=classes.reshape(size[::-1]))


@kept(megabytes=16)
def _packed(outlines: Outlines, box: Box, size: tuple[int, int]) -> _Packed:
    ground = _survey(outlines, box, size)
    bare = replace(ground, classes=np.empty(0, ground.classes.dtype))
    return _Packed(bare, isal_zlib.compress(ground.classes.data, 1))


def frame(box: Box, aspect: float, margin: float = 0) -> Box:
    """The smallest box of that shape, width over height, with `box` and a margin in its middle."""
    left, top, right, bottom = box
    half_width = max((right - left) / 2 + margin, ((bottom - top) / 2 + margin) * aspect)
    x, y, half_height = (left + right) / 2, (top + bottom) / 2, half_width / aspect
    return x - half_width, y - half_height, x + half_width, y + half_height


def _survey(outlines: Outlines, box: Box, size: tuple[int, int]) -> Ground:
    fine, bounds = _fine_regions(outlines, box, size)
    count = outlines.regions + 1
    regions = fine[_MIDDLES, _MIDDLES].copy()
    nearest = _nearest_edges(fine, count)

    near = np.flatnonzero(nearest < _FAR)
    found, own = nearest[near], regions.ravel()[near].astype(np.int32)
    distance = found // count**2
    pair = found - distance * count**2
    a = pair // count
    other = np.where(own == a, pair - a * count, a)
    at_sea = own == SEA
    offshore = at_sea & (distance < 0.45 * _UNITS)
    side = np.where(at_sea, other * offshore * count, own * count + other).astype(np.intp)
    level = _LEVELS.take(np.where(offshore, -distance, distance))

    # The first sides are the regions' insides, so that a region's number is its inner side.
    met = np.bincount(side) > 0
    pairs, sides = np.flatnonzero(met), met.cumsum().take(side) - 1
    kind = np.min_scalar_type((count + len(pairs)) * len(DEPTHS))
    classes = (regions.astype(kind) + 1) * kind.type(len(DEPTHS)) - 1
    classes.ravel()[near] = (count + sides) * len(DEPTHS) + level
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
    outlines: Outlines, box: Box, size: tuple[int, int]
) -> tuple[NDArray[np.uint16], dict[int, tuple[slice, slice]]]:
    """Each region's number at several times the size, and the pixels that each region spans."""
    corner, scale = np.array(box[:2]), np.array(size) / (box[2] - box[0], box[3] - box[1])
    rings, boxes = [], defaultdict[int, list[NDArray[np.float64]]](list)
    for number, ring, around in outlines.within(box):
        rings.append((number, np.floor((ring - corner) * (scale * _FINE)).ravel().tolist()))
        boxes[number] += [around[:2], around[2:]]
    bounds = {}
    for number in sorted(boxes):
        corners = (boxes[number] - corner) * scale
        left, top = np.maximum(corners.min(0) - 1, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + 2, size).astype(int)
        bounds[number] = slice(top, bottom), slice(left, right)
    # Pillow draws straight into the array, as copying it out would take three times the memory.
    fine = np.zeros((size[1] * _FINE, size[0] * _FINE), "<u2")
    image = Image.frombuffer("I;16", (fine.shape[1], fine.shape[0]), fine, "raw", "I;16", 0, 1)
    image.readonly = False
    pen = ImageDraw.Draw(image)
    # Outlines go underneath, to close the hairline gaps that would be taken for rivers of sea.
    for number, points in rings:
        pen.line([*points, *points[:2]], number)
    for number, points in rings:
        pen.polygon(points, number)
    return fine, bounds


def _nearest_edges(fine: NDArray[np.uint16], count: int) -> NDArray[np.int32]:
    """For each pixel near an edge: the distance to it, then the two regions, as one number.

    Edges are looked for only along the rows and columns through the pixels' middles.
    """
    height, width = fine.shape[0] // _FINE, fine.shape[1] // _FINE
    nearest = np.full((height + 2 * _REACH, width + 2 * _REACH), _FAR, np.int32)
    flat, pitch = nearest.ravel(), nearest.shape[1]
    dy, dx = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    rows, columns = fine[_MIDDLES], fine[:, _MIDDLES].copy()
    for before, after, down in ((rows[:, :-1], rows[:, 1:], 0), (columns[:-1], columns[1:], 1)):
        ys, xs = np.divmod(np.flatnonzero(before != after), before.shape[1])
        pair = before[ys, xs].astype(np.int32) * count + after[ys, xs]
        along, spot = np.divmod(ys if down else xs, _FINE)
        pixel = (along * pitch + xs if down else ys * pitch + along) + _REACH * (pitch + 1)
        # Edges at the same spot within their pixels are equally far from the pixels around.
        for each in range(_FINE):
            offset, alike = (each + 1) / _FINE - 0.5, spot == each
            distances = np.hypot(dy - offset * down, dx - offset * (1 - down))
            # A pixel that lies more along the border than across it is nearer to another edge.
            within = (distances < _REACH - 0.2) & (
                abs(dx) <= abs(dy) if down else abs(dy) <= abs(dx)
            )
            scores = np.round(distances[within] * _UNITS).astype(np.int32) * np.int32(count**2)
            around = pixel[alike, None] + (dy * pitch + dx)[within]
            np.minimum.at(flat, around.ravel(), (pair[alike, None] + scores).ravel())
    return nearest[_REACH:-_REACH, _REACH:-_REACH].ravel()
