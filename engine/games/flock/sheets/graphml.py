"""GraphML, as networkx, Gephi and yEd write it.

It is read with expat and not with networkx, whose reader cannot say which line is at fault.
"""

from dataclasses import dataclass, field
from xml.parsers import expat

from engine.core.names import candidates, fold
from engine.core.prose import quoted
from engine.core.refusal import Refusal
from engine.core.text import MAX_LINE_LENGTH, tidy
from engine.games.flock.sheets.columns import heading
from engine.games.flock.sheets.sheet import Row
from engine.games.flock.state import MAX_NODES, Kind


@dataclass
class _Element:
    tag: str
    line: int
    attributes: dict[str, str]
    data: dict[str, str] = field(default_factory=dict)


def read_graphml(written: str) -> list[Row]:
    elements = _Reader().read(written)
    nodes = [each for each in elements if each.tag == "node"]
    if len(nodes) > MAX_NODES:
        raise Refusal(f"Line {nodes[MAX_NODES].line}: a map has {MAX_NODES} nodes at most.")
    names: dict[str, str] = {}
    taken: set[str] = set()
    rows = []
    for node in nodes:
        key, data = node.attributes.get("id", ""), node.data
        name = names[key] = data.get("label") or data.get("name") or tidy(key)
        if fold(name) in taken:
            raise Refusal(f"Line {node.line}: two nodes are called {quoted(name)}.", "Rename one.")
        taken.add(fold(name))
        # Other tools use "kind" for purposes of their own.
        kind = data.get("kind", "")
        rows.append(
            Row(
                a=name,
                a_ideology=data.get("a_ideology", ""),
                kind=kind if candidates(kind, {each.value: each for each in Kind}) else "",
                weaknesses=data.get("weaknesses", ""),
                line=node.line,
            )
        )
    for edge in (each for each in elements if each.tag == "edge"):
        a, b = (edge.attributes.get(end, "") for end in ("source", "target"))
        if missing := [end for end in (a, b) if end not in names]:
            raise Refusal(f"Line {edge.line}: there is no node with the id {quoted(missing[0])}.")
        label = edge.data.get("label", "")
        strength = edge.data.get("strength") or (label if label.isdigit() else "")
        rows.append(Row(names[a], names[b], strength, line=edge.line))
    return rows


class _Reader:
    def __init__(self) -> None:
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self.parser.AttlistDeclHandler = self._declaration
        self.open: list[_Element] = []
        self.found: list[_Element] = []
        self.meanings: dict[str, str] = {}
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self.words: list[str] = []
        self.skipped_lines = 0

    def read(self, written: str) -> list[_Element]:
        document = written.lstrip("\ufeff \t\r\n")
        self.skipped_lines = written[: len(written) - len(document)].count("\n")
        try:
            self.parser.Parse(document.rstrip("\x00\x1a").encode(errors="replace"), True)
        except expat.ExpatError as error:
            fault = expat.errors.messages[error.code]
            line = error.lineno + self.skipped_lines
            raise Refusal(f"Line {line}: the GraphML is broken ({fault}).") from None
        return self.found

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        line = self.parser.CurrentLineNumber + self.skipped_lines
        element = _Element(name.rpartition(":")[2], line, attributes)
        if not self.open and element.tag != "graphml":
            raise Refusal(f"Line {line}: this is XML, but not GraphML.")
        if len(self.open) > 50:
            raise Refusal(f"Line {line}: the GraphML is nested over the limit of 50 deep.")
        self.open.append(element)
        self.words = []
        if element.tag == "key":
            title = attributes.get("attr.name", attributes.get("id", ""))
            meaning = fold(title) if fold(title) in ("label", "name") else heading(title)
            self.meanings[attributes.get("id", "")] = meaning or ""
        elif element.tag in self.defaults:
            element.data.update(self.defaults[element.tag])
            self.found.append(element)

    def _text(self, words: str) -> None:
        self.words.append(words)
        # yEd puts a label's text before the elements that style it.
        if self.open[-1].tag in ("NodeLabel", "EdgeLabel") and (owner := self._owner()):
            owner.data["label"] = owner.data.get("label") or tidy(words)

    def _end(self, name: str) -> None:
        element, words = self.open.pop(), tidy("".join(self.words)[:MAX_LINE_LENGTH])
        if element.tag == "default" and words:
            key = self.open[-1].attributes
            for tag, defaults in self.defaults.items():
                if key.get("for", "all") in (tag, "all"):
                    defaults[self.meanings.get(key.get("id", ""), "")] = words
        elif element.tag == "data" and words and (owner := self._owner()):
            key_id = element.attributes.get("key", "")
            owner.data[self.meanings.get(key_id, heading(key_id) or "")] = words
        self.words = []

    def _owner(self) -> _Element | None:
        return next((each for each in reversed(self.open) if each.tag in self.defaults), None)

    def _declaration(self, *declaration: object) -> None:
        # These can expand without end, or read other files.
        line = self.parser.CurrentLineNumber + self.skipped_lines
        raise Refusal(f"Line {line}: attribute and entity declarations are not accepted.")
