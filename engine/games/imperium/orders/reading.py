"""From a line as someone typed it to orders: first its form, then the names in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any

from rapidfuzz import fuzz, process

from engine.core import text
from engine.core.names import fold, named
from engine.core.orders import NotAnOrder
from engine.core.prose import listed, quoted
from engine.core.refusal import Refusal
from engine.games.imperium.orders.form import Form
from engine.games.imperium.orders.home import Claim
from engine.games.imperium.orders.kinds import KINDS
from engine.games.imperium.orders.order import Decree, forms_of, slots_of
from engine.games.imperium.orders.slots import MOST_LISTED, WORDS
from engine.games.imperium.state.imperium import Imperium

_COURTESIES = re.compile(r"(?i)^/?(?:(?:please|i|we|will|set|also|then|and|order)[ :,]+)*")
_PUPPET = re.compile(r"(?i)^as ([^:]{1,60}): ?(.+)")
_FIRST_WORD = re.compile(r"[^\W\d]*")
_JOINT = re.compile(r"(?i)(?:[;,.] ?(?:and |then )*| and (?:then )?| then )(?=([a-z]+)[ :,])")


@dataclass(frozen=True)
class Draft:
    """An order whose names are not looked up yet."""

    kind: type[Decree]
    values: dict[str, Any]
    puppet: str | None = None

    def __str__(self) -> str:
        return f"as {self.puppet}: " * bool(self.puppet) + self.kind.spelling(self.values)

    def looked_up(self, state: Imperium) -> Decree:
        slots = slots_of(self.kind)
        values = {name: slots[name].look_up(value, state) for name, value in self.values.items()}
        return self.kind(**values, puppet=state.find(self.puppet).id if self.puppet else None)


def read(line: str, state: Imperium) -> list[Decree]:
    names = frozenset(each.name for each in state.nations.values())
    return [draft.looked_up(state) for draft in _drafts(line, names)]


def standard_spelling(line: str) -> list[str]:
    """The orders of a line, with names as they were typed. A list of claims stays one order."""
    spelled: list[str] = []
    for is_claim, run in groupby(_drafts(line, frozenset()), lambda draft: draft.kind is Claim):
        first, *others = run
        if is_claim:
            spelled.append(", ".join([str(first), *(each.values["province"] for each in others)]))
        else:
            spelled += map(str, [first, *others])
    return spelled


def _drafts(line: str, nations: frozenset[str]) -> list[Draft]:
    if len(line) > text.MAX_LINE_LENGTH:
        raise Refusal(f"That line is over the limit of {text.MAX_LINE_LENGTH:,} characters.")
    line = re.sub(r" ?,[ ,]*,", ",", text.unadorned(line.replace("\t", ", "))).strip(" ,;")
    if behalf := _PUPPET.match(line):
        return [replace(each, puppet=behalf[1].strip()) for each in _several(behalf[2], nations)]
    return _several(line, nations)


def _several(line: str, nations: frozenset[str]) -> list[Draft]:
    """One order, or several run together as in `tax 20%; invest 5`."""
    line = _COURTESIES.sub("", line)
    cuts = [found for found in _JOINT.finditer(line) if found[1].lower() in _verbs()]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(line)]
    parts = [line[start:end] for start, end in zip(starts, ends, strict=True)]
    if 1 < len(parts) <= MOST_LISTED and not _has_free_text(line):
        found = [_listed(part, nations) for part in parts]
        if all(found):
            return [draft for drafts in found for draft in drafts]
    return _listed(line, nations) or _misspelt(line, nations)


def _has_free_text(line: str) -> bool:
    return any(slots_of(kind)[name] is WORDS for kind, typed in _fits(line) for name in typed)


def _listed(line: str, nations: frozenset[str]) -> list[Draft]:
    """One order, or one for each member of a list as in `build 2 land and 1 sea`."""
    line = line.strip(" ,;")
    bare = re.sub(r"(?i)(?:,? please)?[.!]*$", "", line)
    whole = next(_fits(line if _has_free_text(line) else bare), None)
    if whole and named(whole[1].get("nation", ""), dict.fromkeys(nations, True)):
        return [_parsed(*whole)]
    verb, rest = _verb_of(bare), bare[len(_verb_of(bare)) :].lstrip(" ,;:=")
    first, *others = text.items(rest) or [""]
    head = next(_fits(f"{verb} {first}"), None)
    if head and others and head[0].takes_lists:
        if len(others) >= MOST_LISTED:
            raise Refusal(f"That list is over the limit of {MOST_LISTED}.")
        lead = forms_of(head[0])[0].lead
        fits = [next(_fits(f"{lead} {each.removeprefix('and ')}"), None) for each in others]
        if all(fits):
            return [_parsed(*fit) for fit in [head, *fits] if fit]
    return [_parsed(*whole)] if whole else []


def _fits(line: str) -> Iterator[tuple[type[Decree], dict[str, str]]]:
    for kind, form in _verbs().get(_verb_of(line).lower(), ()):
        if (typed := form.fit(line)) is not None:
            yield kind, typed


def _parsed(kind: type[Decree], typed: dict[str, str]) -> Draft:
    values = {name: slots_of(kind)[name].parse(each) for name, each in typed.items()}
    return Draft(kind, ({"count": 1} if "count" in slots_of(kind) else {}) | values)


def _misspelt(line: str, nations: frozenset[str]) -> list[Draft]:
    """A verb may be cut short. Otherwise, say what the line may have been meant to be."""
    typed = _verb_of(line)
    verb, rest = fold(typed), line[len(typed) :]
    if verb in _verbs():
        kinds = dict.fromkeys(kind for kind, _ in _verbs()[verb])
        closest = process.extract(
            line, [kind.example for kind in kinds], scorer=fuzz.ratio, limit=3
        )
        examples = listed((quoted(example) for example, _, _ in closest), "or")
        raise Refusal(f"I cannot read {quoted(line)}.", f"Write it like {examples}.")
    begun = [each for each in _verbs() if len(verb) >= 3 and each.startswith(verb)]
    readings = {
        tuple(map(str, drafts)): drafts
        for each in begun
        if (drafts := _listed(each + rest, nations))
    }
    if len(readings) == 1:
        return next(iter(readings.values()))
    near = process.extract(verb, list(_verbs()), scorer=fuzz.ratio, limit=3, score_cutoff=66)
    for each in [*begun, *(word for word, _, _ in near if _could_be_slip(verb, word))]:
        if _listed(each + rest, nations):
            hint = f"Did you mean {quoted(each + rest)}?"
            raise Refusal(f"There is no order called {quoted(typed)}.", hint)
    raise NotAnOrder(f"{quoted(line)} is not an order.")


def _could_be_slip(typed: str, verb: str) -> bool:
    """Stricter than likeness alone, so that small talk is not taken for a misspelt order."""
    return sorted(typed) == sorted(verb) or (typed[:1] == verb[0] and fuzz.ratio(typed, verb) > 74)


def _verb_of(line: str) -> str:
    found = _FIRST_WORD.match(line)
    return found[0] if found else ""


@cache
def _verbs() -> dict[str, list[tuple[type[Decree], Form]]]:
    verbs: dict[str, list[tuple[type[Decree], Form]]] = {}
    for kind in KINDS:
        for form in forms_of(kind):
            for verb in form.verbs:
                verbs.setdefault(verb, []).append((kind, form))
    return verbs
