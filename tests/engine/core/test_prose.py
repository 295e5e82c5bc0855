import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.prose import Prose, join, percent, plain, say


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("@everyone", r"\@everyone"),
        ("<@123>", r"\<\@123\>"),
        ("__Red*Star__", r"\_\_Red\*Star\_\_"),
        ("[a](https://b)", r"\[a\](https\://b)"),
        ("# big\n- list\n1. one", "\\# big\n\\- list\n1\\. one"),
        ("||{0}||", r"\|\|{0}\|\|"),
        (":smile:", r"\:smile:"),
        ("東京 🐙", "東京 🐙"),
    ],
)
def test_users_text_is_escaped(typed, posted):
    assert say("**{}**", typed) == f"**{posted}**"


def test_prose_is_not_escaped_twice():
    assert join([say("*{}*", "a_b"), "", Prose("`c`")]) == "*a\\_b*\n`c`"


@given(st.text("*_`#-\\<>@|~[]: a1.\n", max_size=20))
def test_the_terminal_shows_users_text_as_typed(typed):
    assert plain(say("**{}**.", typed)) == f"{typed}."


def test_a_chance_never_rounds_to_impossible_or_certain():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
