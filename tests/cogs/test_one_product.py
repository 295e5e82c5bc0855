"""The same thing has the same word, option name, colour and place in every game."""

import random
import re

import discord
import pytest
from discord import ButtonStyle

from cogs.kit import new_table
from console.commands import command_list
from engine.games import GAMES
from tests.cogs.conftest import controls, label_of, leaves

GREEN, BLUE = ButtonStyle.success, ButtonStyle.primary
GREY, RED = ButtonStyle.secondary, ButtonStyle.danger
COLOURS = {
    r"Start|Ready|(GM: )?([Aa]ccept|[Pp]ublish)\b.*": GREEN,
    r"My move…": BLUE,
    r"Back|Pass|Undo|Previous|Next|Hint|Change…|Decline…?|GM: deny.*|Map in words": GREY,
}
OTHER_WORDS = re.compile(
    r"Take back|In words|Clear|Cancel|Go back|‹.*|Approve.*|Out of reach|Take turn|Continue turn"
    r"|My move|Done|Finish.*|Accept and end turn|Zoom(?! to( an? \w+)?…$).*"
)
"""Each for a thing that has a word of its own."""
PRESSES = 12


def departures(message):
    """Where a message breaks with the other games."""
    every = controls(message)
    buttons = [item for item in every if isinstance(item, discord.Button)]
    yield from (f"the word {label_of(e)}" for e in every if OTHER_WORDS.fullmatch(label_of(e)))
    for each in buttons:
        usual = next((c for words, c in COLOURS.items() if re.fullmatch(words, each.label)), None)
        confirms = each.style is RED and len(every) == 1
        if not confirms and (each.style is RED or each.style is not (usual or each.style)):
            yield f"the colour of {each.label}"
        if each.label == "Back" and each.custom_id != every[-1].custom_id:
            yield "Back is not last"
    for row in message.components:
        live = [e for e in row.children if isinstance(e, discord.Button) and not e.disabled]
        if any(each.style is not GREY for each in live) and live[0].style is GREY:
            yield f"the place of {live[0].label}"


async def wander(server, chance):
    """Use controls that have not been tried, the newest first. Yields what is amiss on the way."""
    tried, ann = {"Leave", "Join", "How to play", "Map in words", "My secret news"}, server.ann
    for _ in range(PRESSES):
        seen = [m for m in server.seen_by(ann) if m.components and not m.flags.components_v2][-3:]
        for fault in (fault for message in seen for fault in departures(message)):
            yield fault
        usable = [(m, item) for m in seen[-2:] for item in controls(m) if not item.disabled]
        chance.shuffle(usable)
        message, item = min(usable, key=lambda each: (label_of(each[1]) in tried, -each[0].id))
        tried.add(label_of(item))
        if isinstance(item, discord.SelectMenu):
            values = [each.value for each in item.options[: max(1, item.min_values)]]
            await ann.select(message, values, custom_id=item.custom_id)
        elif (await ann.click(message, custom_id=item.custom_id)).modal and "…" not in item.label:
            yield f"{item.label} opens a form, but has no ellipsis"


@pytest.mark.parametrize("key", GAMES)
async def test_buttons_have_the_same_words_colours_and_places(server, key):
    await server.gm.slash(server.other_channel, f"{key} new")
    found = set(departures(server.other_channel.pinned_messages()[0]))
    await server.slash(server.ann, "play")
    shown = server.answer_to(server.ann)
    if list(GAMES).index(key) >= 6:
        await server.ann.click(shown, label="More games")
    await server.ann.click(shown, custom_id=f"tk:play alone:::{key}")
    found |= {fault async for fault in wander(server, random.Random(key))}
    assert found == set()


async def test_commands_have_the_same_words_and_options():
    commands = {each["name"]: each for each in await command_list() if each["type"] == 1}
    for key, game in GAMES.items():
        new = next(each for each in commands[key]["options"] if each["name"] == "new")
        options = {each["name"]: each for each in new.get("options", [])}
        assert new["description"] == new_table.description(game)
        if "computer" not in options:  # Faction's names a strength, and was released so
            assert options["computers"]["description"] == new_table.COMPUTERS_HELP
        if game.has_gm_part:
            assert options["gm"]["description"].startswith(new_table.GM_HELP)
            assert options["gm"]["choices"] == [each.to_dict() for each in new_table.GM_CHOICES]
    options = [
        each for command in commands.values() for _, some in leaves(command) for each in some
    ]
    other_words = re.compile(r"left out|[Ww]ith no options?|if you leave")
    assert [o["description"] for o in options if other_words.search(o["description"])] == []
    assert len({each["description"] for each in options if each["name"] == "in_words"}) == 1
