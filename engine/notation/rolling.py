"""Rolling an expression, and showing every face."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.core.dice import Dice
from engine.core.prose import Prose, join, say
from engine.notation.expression import (
    Arithmetic,
    Bracketed,
    Expression,
    Labelled,
    Negated,
    Number,
    Operation,
    Pool,
    Term,
    Verb,
    calculate,
    pools,
)
from engine.notation.limits import MAX_ROLLS


@dataclass(eq=False, slots=True)
class Die:
    face: int
    earlier: list[int] = field(default_factory=list)
    """Faces that were rerolled, or raised or lowered to a bound."""
    kept: bool = True
    exploded: bool = False

    def turn_to(self, face: int) -> None:
        self.earlier.append(self.face)
        self.face = face


@dataclass(frozen=True)
class Roll:
    expression: Expression
    thrown: list[list[Die]]
    """The dice of each pool, left to right."""

    @property
    def total(self) -> int:
        return _total(self.expression.term, iter(self.thrown))

    def shown(self) -> Prose:
        working = _shown(self.expression.term, iter(self.thrown))
        return say("{} = **{}**", working, self.total)


def roll(expression: Expression, dice: Dice) -> Roll:
    return Roll(expression, [throw(pool, dice) for pool in pools(expression.term)])


def throw(pool: Pool, dice: Dice) -> list[Die]:
    return _Throw(pool, dice).finish()


def kept_total(thrown: Iterable[Die]) -> int:
    return sum(die.face for die in thrown if die.kept)


def spelled(expression: Expression) -> Prose:
    """The expression in its standard spelling."""
    return _shown(expression.term, None)


def announced(name: str, working: Prose, comment: str) -> Prose:
    return say("🎲 **{}** rolls{}: {}", name, f" ({comment})" if comment else "", working)


class _Throw:
    def __init__(self, pool: Pool, dice: Dice) -> None:
        self.pool, self.dice, self.why, self.rolls = pool, dice, str(pool), 0
        self.thrown = [Die(self._face()) for _ in range(pool.count)]

    def finish(self) -> list[Die]:
        for operation in self.pool.operations:
            self._apply(operation, [die for die in self.thrown if die.kept])
        return self.thrown

    def _apply(self, operation: Operation, live: list[Die]) -> None:
        selected, bound = _selected(operation, live), operation.selectors[0].number
        match operation.verb:
            case Verb.KEEP | Verb.DROP:
                chosen = set(selected)
                for die in live:
                    die.kept = (die in chosen) == (operation.verb is Verb.KEEP)
            case Verb.REROLL | Verb.REROLL_ONCE:
                for die in selected:
                    die.turn_to(self._face())
                    while operation.repeats and operation.takes(die.face) and self._may_go_on():
                        die.turn_to(self._face())
            case Verb.EXPLODE:
                while selected and self._may_go_on():
                    for die in selected:
                        die.exploded = True
                    added = [Die(self._face()) for _ in selected]
                    self.thrown += added
                    live += added
                    rivals = live if operation.by_rank else added
                    selected = [die for die in _selected(operation, rivals) if not die.exploded]
            case Verb.MINIMUM | Verb.MAXIMUM:
                for die in live:
                    if die.face < bound if operation.verb is Verb.MINIMUM else die.face > bound:
                        die.turn_to(bound)

    def _face(self) -> int:
        self.rolls += 1
        return self.dice.roll(self.pool.sides, self.why)

    def _may_go_on(self) -> bool:
        return self.rolls < MAX_ROLLS


def _selected(operation: Operation, live: list[Die]) -> list[Die]:
    chosen: set[Die] = set()
    for selector in operation.selectors:
        if selector.by_rank:
            ranked = sorted(live, key=lambda die: die.face, reverse=selector.kind == "h")
            chosen.update(ranked[: selector.number])
        else:
            chosen.update(die for die in live if selector.takes(die.face))
    return [die for die in live if die in chosen]


def _total(term: Term, thrown: Iterator[list[Die]]) -> int:
    match term:
        case Number(value):
            return value
        case Pool():
            return kept_total(next(thrown))
        case Negated(inner):
            return -_total(inner, thrown)
        case Arithmetic(left, sign, right):
            return calculate(_total(left, thrown), sign, _total(right, thrown))
        case _:
            return _total(term.inner, thrown)


def _shown(term: Term, thrown: Iterator[list[Die]] | None) -> Prose:
    match term:
        case Number(value):
            return say("{}", value)
        case Pool() if thrown is None:
            return say("{}", str(term))
        case Pool():
            assert thrown is not None
            return say("{} ({})", str(term), join(map(_face_shown, next(thrown)), ", "))
        case Negated(inner):
            return say("−{}", _shown(inner, thrown))
        case Bracketed(inner):
            return say("({})", _shown(inner, thrown))
        case Labelled(inner, label):
            return say("{} \\[{}\\]", _shown(inner, thrown), label)
        case Arithmetic(left, sign, right):
            symbol = Prose({"+": "+", "-": "−", "*": "×", "/": "÷"}[sign])
            return say("{} {} {}", _shown(left, thrown), symbol, _shown(right, thrown))


def _face_shown(die: Die) -> Prose:
    face = f"{die.face}{'!' * die.exploded}"
    faces = [f"~~{each}~~" for each in die.earlier] + [face if die.kept else f"~~{face}~~"]
    return Prose(" → ".join(faces))
