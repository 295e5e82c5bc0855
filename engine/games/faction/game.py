"""Faction, as the rest of Turnkeeper sees it."""

from engine.core.game import Game, Practice
from engine.games.faction import coaching, computer, debrief, description, drawing, narration, rules
from engine.games.faction.actions import ACTIONS
from engine.games.faction.events import EVENTS
from engine.games.faction.state import Faction, check
from engine.games.faction.tallies import tallies
from engine.games.faction.view import FactionView, view

FACTION: Game[Faction, FactionView] = Game(
    key="faction",
    title="Faction",
    blurb="Two parties have equal voters, and you draw the districts so that yours wins.",
    length="15 to 30 minutes",
    fewest_players=2,
    most_players=2,
    has_gm_part=False,
    state=Faction,
    actions=ACTIONS,
    events=EVENTS,
    computers=computer.COMPUTERS,
    slow_computers=("strong",),
    practice=Practice(kind="easy", coach=coaching.tip),
    setup=Faction,
    apply=rules.apply,
    view=view,
    awaited=rules.awaited,
    check=check,
    result=rules.result,
    choose=computer.choose,
    narrate=narration.narrate,
    summarise=description.summarise,
    describe=description.describe,
    draw=drawing.draw,
    figures=debrief.figures,
    tallies=tallies,
)
