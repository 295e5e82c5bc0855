"""Which provinces border each other, touch the sea, or face each other across it."""

from collections.abc import Iterator, Mapping

import networkx as nx
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

Pair = tuple[str, str]
Land = Mapping[str, BaseGeometry]

# In map pixels: one is 20 km at the equator.
_SHORTEST_BORDER = 0.3
_LONGEST_CROSSING = 11
_FEWEST_STEPS_SAVED = 3


def _within(land: Land, distance: float) -> Iterator[Pair]:
    ids, shapes = list(land), list(land.values())
    for a, b in shapely.STRtree(shapes).query(shapes, "dwithin", distance).T:
        if a < b:
            yield ids[a], ids[b]


def borders(land: Land) -> set[Pair]:
    return {
        (a, b)
        for a, b in _within(land, 0)
        if land[a].intersection(land[b]).length > _SHORTEST_BORDER
    }


def coastal(land: Land) -> set[str]:
    """Only the outer edge of the land counts, so the Caspian is no coast."""
    masses = shapely.get_parts(shapely.union_all(list(land.values())))
    filled = shapely.union_all([Polygon(mass.exterior) for mass in masses])
    shore = filled.boundary
    shapely.prepare(shore)
    return {province for province, shape in land.items() if shore.intersects(shape)}


def short_crossings(land: Land, by_land: set[Pair], coasts: set[str]) -> set[Pair]:
    """Shores that face each other over open water, where the way round by land is long."""
    roads = nx.Graph(by_land)
    roads.add_nodes_from(land)
    tree = shapely.STRtree(list(land.values()))
    found = set()
    for a, b in _within({each: land[each] for each in land if each in coasts}, _LONGEST_CROSSING):
        near = nx.single_source_shortest_path_length(roads, a, _FEWEST_STEPS_SAVED - 1)
        way = shapely.shortest_line(land[a], land[b])
        if b not in near and len(tree.query(way, "intersects")) <= 2:
            found.add((a, b))
    return found


def unreachable(land: Land, links: set[Pair]) -> list[set[str]]:
    graph = nx.Graph(links)
    graph.add_nodes_from(land)
    return sorted(nx.connected_components(graph), key=len)[:-1]
