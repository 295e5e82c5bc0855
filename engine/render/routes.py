"""The way that each link takes between its nodes, and where along it its number goes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.render.canvas import Point

Box = tuple[float, float, float, float]
"""Centre x, centre y, half the width, half the height."""

Route = tuple[Point, ...]

BADGE_RADIUS = 17
_ALONG = np.linspace(0, 1, 25)
_BENDS = np.array([0, *(side * bend for bend in range(15, 121, 15) for side in (1, -1))])
_DISC_CLEARANCE = 56
_NEAR = 180
_MOST_TO_BEND = 400
"""With more links than this, bending them takes seconds and clears nothing up."""


def _curves(start: Point, end: Point, bends: NDArray[np.int_]) -> NDArray[np.float64]:
    """For each bend, points on the parabola that bulges so far from the straight line."""
    span = np.subtract(end, start)
    aside = np.array([-span[1], span[0]]) / max(float(np.hypot(*span)), 1)
    bulge = 4 * _ALONG * (1 - _ALONG) * bends[:, None]
    return np.asarray(start + _ALONG[:, None] * span + bulge[..., None] * aside)


def _gaps(points: NDArray[np.float64], boxes: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each point is from each box."""
    across = np.maximum(np.abs(points[..., 0, None] - boxes[:, 0]) - boxes[:, 2], 0)
    down = np.maximum(np.abs(points[..., 1, None] - boxes[:, 1]) - boxes[:, 3], 0)
    return np.asarray(np.sqrt(across**2 + down**2))


def find_routes(
    ends: Sequence[tuple[Point, Point]], discs: tuple[Point, ...], labels: tuple[Box, ...]
) -> tuple[Route, ...]:
    if len(ends) > _MOST_TO_BEND:
        return tuple(ends)
    return tuple(_route(start, end, discs, labels) for start, end in ends)


@lru_cache(maxsize=4096)
def _route(start: Point, end: Point, discs: tuple[Point, ...], labels: tuple[Box, ...]) -> Route:
    """Straight, unless that runs behind another node and so would seem to end there."""
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    others = [
        at
        for at, (x, y) in enumerate(discs)
        if left - _NEAR < x < right + _NEAR and top - _NEAR < y < bottom + _NEAR
        if (x, y) not in (start, end)
    ]
    if not others:
        return start, end
    every = np.array(discs)
    centres, boxes = every[others], np.array(labels)[others]
    bounds = every.min(axis=0) - 45, every.max(axis=0) + 75

    def cost(bends: NDArray[np.int_]) -> NDArray[np.float64]:
        curves = _curves(start, end, bends)
        apart = curves[:, :, None] - centres
        from_discs = np.hypot(apart[..., 0], apart[..., 1]).min(axis=1)
        behind_labels = (_gaps(curves, boxes) < 4).sum(axis=(1, 2))
        crowding = np.maximum(0, _DISC_CLEARANCE - from_discs).sum(axis=1)
        crowding += 5 * np.abs(curves - curves.clip(*bounds)).max(axis=(1, 2))
        return np.asarray(crowding + 3 * behind_labels + 0.16 * np.abs(bends))

    bend = _BENDS[cost(_BENDS).argmin()] if cost(_BENDS[:1])[0] > 6 else 0
    if not bend:
        return start, end
    return tuple((x, y) for x, y in _curves(start, end, np.array([bend]))[0, ::2].tolist())


@lru_cache(maxsize=64)
def badge_spots(routes: tuple[Route, ...], obstacles: tuple[Box, ...]) -> list[Point]:
    """Slide each number along its link to where it covers least and can belong to no other."""
    if not routes:
        return []
    points = np.array([_evenly(each) for each in routes])
    spots = points[:, 8:-8:2]
    lengths = np.linalg.norm(points[:, 0] - points[:, -1], axis=1)
    off_centre = 9 * np.abs(np.linspace(-0.5, 0.5, spots.shape[1]))
    boxes = np.array(obstacles)

    # How many links pass through each small square of the picture.
    squares = (points // 20).astype(int).clip(0)
    traffic = np.zeros(squares.max(axis=(0, 1)) + 2)
    for passed in squares:
        for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            traffic[passed[:, 0] + dx, passed[:, 1] + dy] += 1
    busy = traffic[squares[:, 8:-8:2, 0], squares[:, 8:-8:2, 1]]

    placed = np.full((len(routes), 4), (-1e6, -1e6, 0, 0))
    for tie in lengths.argsort():
        from_boxes = _gaps(spots[tie], boxes).min(axis=1) - BADGE_RADIUS
        from_badges = _gaps(spots[tie], placed).min(axis=1) - 2 * BADGE_RADIUS
        clearance = np.minimum(np.minimum(from_boxes, from_badges), 8)
        placed[tie, :2] = spots[tie][(3 * clearance - 2 * busy[tie] - off_centre).argmax()]
    return [(x, y) for x, y, _, _ in placed.tolist()]


@lru_cache(maxsize=4096)
def _evenly(way: Route) -> NDArray[np.float64]:
    steps, known = np.linspace(0, 1, 57), np.linspace(0, 1, len(way))
    return np.stack([np.interp(steps, known, axis) for axis in zip(*way, strict=True)], axis=1)
