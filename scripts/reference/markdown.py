"""The little Markdown that the pages need."""

import re
from collections.abc import Iterable, Mapping, Sequence

REGENERATE = ".venv/bin/python -m scripts.reference"


def document(title: str, introduction: str, sections: Mapping[str, str]) -> str:
    contents = " · ".join(f"[{heading}](#{anchor(heading)})" for heading in sections)
    note = f"<!-- Written from the code by `{REGENERATE}`. Do not edit. -->"
    parts = [f"## {heading}\n{body}" for heading, body in sections.items()]
    return "\n\n".join([f"{note}\n# {title}", introduction, contents, *parts]) + "\n"


def anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A line break in a cell is kept."""
    lines = ["| " + " | ".join(map(_cell, row)) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def _cell(text: str) -> str:
    return text.replace("|", r"\|").replace("<", "&lt;").replace("\n", "<br>")
