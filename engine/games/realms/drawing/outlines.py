"""Each region's outline, worked out from the sites and who borders whom.

Three regions meet near the middle of their sites' triangle, so every border in the rules is long
enough to see, and no two regions touch that do not border each other.
"""

import cmath
import math
import random
from itertools import pairwise

import numpy as np

from engine.games.realms.board import WIDTH, Board

Ring = list[complex]

_STEP = 6


def outlines(board: Board) -> list[Ring]:
    rings = []
    for at in range(len(board.regions)):
        corners = _corners(board, at)
        sides = pairwise([*corners, corners[0]])
        rings.append([point for a, b in sides for point in _border(board, a, b)[:-1]])
    return rings


def _corners(board: Board, at: int) -> Ring:
    regions = board.regions
    sites = [complex(*region.site) for region in regions]
    bearing = {other: cmath.phase(sites[other] - sites[at]) for other in regions[at].neighbours}
    around = sorted(bearing, key=bearing.__getitem__)
    pairs = list(pairwise([*around, around[0]]))
    widest = max(pairs, key=lambda pair: (bearing[pair[1]] - bearing[pair[0]]) % math.tau)
    corners = []
    for a, b in pairs:
        if regions[at].on_edge and (a, b) == widest:
            out, back = _exit(board, sites[at], sites[a]), _exit(board, sites[b], sites[at])
            corners += [out, *_frame_corner(out, back), back]
        else:
            shared = set(regions[a].neighbours) & set(regions[b].neighbours)
            meeting = sorted({at, a, b} | (set() if b in regions[a].neighbours else shared))
            corners.append(_meeting_point([sites[each] for each in meeting]))
    return corners


def _meeting_point(sites: Ring) -> complex:
    """Between their middle, which evens out borders, and their circle's, which evens out areas."""
    centre, u, v = sum(sites) / len(sites), sites[1] - sites[0], sites[2] - sites[0]
    if len(sites) > 3:
        return centre
    circle = sites[0] + 0.5j * (u * abs(v) ** 2 - v * abs(u) ** 2) / (u.conjugate() * v).imag
    distance, bearing = cmath.polar(circle - centre)
    return centre + cmath.rect(min(0.55 * distance, 30), bearing)


def _exit(board: Board, site: complex, other: complex) -> complex:
    """Where the border between two edge regions leaves the map."""
    start, way = (site + other) / 2, (other - site) * 1j
    # It bends toward the nearest side, or it would cut slivers off the corners.
    gaps = {-1: start.real, 1: WIDTH - start.real, -1j: start.imag, 1j: board.height - start.imag}
    way = way / abs(way) + 1.5 * min(gaps, key=gaps.__getitem__)
    x, y = WIDTH * (way.real > 0), board.height * (way.imag > 0)
    to_side = (x - start.real) / way.real if way.real else math.inf
    to_end = (y - start.imag) / way.imag if way.imag else math.inf
    if to_side < to_end:
        return complex(x, (start + way * to_side).imag)
    return complex((start + way * to_end).real, y)


def _frame_corner(a: complex, b: complex) -> Ring:
    if a.real == b.real or a.imag == b.imag:
        return []
    return [complex(a.real, b.imag) if a.real in (0, WIDTH) else complex(b.real, a.imag)]


def _border(board: Board, a: complex, b: complex) -> Ring:
    """A wandering line, which is the same from either side."""
    if (a.real, a.imag) > (b.real, b.imag):
        return _border(board, b, a)[::-1]
    along_frame = a.real == b.real in (0, WIDTH) or a.imag == b.imag in (0, board.height)
    chance, steps = random.Random(f"{a:.0f} {b:.0f}"), math.ceil(abs(b - a) / _STEP) + 1
    waves = [0 if along_frame else chance.uniform(-0.075, 0.075) / n**0.9 for n in range(1, 10)]

    def stray(share: float) -> float:
        return sum(size * math.sin(n * math.pi * share) for n, size in enumerate(waves, 1))

    return [a + (b - a) * complex(n / steps, stray(n / steps)) for n in range(steps + 1)]


def middle(ring: Ring) -> complex:
    """The centre of its area."""
    sides = [(a + b, (a.conjugate() * b).imag) for a, b in pairwise([*ring, ring[0]])]
    return sum(ends * area for ends, area in sides) / (3 * sum(area for _, area in sides))


def inset(ring: Ring, depth: float) -> Ring:
    """The ring moved inward by about `depth`."""
    points = np.array(ring)
    inward = np.exp(1j * np.angle(middle(ring) - points))
    along = np.roll(points, -2) - np.roll(points, 2)
    squareness = abs((inward.conj() * along).imag) / abs(along)
    return list(map(complex, points + inward * depth / np.maximum(squareness, 0.6)))


def inside(points: Ring, ring: Ring) -> Ring:
    """Those of the points that the ring winds around."""
    rays = np.array(ring) - np.array(points)[:, None]
    turns = np.angle(np.roll(rays, -1, axis=1) * rays.conj()).sum(axis=1)
    return [point for point, turn in zip(points, turns, strict=True) if abs(turn) > math.pi]
