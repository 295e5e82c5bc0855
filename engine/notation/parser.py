"""Reading dice notation. It follows Avrae's, and forgives spaces, case and phone keyboards."""

import re
from dataclasses import replace

from engine.core.prose import quoted
from engine.core.refusal import Refusal
from engine.core.text import check_length, tidy
from engine.notation import limits
from engine.notation.expression import (
    Arithmetic,
    Bracketed,
    Expression,
    Labelled,
    Negated,
    Number,
    Operation,
    Pool,
    Selector,
    Term,
    Verb,
)

_EXAMPLES = "Try 2d6+1, 4d6kh3, 4d6pl1 or d20 + 5 [stealth]."
_SIGNS = {"–": "-", "—": "-", "×": "*", "x": "*", "÷": "/"}
_VERBS = {verb.value: verb for verb in Verb} | {"!": Verb.EXPLODE, "d": Verb.DROP}
_POOL = r"([0-9]*) ?d ?([0-9]+|%)"
_OPERATION = r"(rr|ro|mi|ma|k|p|e|!|d(?=[hl]))(?: (?![hl][a-z]))?([hl<>]?) ?([0-9]*)"
# After a space, `p` may begin "perception" and `ma` "ma'am": only a whole operation counts.
_SPACED_OPERATION = r" (?:!|(?:rr|ro|mi|ma|k|p|e) ?[hl<>]? ?[0-9]|[kpd][hl](?![a-z]))"
_EDGES = {"adv": "h", "advantage": "h", "dis": "l", "disadvantage": "l"}


def parse(typed: str) -> Expression:
    check_length(typed, limits.MAX_LENGTH)
    text = tidy(typed)
    while wrapped := re.fullmatch(r"(\*\*|\|\||`+)(.+)\1", text):
        text = wrapped[2].strip()
    expression = _Parser(text).expression()
    limits.check(expression.term)
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth = text, 0, 0

    def expression(self) -> Expression:
        term = self._sum()
        rest = self.text[self.at :]
        # What looks like more dice is a slip, and ignoring it would give a wrong total.
        if rest and not re.match(r"\s*#|\s+(?!d ?[0-9%])[^0-9()\[\]<>=!%^,.]", rest, re.I):
            raise self._puzzled()
        comment = rest.strip().removeprefix("#").strip()
        if edge := _EDGES.get(comment.lower().partition(" ")[0]):
            if _with_edge(term, edge) == term and " " not in comment:
                raise Refusal(f"{quoted(comment)} needs a single d20 first.", "Try 2d20kh1.")
            term = _with_edge(term, edge)
        return Expression(term, comment)

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take(r"[-+–—]"):
            term = Arithmetic(term, _SIGNS.get(sign[0], sign[0]), self._product())
        return term

    def _product(self) -> Term:
        term = self._signed()
        while sign := self._take(r"[*/×÷]|x(?= ?(?:[0-9(]|d[0-9%]))"):
            term = Arithmetic(term, _SIGNS.get(sign[0].lower(), sign[0]), self._signed())
        return term

    def _signed(self) -> Term:
        negative = False
        while sign := self._take(r"[-+–—]"):
            negative ^= sign[0] != "+"
        term = self._atom()
        while label := self._take(r"\[([^\[\]]*)\]"):
            term = Labelled(term, label[1].strip())
        return Negated(term) if negative else term

    def _atom(self) -> Term:
        if self._take(r"\("):
            self.depth += 1
            if self.depth > limits.MAX_DEPTH:
                raise Refusal(f"Brackets may go {limits.MAX_DEPTH} deep at most.")
            inner = self._sum()
            if not self._take(r"\)"):
                raise self._puzzled("A bracket is never closed.")
            self.depth -= 1
            return Bracketed(inner)
        if self._take(r"[0-9]*[.,][0-9]"):
            raise Refusal("Dice take whole numbers only.", "For a half, write *3/2 or /2.")
        if pool := self._take(_POOL):
            sides = 100 if pool[2] == "%" else int(pool[2])
            return Pool(int(pool[1] or 1), sides, self._operations(sides))
        if number := self._take(r"[0-9]+"):
            return Number(int(number[0]))
        raise self._puzzled("The dice are missing." if not self.text else "It stops too early.")

    def _operations(self, sides: int) -> tuple[Operation, ...]:
        operations: list[Operation] = []
        while not self._at_comment() and (found := self._take(_OPERATION)):
            verb = _VERBS[found[1].lower()]
            selectors: tuple[Selector, ...] = (_selector(verb, found, sides),)
            if not found[3]:
                self.at -= found[0].endswith(" ")
            # As in Avrae, `kh1kl1` keeps both ends, and `rr1rr2` rerolls until it is neither.
            bounding = verb in (Verb.MINIMUM, Verb.MAXIMUM)
            if operations and operations[-1].verb is verb and not bounding:
                selectors = operations.pop().selectors + selectors
            operations.append(Operation(verb, selectors))
        return tuple(operations)

    def _at_comment(self) -> bool:
        rest = self.text[self.at :]
        return rest.startswith(" ") and not re.match(_SPACED_OPERATION, rest, re.IGNORECASE)

    def _take(self, pattern: str) -> re.Match[str] | None:
        start = self.at + self.text.startswith(" ", self.at)
        found = re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, start)
        if found:
            self.at = found.end()
        return found

    def _puzzled(self, at_the_end: str = "") -> Refusal:
        rest = self.text[self.at :].strip()
        return Refusal(f"I cannot read {quoted(rest)} as dice." if rest else at_the_end, _EXAMPLES)


def _selector(verb: Verb, found: re.Match[str], sides: int) -> Selector:
    kind, number, typed = (found[2] or "").lower(), found[3], found[0].strip()
    if verb in (Verb.MINIMUM, Verb.MAXIMUM) and (kind or not number):
        raise Refusal(f"{verb.value} takes a plain number.", f"Try 4d6{verb.value}3.")
    if number:
        return Selector(kind, int(number))
    if kind in ("h", "l"):
        return Selector(kind, 1)
    if verb is Verb.EXPLODE and not kind:
        return Selector("", sides)
    raise Refusal(f"{quoted(typed)} does not say which dice.", "Add h, l, < or >, and a number.")


def _with_edge(term: Term, edge: str) -> Term:
    """Advantage or disadvantage: the leading d20 is rolled twice."""
    match term:
        case Pool(count=1, sides=20):
            keep = Operation(Verb.KEEP, (Selector(edge, 1),))
            return Pool(2, 20, (*term.operations, keep))
        case Arithmetic():
            return replace(term, left=_with_edge(term.left, edge))
        case Labelled() | Bracketed():
            return replace(term, inner=_with_edge(term.inner, edge))
    return term
