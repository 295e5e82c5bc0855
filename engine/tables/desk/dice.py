"""What can be done with a table's dice, besides the game's own rolls."""

import re

from engine.core.arguments import MAX_ITEMS, whole_number
from engine.core.names import fold
from engine.core.refusal import Refusal
from engine.notation import limits
from engine.notation.parser import parse
from engine.notation.rolling import roll
from engine.tables import actions as do
from engine.tables import ledger
from engine.tables.events import dice as happened
from engine.tables.step import Step


def announce_seal(step: Step) -> None:
    seed = step.dice.open_seed
    hidden = step.dice.hidden_seed.hash if step.game.has_secrets else ""
    step.events.append(
        happened.DiceSealed(hash=seed.hash, salts=tuple(seed.salts), hidden_hash=hidden)
    )


async def roll_freely(step: Step, action: do.RollDice) -> None:
    expression = parse(action.dice)
    working = roll(expression, step.dice.stream("free")).shown()
    seat = step.actor.acting_seat
    step.events.append(happened.DiceRolled(seat=seat, working=working, comment=expression.comment))


async def fix(step: Step, action: do.FixDice) -> None:
    cleared = fold(action.faces) in ("none", "off", "clear")
    typed = [] if cleared else re.findall(r"[^\s,;]+", action.faces.replace(" and ", " "))
    faces = [whole_number(face) for face in typed]
    if len(faces) > MAX_ITEMS or not all(1 <= face <= limits.MAX_SIDES for face in faces):
        raise Refusal(f"Give up to {MAX_ITEMS} faces, each 1 or more.", "Like: 6, 6. Or: none.")
    if not (faces or step.row.gm_faces):
        raise Refusal("No dice are fixed.")
    step.row.gm_faces, step.dice.gm_faces = faces, list(faces)
    step.events.append(happened.DiceFixed(faces=tuple(faces), reason=action.reason))


async def rotate(step: Step, _: do.RotateDice) -> None:
    step.events += [happened.DiceRotated(), *await ledger.reveal(step, secrets_too=False)]
    step.new_seed(hidden=False)
    announce_seal(step)
