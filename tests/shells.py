"""A tiny game of secrets and simultaneous moves, for the shared parts that Flock never uses.

A pea is hidden under one of three shells. Everyone guesses in secret; the right guesses win.
"""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.core.actions import Action
from engine.core.arguments import Whole
from engine.core.events import Event, Telling
from engine.core.game import Awaited, Game, GameState, Picture, Result, ensure
from engine.core.house_rules import HouseRules
from engine.core.lobby import Join, Leave, Start
from engine.core.marks import Secret
from engine.core.prose import say
from engine.core.refusal import Refusal
from engine.core.seats import SeatId
from engine.games import GAMES
from engine.render.canvas import Canvas
from tests.auction import AUCTION


class Shells(GameState):
    rules: HouseRules = HouseRules()
    pea: Annotated[int, Secret] = 0
    guesses: Annotated[dict[SeatId, int | None], Secret] = Field(default_factory=dict)


class Guess(Action):
    """Guess where the pea is."""

    verb = "guess"

    shell: Whole


class Guessed(Event):
    shell: int


class Lifted(Event):
    pea: int


@dataclass(frozen=True)
class ShellsView:
    guesses: dict
    pea: int | None


def apply(state, action, context):
    events = []
    match action:
        case Join():
            state.guesses[context.seat] = None
        case Leave():
            del state.guesses[context.seat]
        case Start():
            state.started = True
            state.pea = context.dice.stream("pea", hidden=True).roll(3, "pea")
        case Guess(shell=shell):
            if shell not in (1, 2, 3):
                raise Refusal("There are three shells.")
            state.guesses[context.seat] = shell
            events = [Guessed(shell=shell, audience=(context.seat,))]
    return events + ([Lifted(pea=state.pea)] if result(state) else [])


def view(state, viewer, roster):
    own = {seat: s for seat, s in state.guesses.items() if viewer.sees_all or seat == viewer.seat}
    return ShellsView(own, state.pea if viewer.sees_all or result(state) else None)


def awaited(state):
    silent = [seat for seat, shell in state.guesses.items() if shell is None and state.started]
    return [Awaited(seat, "guess", "guess", Guess(shell=1)) for seat in silent]


def check(state):
    ensure(state.started == bool(state.pea), "the pea is hidden at the start")


def result(state):
    if not state.started or awaited(state):
        return None
    return Result(tuple(s for s, shell in state.guesses.items() if shell == state.pea), "Lifted.")


def choose(view, seat, kind, chance):
    return Guess(shell=chance.randint(1, 3))


def narrate(event, roster):
    if isinstance(event, Guessed):
        return Telling(say("You guess shell {}.", event.shell))
    return Telling(say("The pea was under shell {}.", event.pea))


def describe(view):
    return say("Guesses {}, pea {}", str(view.guesses), view.pea or "hidden")


def draw(view):
    canvas = Canvas(600, 60)
    canvas.text(str(view), (10, 40), 20)
    return Picture(canvas.png(), str(view))


SHELLS = Game(
    key="shells",
    title="Shells",
    blurb="Find the pea.",
    fewest_players=2,
    most_players=4,
    state=Shells,
    actions=(Guess,),
    events=(Guessed, Lifted),
    computers=("random",),
    setup=Shells,
    apply=apply,
    view=view,
    awaited=awaited,
    check=check,
    result=result,
    choose=choose,
    narrate=narrate,
    summarise=describe,
    describe=describe,
    draw=draw,
)

ALL_GAMES = GAMES | {"shells": SHELLS, "auction": AUCTION}
