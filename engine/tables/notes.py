"""The one sealed order that every game has: a note for the GM."""

from engine.core.arguments import Words
from engine.core.names import fold
from engine.core.orders import Order


class Note(Order):
    """`gm: any text`. The game never sees it."""

    words: Words

    @property
    def key(self) -> str:
        return f"gm {fold(self.words)}"
