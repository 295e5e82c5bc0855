"""What every game's posts have in common: who is called, and the table's own controls."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from discord import ButtonStyle

from cogs.kit.controls import Address, Item, Rows, button
from engine.core.events import Weight
from engine.core.prose import Prose, join, say
from engine.core.seats import GM
from engine.tables.outbox import Post, PostKind, story
from engine.tables.table import Prompt, Stage, Table

if TYPE_CHECKING:
    from cogs.kit.client import Turnkeeper

log = logging.getLogger(__name__)


def calls(post: Post) -> Prose:
    """Whose move it is. They are pinged when it becomes so, unless they have only just acted."""
    table, lines = post.table, []
    for prompt in post.prompts if table.stage is Stage.PLAYING else ():
        user = table.user_at(prompt.seat)
        ping = user and prompt.step == table.step.number and user != table.step.author_id
        name = say("<@{}>", user) if ping else say("**{}**", table.name_of(prompt.seat))
        lines.append(say("👉 {}, {}.", name, prompt.task))
    return join(lines)


async def controls_for(client: "Turnkeeper", post: Post) -> Rows:
    table = post.table
    if post.kind is PostKind.STATUS:
        return await status_controls(client, table)
    if post.weight is Weight.TALK:
        return []
    if table.stage is Stage.LOBBY:
        return [[_join(table), _start(table)]]
    last_row = [_in_words(table)] if post.weight is Weight.BOARD else []
    if not table.row.automatic_gm and not table.is_over and story(table):
        rewrite = Address("retell", table.id, argument=str(table.step.number))
        last_row.append(button("Rewrite the story", rewrite))
    return [*await _moves(client, table, post.prompts), last_row]


async def status_controls(client: "Turnkeeper", table: Table) -> Rows:
    here = Address("", table.id)
    how = button("How to play", Address("rulebook", argument=f"{table.game.key}:0"))
    if table.is_over:
        return [[_in_words(table)]]
    seats = [_join(table), button("Leave", here.to("leave"))]
    if table.stage is Stage.PLAYING:
        return [*await _moves(client, table, table.open_to_people), [*seats, _in_words(table), how]]
    # Joining, leaving and starting refuse a second click by themselves; this would not.
    prompt = table.prompt_for(GM)
    computer = Address("computer", table.id, prompt.id if prompt else "")
    automatic = table.row.automatic_gm
    label = "Run it myself" if automatic else "Hand to the automatic GM"
    hand_over = [button(label, here.to("automatic", "off" if automatic else "on"))]
    return [
        [*seats, button("Add computer player", computer), _start(table)],
        [*hand_over * table.game.has_gm_part, how],
        *client.game_cogs[table.game.key].lobby_controls(table),
    ]


async def _moves(client: "Turnkeeper", table: Table, prompts: Sequence[Prompt]) -> Rows:
    try:
        return await client.game_cogs[table.game.key].move_controls(table, prompts)
    except Exception:  # a post without buttons is better than none: the commands still work
        log.exception("The buttons for table %s failed", table.id)
        return []


def _join(table: Table) -> Item:
    style = ButtonStyle.primary if table.stage is Stage.LOBBY else ButtonStyle.secondary
    return button("Join", Address("join", table.id), style)


def _start(table: Table) -> Item:
    return button("Start", Address("start", table.id), ButtonStyle.success)


def _in_words(table: Table) -> Item:
    return button("Map in words", Address("words", table.id))
