"""The kinds of argument that orders take. Each can be read without a table, and then with one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Literal

from engine.core import text
from engine.core.arguments import Choice
from engine.core.names import fold, match, named, new_name
from engine.core.prose import quoted
from engine.core.refusal import Refusal
from engine.games.imperium.state.affairs import Ballot, Motion, Pact
from engine.games.imperium.state.forces import (
    MOST_TIERS,
    MOST_UNITS,
    Forces,
    Payload,
    Science,
    Unit,
    together,
    units,
)
from engine.games.imperium.state.imperium import Imperium
from engine.games.imperium.state.nation import Government, Grip
from engine.world.atlas import world

MOST_GOLD = 10**12
MOST_LISTED = 100

SlotKind = Literal["number", "choice", "province", "nation", "forces", "text"]


class Among(Enum):
    """Where a menu finds the likely values of a name."""

    NOWHERE = auto()
    OTHER_STATES = auto()
    EVERYONE_ELSE = auto()
    NPCS = auto()
    ORGANISATIONS = auto()
    EMBARGOED = auto()
    BLOCKADED = auto()
    CAPTIVES = auto()
    HELD = auto()
    CLAIMABLE = auto()
    ATTACKABLE = auto()
    FOREIGN = auto()
    REBELLIOUS = auto()
    LOST = auto()
    BASES = auto()
    FOUND_BASES = auto()
    ANYWHERE = auto()
    STRAITS = auto()
    RESOLUTIONS = auto()


def _as_it_is(value: Any, state: Imperium) -> Any:
    return value


@dataclass(frozen=True)
class Slot:
    kind: SlotKind
    pattern: str
    parse: Callable[[str], Any]
    """From what was typed to a value, in which a name is still only text."""
    show: Callable[[Any], str] = str
    look_up: Callable[[Any, Imperium], Any] = _as_it_is
    name: Callable[[Any, Imperium], Any] = _as_it_is
    """The reverse of `look_up`."""
    suggestions: tuple[str, ...] = ()
    among: Among = Among.NOWHERE

    def of(self, among: Among) -> "Slot":
        return replace(self, among=among)


_SMALL = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED_OUT = {word: n for n, word in enumerate(_SMALL, 1)} | {"a": 1, "an": 1}
_DIGITS = r"[-+]?(?:\d{1,3}(?:[ ,.']\d{3}){1,4}(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)?(?!\d)|\.\d+)"
_WHOLE = rf"(?:[x×#] ?)?{_DIGITS}(?: ?[x×](?![a-z]))?|(?:{'|'.join(_SPELLED_OUT)})\b"


def _number(typed: str, low: float, high: float) -> float:
    value = _SPELLED_OUT.get(typed.lower()) or text.number(typed.strip("#$ "))
    if value is None or not low <= value <= high:
        raise Refusal(f"{quoted(typed)} is not a number from {low:g} to {high:,}.")
    return value


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        value = _number(typed, low, high)
        if value != int(value):
            raise Refusal(f"{quoted(typed)} is not a whole number.")
        return int(value)

    return parse


def _gold(typed: str) -> float:
    return round(_number(typed, 0.01, MOST_GOLD), 2)


def _rate(typed: str) -> float:
    if typed.startswith("+"):
        raise Refusal("Name the new rate, not the change.", "Write it like “tax 25%”.")
    digits = re.sub(r"(?i) ?(%|per ?cent)$", "", typed)
    rate = _number(digits, 0, 100)
    # A spreadsheet holds 25% as 0.25.
    return round(100 * rate if digits == typed and rate < 1 else rate, 2)


def _decimal(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


COUNT = Slot("number", _WHOLE, _whole(1, MOST_UNITS), suggestions=("1", "2", "3", "5", "10"))
TIER = Slot("number", _WHOLE, _whole(1, MOST_TIERS), suggestions=("1", "2", "3"))
LEVELS = replace(TIER, parse=_whole(1, 20))
RESOLUTION = replace(COUNT, kind="choice", suggestions=(), among=Among.RESOLUTIONS)
GOLD = Slot("number", rf"\$?{_DIGITS}", _gold, _decimal, suggestions=("5", "10", "25", "50", "100"))
RATE = Slot(
    "number",
    rf"{_DIGITS}(?: ?%| ?per ?cent)?",
    _rate,
    lambda rate: f"{_decimal(rate)}%",
    suggestions=("10%", "20%", "25%", "30%", "40%", "50%"),
)


def _one_of(words: Mapping[Any, str]) -> Slot:
    """One of a few values, each with its words. The first word is the standard one."""
    meanings = {fold(word): value for value, each in words.items() for word in each.split("|")}
    longest_first = sorted(meanings, key=len, reverse=True)
    standard = {value: each.split("|")[0] for value, each in words.items()}
    return Slot(
        "choice",
        "|".join(word.replace(" ", "[-– ]") for word in longest_first),
        lambda typed: meanings[fold(typed)],
        standard.__getitem__,
        suggestions=tuple(standard.values()),
    )


def _flag(words: str) -> Slot:
    return _one_of({True: words})


_THEATRE_WORDS: dict[Choice, str] = {
    Unit.LAND: "land|army|armies|troop|troops|division|divisions|infantry|ground|soldiers",
    Unit.AIR: "air|wing|wings|air wing|air wings|air force|airforce|aircraft|plane|planes",
    Unit.SEA: "sea|fleet|fleets|navy|navies|naval|ship|ships",
}
_AGENT_WORDS = "agents|agent|spy|spies|operative|operatives"
UNIT = _one_of(_THEATRE_WORDS | {Unit.AGENTS: _AGENT_WORDS})
THEATRE = _one_of(_THEATRE_WORDS)
SCIENCE = _one_of(
    {Science(theatre): words for theatre, words in _THEATRE_WORDS.items()}
    | {Science.SPY: "spy|spies|spying|espionage|agents"}
    | {Science.MISSILE: "missile|missiles|wmd|weapon|weapons|tier|nukes"}
)
PAYLOAD = _one_of(
    {
        Payload.NUCLEAR: "nuclear|nuke|nukes|atomic",
        Payload.NEUTRON: "neutron",
        Payload.CHEMICAL: "chemical|gas",
    }
)
PROGRAMME = _one_of({"ballistics": "ballistics|ballistic", "abm": "abm|sdi|missile defence|shield"})
GOVERNMENT = _one_of({each: each.value for each in Government})
GRIP = _one_of({Grip.OPEN: "openly|open|public|publicly", Grip.SHADOW: "secretly|secret|shadows"})
PACT = _one_of(
    {
        Pact.ALLIANCE: "alliance",
        Pact.NON_AGGRESSION: "non-aggression|nonaggression|nap",
        Pact.PEACE: "peace|truce|ceasefire",
        Pact.ABM_POOL: "ABM pool|abm|pool",
        Pact.LEASE: "lease|science|scientific",
        Pact.INDEPENDENCE: "independence",
        Pact.AGREEMENT: "agreement|deal",
    }
)
LAND_MOTION = _one_of({Motion.MISSION: "mission", Motion.TRUSTEESHIP: "trusteeship|trust"})
BALLOT = _one_of(
    {Ballot.YES: "yes|aye|for", Ballot.NO: "no|nay|against", Ballot.ABSTAIN: "abstain"}
)
SECRET = _flag("secret")
MILITARY = _flag("military")

_SOME_UNITS = rf"(?:{_WHOLE})[ ,]*(?:{UNIT.pattern})\b(?: units?\b)?"


def _forces(typed: str) -> Forces:
    """An organisation's agents fight as armies (N78), so here they are read as that."""
    found = re.findall(rf"({_WHOLE})[ ,]*({UNIT.pattern})\b", typed, re.IGNORECASE)
    counts = [(UNIT.parse(unit), _whole(0, MOST_UNITS)(count)) for count, unit in found]
    return together(units(Unit.LAND if u is Unit.AGENTS else u, count) for u, count in counts)


