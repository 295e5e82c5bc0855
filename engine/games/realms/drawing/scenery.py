"""What never changes in a map's picture, worked out once for each map."""

from dataclasses import dataclass
from functools import lru_cache

from engine.games.realms.board import WIDTH, Board
from engine.games.realms.drawing.icons import ICONS
from engine.games.realms.drawing.outlines import Ring, inset, inside, middle, outlines
from engine.render import sprites
from engine.render.canvas import Point
from engine.render.regions import Ground, survey
from engine.render.sprites import Sprite

_PITCH = 36
_GLYPH = 12


@dataclass(frozen=True)
class Scene:
    """One region's sprites, all anchored at its middle."""

    middle: Point
    pattern: Sprite
    solid_band: Sprite
    dashed_band: Sprite


@lru_cache(maxsize=8)
def scenery(board: Board) -> tuple[Ground, list[Scene]]:
    rings, size = outlines(board), (WIDTH, board.height)
    ground = survey(board, lambda: [[_points(ring)] for ring in rings], (0, 0, *size), size)
    terrains = (region.terrain for region in board.regions)
    return ground, [_scene(*each) for each in zip(rings, terrains, strict=True)]


def _scene(ring: Ring, terrain: str) -> Scene:
    centre = middle(ring)
    ring = [point - centre for point in ring]
    outer, inner, thin = inset(ring, 2), inset(ring, 8.5), inset(ring, 6.5)
    dashes = [outer[at : at + 3] + thin[at : at + 3][::-1] for at in range(0, len(ring) - 2, 4)]
    return Scene(
        middle=(centre.real, centre.imag),
        pattern=sprites.polygons(_pattern(ring[::2], terrain)),
        solid_band=sprites.polygons([_points(outer), _points(inner[::-1])]),
        dashed_band=sprites.polygons([_points(dash) for dash in dashes]),
    )


def _pattern(room: Ring, terrain: str) -> list[list[Point]]:
    """The terrain's glyph in staggered rows, wherever it has room."""
    rows = range(-6, 7)
    spots = [complex(x + y % 2 / 2, y * 0.86 + 0.2) * _PITCH for y in rows for x in rows]
    for way in (1, 1j, -1, -1j):
        reach = way * (_GLYPH + 6)
        spots = [spot - reach for spot in inside([spot + reach for spot in spots], room)]
    return [
        _points([spot + complex(*point) * _GLYPH for point in glyph])
        for spot in spots
        for glyph in ICONS[terrain]
    ]


def _points(ring: Ring) -> list[Point]:
    return [(point.real, point.imag) for point in ring]
