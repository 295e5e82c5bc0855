"""Prose as HTML. Only our own marks become tags: whatever `say` has escaped stays text."""

import re
from datetime import UTC, datetime
from html import escape
from itertools import groupby
from string import Formatter

from engine.core.prose import Prose

_LITERAL = re.compile(r"<t:(\d{1,11})(?::\w)?>|\\(\W|_)|[&<>\"']")
_SPANS = [
    (re.compile(r"\*\*\*(.+?)\*\*\*"), r"<b><i>\1</i></b>"),
    (re.compile(r"\*\*(.+?)\*\*"), r"<b>\1</b>"),
    (re.compile(r"\*(.+?)\*"), r"<i>\1</i>"),
    (re.compile(r"~~(.+?)~~"), r"<s>\1</s>"),
    (re.compile(r"`(.+?)`"), r"<code>\1</code>"),
]
_OPENING = re.compile(r"(?:(#{1,3}|-#|>| *-) )?(.*)", re.DOTALL)
_BLOCKS = {
    "": ("<p>", "<br>", "</p>"),
    "-#": ('<p class="aside">', "<br>", "</p>"),
    ">": ("<blockquote>", "<br>", "</blockquote>"),
    "-": ("<ul><li>", "</li><li>", "</li></ul>"),
}
_HEADING = ("<h3>", "</h3><h3>", "</h3>")
_LATEST = 253_402_300_799
"""The last second that has a date."""


class Html(str):
    """Markup that is safe to put in a page. Make it with `fill`."""

    __slots__ = ()


class _Escaping(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, list):
            return "".join(self.format_field(each, format_spec) for each in value)
        return value if isinstance(value, Html) else escape(format(value, format_spec))


def fill(template: str, /, *values: object, **named: object) -> Html:
    """Fill in our own markup, escaping every value that is not. A list is run together."""
    return Html(_Escaping().format(template, *values, **named))


def when(at: int) -> Html:
    """In UTC, until the page's script puts it into the reader's own time."""
    time = datetime.fromtimestamp(min(at, _LATEST), UTC)
    return fill('<time datetime="{0:%Y-%m-%dT%H:%MZ}">{0.day} {0:%b %Y, %H:%M} UTC</time>', time)


def as_html(prose: Prose) -> Html:
    lines = (found for line in prose.split("\n") if (found := _OPENING.fullmatch(line)))
    blocks = []
    for mark, run in groupby(lines, lambda line: (line[1] or "").strip() if line[2] else None):
        if mark is not None:
            opening, between, closing = _BLOCKS.get(mark, _HEADING)
            blocks.append(opening + between.join(_inline(line[2]) for line in run) + closing)
    return Html("".join(blocks))


def _inline(line: str) -> str:
    """An escaped character becomes an entity first, so that no span can mistake it for a mark."""
    line = _LITERAL.sub(lambda m: when(int(m[1])) if m[1] else f"&#{ord(m[0][-1])};", line)
    for span, tags in _SPANS:
        line = span.sub(tags, line)
    return line
