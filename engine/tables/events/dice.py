"""The table's dice are sealed, rolled, fixed and revealed."""

from engine.core.events import Weight
from engine.core.prose import Prose, counted, join, listed, say
from engine.core.seats import SeatId
from engine.notation.rolling import announced
from engine.tables.events.base import Cast, DeskEvent, Reason, TableEvent, because


class DiceRolled(TableEvent):
    weight = Weight.TALK

    seat: SeatId
    working: str
    """Prose: every face, and the total."""
    comment: Reason

    def told(self, cast: Cast) -> Prose:
        return announced(cast.seats[self.seat], Prose(self.working), self.comment)


class DiceSealed(TableEvent):
    new_part = True

    hash: str
    salts: tuple[str, ...]
    hidden_hash: str = ""

    def told(self, cast: Cast) -> Prose:
        salt = self.salts and say("salt: {}", ",".join(self.salts))
        hidden = self.hidden_hash and say("secret rolls' hash: {}", self.hidden_hash)
        return join([say("-# The dice are sealed. Seed hash: {}", self.hash), salt, hidden], "; ")


class DiceRevealed(TableEvent):
    new_part = True

    seed: str
    fingerprint: str = ""
    hidden: bool = False

    def told(self, cast: Cast) -> Prose:
        which = "secret rolls" if self.hidden else "dice"
        mark = self.fingerprint and say("ledger fingerprint {}", self.fingerprint)
        return join([say("-# The {} came from the seed {}", which, self.seed), mark], "; ")


class DiceRotated(DeskEvent):
    def told(self, cast: Cast) -> Prose:
        return Prose("🎲 The GM reveals the seed and starts a new one. Try `/dice verify`.")


class DiceFixed(DeskEvent):
    faces: tuple[int, ...]
    reason: Reason

    def told(self, cast: Cast) -> Prose:
        if not self.faces:
            return Prose("🎲 The GM lets the next dice fall as they will.")
        dice, faces = "die" if len(self.faces) == 1 else "dice", listed(map(str, self.faces))
        return say("🎲 The GM fixes the next {} at {}.{}", dice, faces, because(self.reason))


class FixedDiceFell(DeskEvent):
    weight = Weight.TALK

    count: int

    def told(self, cast: Cast) -> Prose:
        return say("-# The GM fixed {} here.", counted(self.count, "die", "dice"))


class Rerolled(DeskEvent):
    step: int
    why: str
    faces: tuple[int, ...]
    reason: Reason

    def told(self, cast: Cast) -> Prose:
        was = ", ".join(map(str, self.faces))
        what = "🎲 The GM rerolls **{}** (it was {}), so step {} is played again.{}"
        return say(what, self.why, was, self.step, because(self.reason))
