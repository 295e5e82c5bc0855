"""The private message that shows the games. Only Discord's layouts put a picture beside words."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import ButtonStyle, ui

from cogs.kit.controls import Address, Item, button, how_to_play
from engine.core.game import Game
from engine.core.prose import Prose, counted, join, say

A_PAGE = 6
"""A game takes six of the 40 components that a message may have."""

_FOOTNOTE = "Times are estimates, for people. Alone is quicker."
_IN_A_SERVER = Prose(f"-# {_FOOTNOTE} To be the GM yourself, use a game's `new` command.")
_IN_A_DM = Prose(f"**To start a game, give `/play` in a server's channel.**\n-# {_FOOTNOTE}")


def page(
    covers: Mapping[str, bytes | None],
    games: Sequence[Game[Any, Any]],
    following: int | None,
    *,
    can_start: bool,
) -> ui.LayoutView:
    parts: list[ui.Item[Any]] = []
    for game in games:
        words = ui.TextDisplay[Any](_about(game))
        alt_text = f"A game of {game.title} in mid-play"
        cover = ui.Thumbnail[Any](f"attachment://{game.key}.png", description=alt_text)
        parts.append(ui.Section(words, accessory=cover) if covers[game.key] else words)
        parts.append(ui.ActionRow[Any](*(_ways_in(game) if can_start else [how_to_play(game.key)])))
    parts.append(ui.TextDisplay(_IN_A_SERVER if can_start else _IN_A_DM))
    if following is not None:
        label = "More games" if following else "Back"
        parts.append(ui.ActionRow[Any](button(label, Address("play", argument=str(following)))))
    return _layout(parts)


def notice(text: Prose, row: Sequence[Item]) -> ui.LayoutView:
    """What takes the catalogue's place. A layout can only ever be edited into another."""
    return _layout([ui.TextDisplay(text), ui.ActionRow[Any](*row)])


def _about(game: Game[Any, Any]) -> Prose:
    fewest, most = game.fewest_players, counted(game.most_players, "player")
    players = most if fewest == game.most_players else f"{fewest} to {most}"
    return say("### {}\n{}\n-# {}", game.title, game.blurb, join([players, game.length], " · "))


def _ways_in(game: Game[Any, Any]) -> list[Item]:
    return [
        button("Try it alone", Address("play alone", argument=game.key), ButtonStyle.primary),
        button("Play with friends", Address("play together", argument=game.key)),
    ]


def _layout(parts: Sequence[ui.Item[Any]]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(part)
    view.stop()  # presses arrive by their address
    return view
