import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.kit.paging import pages
from engine.core.prose import quote
from engine.core.rulebook import rulebook


async def test_rolls_away_from_a_table_are_public_private_or_in_a_dm(server):
    await server.slash(server.ann, "roll", dice="4d6kh3 [str] + 1 for @everyone")
    shown = server.last_post.content
    assert re.match(r"🎲 \*\*Ann\*\* rolls \(for \\@everyone\): 4d6kh3 \(.*~~\d~~", shown)
    assert (await server.slash(server.ann, "roll", dice="d20", private=True)).response.ephemeral
    assert len(server.seen_by()) == 1
    assert "1d20" in (await server.ann.user.slash("roll", dice="d20")).response.content


async def test_a_players_open_roll_at_a_table_uses_its_dice_and_keeps_its_buttons(server):
    await server.start(server.ann)
    turn = server.last_post
    server.tables.fixed_faces += [6, 2]
    await server.slash(server.ann, "roll", dice="d20", private=True)
    await server.slash(server.bo, "roll", dice="d20")
    await server.slash(server.ann, "roll", dice="1d6!")
    assert server.last_post.content == "🎲 **Ann** rolls: 1d6e6 (6!, 2) = **8**"
    await server.press(server.ann, "Pass", turn)
    assert "passes" in server.last_post.content


@pytest.mark.parametrize("command", ["roll", "odds"])
async def test_a_refusal_is_private_and_names_the_limit(server, command):
    refusal = (await server.slash(server.ann, command, dice="4000000d6")).response
    assert refusal.ephemeral
    assert "limit is 1,000" in refusal.content


async def test_no_face_of_a_huge_roll_is_cut_off(server):
    await server.slash(server.ann, "roll", dice="1000d6")
    assert "".join(post.content for post in server.seen_by()).count(",") == 999
    answer = (await server.slash(server.ann, "roll", dice="1000d1000000kh1")).response
    assert (await answer.attachments[0].read()).count(b"~~") == 2 * 999


async def test_odds(server):
    answer = (await server.slash(server.ann, "odds", dice="2d6+1", at_least=10)).response
    assert "**10 or more: 27.78%** (5/18)" in answer.content
    assert "bar chart" in answer.attachments[0].description
    assert not answer.ephemeral
    assert "sampled" in await server.ask(server.ann, "odds", dice="100d100")


async def test_help_is_one_screen_and_leads_through_the_whole_rulebook(server):
    overview = (await server.slash(server.ann, "help")).response
    assert len(overview.content) < 900
    assert "`/play`" in overview.content
    await server.choose(server.ann, "Read a rulebook", ["Flock"], overview)
    read = [server.answer_to(server.ann).content]
    for _ in rulebook("flock").sections[1:]:
        await server.press(server.ann, "Next", server.answer_to(server.ann))
        read.append(server.answer_to(server.ann).content)
    assert tuple(read) == rulebook("flock").sections
    assert "Karaktakus" in read[0]
    await server.choose(server.ann, "Contents", ["Scenes"], server.answer_to(server.ann))
    assert server.answer_to(server.ann).content.startswith("## Scenes")


@pytest.mark.parametrize(
    ("topic", "answer"),
    [
        ("f 13", "**F13 Decay.**"),
        ("Decaying", "**F13 Decay.**"),
        ("weakness", "**F6 Weaknesses.**"),
        ("link", "**F1 Nodes and links.**"),
        ("flock", "# Flock"),
        ("dice", "## Dice"),
        ("conferm", "✋ No rule mentions “conferm”. Did you mean Conform"),
    ],
)
async def test_help_looks_up_a_rule_by_number_or_word(server, topic, answer):
    assert (await server.ask(server.ann, "help", topic=topic)).startswith(answer)


@given(st.text("ab *\\\n", max_size=300))
def test_paging_loses_nothing_and_splits_no_escape(typed):
    text = quote(typed)
    parts = pages(text, 40)
    assert all(len(part) <= 40 and not re.search(r"(?<!\\)(\\\\)*\\$", part) for part in parts)
    assert re.sub(r"[\s>]", "", "".join(parts)) == re.sub(r"[\s>]", "", text)
