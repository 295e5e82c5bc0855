"""What a dice expression is made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum


class Verb(Enum):
    KEEP = "k"
    DROP = "p"
    REROLL = "rr"
    REROLL_ONCE = "ro"
    EXPLODE = "e"
    MINIMUM = "mi"
    MAXIMUM = "ma"


@dataclass(frozen=True)
class Selector:
    kind: str
    """`h` or `l` for so many highest or lowest dice; `<`, `>` or nothing to go by face."""
    number: int

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l")

    def faces(self, sides: int) -> range:
        """The faces of a die that it selects, if it goes by face."""
        low = {"<": 1, ">": self.number + 1}.get(self.kind, self.number)
        high = {"<": self.number - 1, ">": sides}.get(self.kind, self.number)
        return range(max(1, low), min(sides, high) + 1)

    def takes(self, face: int) -> bool:
        if self.kind == "<":
            return face < self.number
        return face > self.number if self.kind == ">" else face == self.number and not self.kind


@dataclass(frozen=True)
class Operation:
    verb: Verb
    selectors: tuple[Selector, ...]

    @property
    def by_rank(self) -> bool:
        return any(selector.by_rank for selector in self.selectors)

    @property
    def repeats(self) -> bool:
        return self.verb in (Verb.REROLL, Verb.EXPLODE)

    def takes(self, face: int) -> bool:
        return any(selector.takes(face) for selector in self.selectors)

    def share(self, sides: int) -> float:
        """The part of a die's faces that it selects by face."""
        covered = reached = 0
        spans = [each.faces(sides) for each in self.selectors if not each.by_rank]
        for span in sorted(filter(None, spans), key=lambda span: span.start):
            covered += max(0, span.stop - max(span.start, reached))
            reached = max(reached, span.stop)
        return covered / sides

    def __str__(self) -> str:
        return "".join(f"{self.verb.value}{each.kind}{each.number}" for each in self.selectors)


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int
    operations: tuple[Operation, ...] = ()

    @property
    def expected_rolls(self) -> float:
        """Roughly how many dice it throws, rerolls and explosions included."""
        rolls = float(self.count)
        for operation in self.operations:
            share = operation.share(self.sides)
            if operation.verb in (Verb.REROLL, Verb.EXPLODE, Verb.REROLL_ONCE):
                ranked = sum(each.number for each in operation.selectors if each.by_rank)
                rolls += min(ranked, rolls)
                rolls *= 1 / (1 - share) if operation.repeats else 1 + share
        return rolls

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{''.join(map(str, self.operations))}"


@dataclass(frozen=True)
class Negated:
    inner: "Term"


@dataclass(frozen=True)
class Bracketed:
    inner: "Term"


@dataclass(frozen=True)
class Labelled:
    inner: "Term"
    label: str


@dataclass(frozen=True)
class Arithmetic:
    left: "Term"
    sign: str
    right: "Term"


Term = Number | Pool | Negated | Bracketed | Labelled | Arithmetic


@dataclass(frozen=True)
class Expression:
    term: Term
    comment: str = ""


def parts(term: Term) -> Iterator[Term]:
    """A term and every term inside it, left to right."""
    yield term
    if isinstance(term, Arithmetic):
        yield from parts(term.left)
        yield from parts(term.right)
    elif isinstance(term, Negated | Bracketed | Labelled):
        yield from parts(term.inner)


def pools(term: Term) -> list[Pool]:
    return [part for part in parts(term) if isinstance(part, Pool)]


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "/":  # toward zero, where Python's own division rounds down
        return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
    return left + right if sign == "+" else left - right if sign == "-" else left * right
