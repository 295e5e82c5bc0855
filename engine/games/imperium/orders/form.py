"""The ways in which an order may be written.

A form such as `give|send {gold} [gold] [to] {nation}` is words in order. Bars part synonyms, of
which the first is standard; braces name an argument; and brackets hold what may be left out.
Standard spelling leaves out only what is in round brackets, and arguments that were not given.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from engine.games.imperium.orders.slots import Slot

_GAP = r"(?:[ ,;:=–—]++(?:- )?|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
_PART = re.compile(r"\[[^\]]+\]|\([^)]+\)|\S+")


class _Part(NamedTuple):
    words: list[str]
    optional: bool
    spelled: bool

    @property
    def arguments(self) -> list[str]:
        return [word[1:-1] for word in self.words if word.startswith("{")]


class Form:
    def __init__(self, written: str, slots: Mapping[str, Slot]) -> None:
        self._slots = slots
        self._parts = [
            _Part(part.strip("[]()").split(), part[0] in "[(", part[0] != "(")
            for part in _PART.findall(written)
        ]
        self.verbs = self._parts[0].words[0].split("|")

    @property
    def lead(self) -> str:
        """The standard words before the first argument."""
        words = takewhile(lambda part: not part.arguments, self._parts)
        return " ".join(part.words[0].split("|")[0] for part in words if not part.optional)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def gapped(word: str) -> str:
            name = word[1:-1]
            return _GAP + (
                f"(?P<{name}>{self._slots[name].pattern})" if word[0] == "{" else f"(?:{word})"
            )

        parts = (
            f"(?:{''.join(map(gapped, part.words))}){'?' * part.optional}" for part in self._parts
        )
        return re.compile("".join(parts), re.IGNORECASE)

    def fit(self, line: str) -> dict[str, str] | None:
        """What was typed for each argument, if the line has this form."""
        found = self._pattern.fullmatch(f" {line}")
        return {k: typed for k, typed in found.groupdict().items() if typed} if found else None

    def fill(self, arguments: Mapping[str, str]) -> str:
        return " ".join(
            arguments[word[1:-1]] if word[0] == "{" else word.split("|")[0]
            for part in self._parts
            if part.spelled and all(name in arguments for name in part.arguments)
            for word in part.words
        )
