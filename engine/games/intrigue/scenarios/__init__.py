"""The written scenarios: one TOML file each, in this folder."""

import tomllib
from functools import cache
from importlib.resources import files

from engine.core.model import Frozen
from engine.games.intrigue.state import Kind

CAMPAIGN = "campaign"


class WrittenAim(Frozen):
    name: str
    kind: Kind
    deed: str
    """What someone did to advance it, to follow their name."""
    force: str
    threat: str
    """What that outside force did against it."""


class WrittenGroup(Frozen):
    leader: str
    aims: tuple[WrittenAim, ...]


class WrittenCharacter(Frozen):
    about: str
    groups: tuple[str, ...] = ()
    """Besides any that they lead."""
    skills: bool = False

    @property
    def playable(self) -> bool:
        """Every player starts with a foot in two camps, and so with the same bonus."""
        return len(self.groups) == 2


class WrittenTurn(Frozen):
    strikes: tuple[Kind, ...] = ()
    news: str


class Scenario(Frozen):
    title: str
    blurb: str
    premise: str
    ending: str
    span: str
    triumph: tuple[str, ...]
    scapegoat: tuple[str, ...]
    """Ways to tell of a Group Action's figure, if it succeeds and if it fails."""
    ousted: str
    turns: tuple[WrittenTurn, ...]
    groups: dict[str, WrittenGroup]
    characters: dict[str, WrittenCharacter]

    def aim(self, name: str) -> WrittenAim | None:
        aims = (aim for group in self.groups.values() for aim in group.aims)
        return next((aim for aim in aims if aim.name == name), None)


@cache
def scenarios() -> dict[str, Scenario]:
    return {
        file.name.removesuffix(".toml"): Scenario(**tomllib.loads(file.read_text(encoding="utf-8")))
        for file in sorted(files(__package__).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def scenario_names() -> dict[str, str]:
    """The key for each name that a scenario goes by."""
    titles = {scenario.title: key for key, scenario in scenarios().items()}
    return titles | {key: key for key in (*scenarios(), CAMPAIGN)}
