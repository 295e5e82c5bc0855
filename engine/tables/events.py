"""What can happen at any table, and how it is told."""

from engine.core.events import Event, Telling, Told, Weight
from engine.core.prose import Prose, quote, say
from engine.core.seats import GM, Roster, SeatId
from engine.notation.rolling import announced


class Seated(Event):
    weight = Weight.SEATING

    seat: SeatId


class Unseated(Event):
    weight = Weight.SEATING

    seat: SeatId
    by_gm: bool


class Automated(Event):
    weight = Weight.SEATING

    on: bool


class Paused(Event):
    on: bool


class RuleChanged(Event):
    name: str
    before: str
    after: str


class DiceRolled(Event):
    weight = Weight.TALK

    seat: SeatId
    working: str
    """Prose: every face, and the total."""
    comment: str


class DiceSealed(Event):
    hash: str
    salts: tuple[str, ...]


class DiceRevealed(Event):
    seed: str


class TableEnded(Event):
    by_gm: bool


TABLE_EVENTS: tuple[type[Event], ...] = (
    Told,
    Seated,
    Unseated,
    Automated,
    Paused,
    RuleChanged,
    DiceRolled,
    DiceSealed,
    DiceRevealed,
    TableEnded,
)


def narrate(event: Event, roster: Roster) -> Telling:
    names = {GM: "The GM", **roster.names}
    match event:
        case Told():
            return Telling(say("💬 **{}**:\n{}", names[event.seat], quote(event.words)))
        case Seated():
            return Telling(say("**{}** joins the table.", names[event.seat]))
        case Unseated():
            went = "is taken off the table by the GM" if event.by_gm else "leaves the table"
            return Telling(say("**{}** {}.", names[event.seat], went))
        case Automated():
            runner = "The automatic GM runs" if event.on else "The GM takes back the running of"
            return Telling(say("{} the game.", runner))
        case Paused():
            return Telling(
                say("{} the game.", "⏸️ The GM pauses" if event.on else "▶️ The GM resumes")
            )
        case RuleChanged(name=name, before=before, after=after):
            return Telling(say("📜 The GM changes **{}**: {} → **{}**", name, before, after))
        case DiceRolled():
            return Telling(announced(names[event.seat], Prose(event.working), event.comment))
        case DiceSealed():
            salt = ",".join(event.salts)
            return Telling(say("-# The dice are sealed. Seed hash: {}; salt: {}", event.hash, salt))
        case DiceRevealed():
            return Telling(say("-# The dice came from the seed {}", event.seed), new_part=True)
        case TableEnded():
            return Telling(say("🛑 {} ends the game.", "The GM" if event.by_gm else "A moderator"))
    raise TypeError(f"{event!r} is not a table's event")
