"""Putting a whole map on the table at once: a scenario, a pasted list or a file."""

from engine.core.events import Event
from engine.core.game import Context
from engine.core.names import candidates, match, named
from engine.core.prose import listed, shortened
from engine.core.refusal import Refusal
from engine.games.flock import changes
from engine.games.flock.actions import LoadMap, UseScenario
from engine.games.flock.cultists import find_contacts
from engine.games.flock.events import MapLoaded, Notice
from engine.games.flock.lookup import node_names
from engine.games.flock.scenarios import BLANK, scenario_names, scenarios
from engine.games.flock.sheets import read_sheet
from engine.games.flock.sheets.sheet import Sheet
from engine.games.flock.state import CULT, Flock
from engine.games.flock.weaknesses import spelled
from engine.games.flock.web import Cause

_MOST_TOLD = 10
_STOCK_IDEOLOGIES = ("Tradition", "Progress", "Commerce", "Liberty")


def opening(scenario: str | None) -> UseScenario:
    return UseScenario(name=scenario or next(iter(scenarios())))


def use_scenario(state: Flock, action: UseScenario, context: Context) -> list[Event]:
    key = match(action.name, scenario_names(), "scenario")
    _replace(state, Sheet() if key == BLANK else scenarios()[key].sheet(), context)
    state.scenario, state.edited = None if key == BLANK else key, False
    return [MapLoaded(scenario=state.scenario, nodes=len(state.society), links=len(state.links))]


def load_map(state: Flock, action: LoadMap, context: Context) -> list[Event]:
    if state.started and not action.add:
        raise Refusal("Once the game has started the map can only grow.", "Add to it.", "F2")
    sheet = read_sheet(action.text, node_names(state, context.roster) if action.add else None)
    events: list[Event] = []
    first_new = state.next_node
    if action.add:
        events = _pour(state, sheet, context, adding=True)
    else:
        _invent_ideologies(sheet)
        _replace(state, sheet, context)
        state.scenario = None
    loaded = MapLoaded(
        scenario=None, nodes=len(sheet.nodes), links=len(sheet.links), added=action.add
    )
    told = events if action.add and len(events) <= _MOST_TOLD else []
    new = [node.name for number, node in state.nodes.items() if number >= first_new]
    if action.add and new:
        sheet.notices.append(f"New on the map: {shortened(listed(new), 300)}.")
    return [loaded, *told, *(Notice(text=notice) for notice in sheet.notices)]


def _replace(state: Flock, sheet: Sheet, context: Context) -> None:
    state.nodes = {number: state.nodes[number] for number in state.seats_by_node}
    state.links, state.ideologies = [], {CULT: state.ideologies[CULT]}
    for node in state.nodes.values():
        node.spot = None
    _pour(state, sheet, context)
    for cultist in state.cultists.values():
        find_contacts(state, cultist.node, context.dice)


def _pour(state: Flock, sheet: Sheet, context: Context, *, adding: bool = False) -> list[Event]:
    """Add a sheet to the map. A name that is already there, a player's too, means that node."""
    cause = Cause.GM if state.started else Cause.SETUP
    known, numbers = node_names(state, context.roster), {}
    events: list[Event] = []
    for entry in sheet.nodes.values():
        fits = candidates(entry.name, known) if adding else {}
        number = next(iter(fits)) if len(fits) == 1 else named(entry.name, known)
        if number not in state.seats_by_node:
            ideology = changes.ideology_called(state, entry.ideology) if entry.ideology else None
            if number is None:
                number = changes.add_node(state, entry.name, ideology)
            elif ideology is not None:
                events += changes.sway(state, number, ideology, cause)
            node = state.nodes[number]
            node.kind = entry.kind or node.kind
            node.weaknesses = spelled(entry.weaknesses) or node.weaknesses
            node.about, node.spot = entry.about or node.about, entry.spot or node.spot
        assert number is not None
        numbers[entry.name] = number
    for link in sheet.links:
        events += changes.relink(state, numbers[link.a], numbers[link.b], link.strength, cause)
    return events


def _invent_ideologies(sheet: Sheet) -> None:
    """A map with no ideologies has no conflict, so its circles of friends are each given one."""
    if not sheet.links or any(entry.ideology for entry in sheet.nodes.values()):
        return
    entries = list(sheet.nodes.values())
    index = {entry.name: number for number, entry in enumerate(entries)}
    import networkx as nx  # 11 MB, which a process that lays out nothing is spared

    graph: nx.Graph[int] = nx.empty_graph(len(entries))
    graph.add_weighted_edges_from((index[a], index[b], weight) for a, b, weight in sheet.links)
    circles = sorted(nx.community.louvain_communities(graph, seed=0), key=len, reverse=True)
    for rank, circle in enumerate(circles):
        for number in circle:
            entries[number].ideology = _STOCK_IDEOLOGIES[rank % len(_STOCK_IDEOLOGIES)]
    sheet.notices.append(
        "No ideologies were given, so each circle of friends got one. You can rename them."
    )
