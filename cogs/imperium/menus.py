"""Menus with more options than Discord shows at once, in a panel with no row to spare."""

from collections.abc import Sequence

import discord

from cogs.kit.controls import MOST_OPTIONS, Address, Item, menu, option
from cogs.kit.visit import Visit

_TURN_TO = "\N{WORD JOINER}page "  # tidied names never hold that character
_A_PAGE = MOST_OPTIONS - 1


def long_menu(
    placeholder: str, address: Address, options: Sequence[discord.SelectOption], page: int | None
) -> Item:
    """Its last option turns the page. Without a page, it opens at whatever is chosen."""
    if len(options) <= MOST_OPTIONS:
        return menu(placeholder, address, options)
    pages = -(-len(options) // _A_PAGE)
    if page is None:
        page = next((n for n, each in enumerate(options) if each.default), 0) // _A_PAGE
    page %= pages
    more = option("More…", f"{_TURN_TO}{page + 1}", f"This is page {page + 1} of {pages}")
    shown = options[page * _A_PAGE : (page + 1) * _A_PAGE]
    return menu(placeholder + f" ({page + 1}/{pages})" * bool(page), address, [*shown, more])


def page_asked(visit: Visit) -> int | None:
    """The page to turn to, if that is what was picked in a long menu."""
    picked = visit.values[0] if visit.values else ""
    return int(picked.removeprefix(_TURN_TO)) if picked.startswith(_TURN_TO) else None