FORCES = Slot("forces", rf"{_SOME_UNITS}(?:[ ,;&+]+(?:and )?{_SOME_UNITS}){{0,5}}|nothing", _forces)


def _regulars(typed: str) -> Forces:
    if re.search(_AGENT_WORDS, typed, re.IGNORECASE):
        hint = "To spy, name a mission: steal plans from Avalon with 2 agents"
        raise Refusal("Only armies, wings and fleets can be handed over, not agents.", hint)
    return _forces(typed)


REGULARS = replace(FORCES, parse=_regulars)


def _bare(typed: str) -> str:
    """A name without the quotes or spreadsheet cell borders around it."""
    typed = typed.strip(" ,;")
    return typed[1:-1] if re.fullmatch(r'"[^"]+"', typed) else typed


def _area(typed: str, state: Imperium) -> str:
    """A province, or else a region. Where both have the name, the province is meant."""
    provinces, regions = world().province_names, world().region_names
    exact = named(typed, provinces) or named(typed, regions)
    return exact or match(typed, {**regions, **provinces}, "province or region")


def area_name(area: str) -> str:
    return (world().provinces.get(area) or world().regions[area]).name


def _provinces(typed: str) -> tuple[str, ...]:
    names = text.items(typed)
    if not 1 <= len(names) <= MOST_LISTED:
        raise Refusal(f"A list of provinces takes 1 to {MOST_LISTED}.")
    return tuple(map(_bare, names))


_NAME = r"[^ ,;].{0,59}?"
NATION = Slot(
    "nation",
    _NAME,
    _bare,
    look_up=lambda typed, state: state.find(typed).id,
    name=lambda nation, state: state.name_of(nation),
    among=Among.OTHER_STATES,
)


def _recipient(typed: str, state: Imperium) -> int:
    """Whoever sends armies to Cuba does not mean them as a gift to the Cuba Republic."""
    nations = {each.name: each.id for each in state.nations.values()}
    if named(typed, world().province_names) and not named(typed, nations):
        hint = "To fight there, attack or defend it. To give forces away, name the nation in full."
        raise Refusal(f"{quoted(typed)} is a province.", hint)
    return state.find(typed).id


RECIPIENT = replace(NATION, look_up=_recipient, among=Among.EVERYONE_ELSE)
PROVINCE = Slot(
    "province",
    _NAME,
    _bare,
    look_up=lambda typed, _: world().province(typed).id,
    name=lambda province, _: world().provinces[province].name,
)
AREA = replace(PROVINCE, look_up=_area, name=lambda area, _: area_name(area), among=Among.HELD)
PROVINCES = Slot(
    "province",
    ".+",
    _provinces,
    ", ".join,
    lambda names, _: tuple(sorted({world().province(each).id for each in names})),
    lambda provinces, _: tuple(world().provinces[each].name for each in provinces),
    among=Among.HELD,
)
STRAIT = Slot(
    "choice",
    _NAME,
    _bare,
    look_up=lambda typed, _: world().strait(typed).id,
    name=lambda strait, _: world().straits[strait].name,
    among=Among.STRAITS,
)
NEW_NAME = Slot("text", _NAME, lambda typed: new_name(_bare(typed)))
WORDS = Slot("text", ".+", _bare)
