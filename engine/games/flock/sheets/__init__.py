"""Maps as people write them: a link a line, a CSV edge list, or GraphML."""

from collections.abc import Collection

from engine.core.names import fold
from engine.core.refusal import Refusal
from engine.games.flock.sheets.graphml import read_graphml
from engine.games.flock.sheets.lists import read_list
from engine.games.flock.sheets.sheet import LINK_EXAMPLE, Sheet, assemble


def read_sheet(text: str, adding_to: Collection[str] | None = None) -> Sheet:
    """The map that a text describes. `adding_to` has the names on a map that it adds to."""
    is_xml = text.lstrip("\ufeff \t\r\n").startswith(("<?xml", "<graphml", "<!"))
    rows, notices = (
        (read_graphml(text), []) if is_xml else read_list(text, set(map(fold, adding_to or ())))
    )
    if not rows:
        raise Refusal("There are no links or nodes in that.", LINK_EXAMPLE)
    return assemble(rows, notices, adding=adding_to is not None)
