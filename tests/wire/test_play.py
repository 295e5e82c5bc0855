"""`/play` is the one message that is a layout, and so has rules of its own on the wire."""

import pytest

from benchmarks.wire.errors import Rejection
from benchmarks.wire.limits import LAYOUT, check_message
from tests.wire.room import shared_loop

TEXT = {"type": 10, "content": "Hello"}


@shared_loop
async def test_from_play_to_the_first_move(room):
    shown = (await room.slash(room.ann, "play")).original
    assert (shown.is_layout, shown.private_to, len(shown.uploads)) == (True, room.ann, 6)
    await room.press(room.ann, "More games", shown)
    await room.press(room.ann, "Back", shown)
    await room.press(room.ann, "Try it alone", shown)
    assert not shown.uploads
    await room.press(room.ann, "How to play", shown)
    await room.press(room.ann, "")
    assert room.posts("GM step")

    shown = (await room.slash(room.bo, "play")).original
    assert (
        "Your game of **Flock** is in"
        in (await room.press(room.bo, "Try", shown)).replies[-1].content
    )


@pytest.mark.parametrize(
    ("body", "files", "is_layout"),
    [
        ({"components": [TEXT]}, [], False),
        ({"flags": LAYOUT, "components": [TEXT] * 41}, [], False),
        ({"flags": LAYOUT, "components": [TEXT | {"content": "x" * 4001}]}, [], False),
        ({"flags": LAYOUT, "components": [TEXT]}, [("unshown.png", b"")], False),
        ({"content": "A panel"}, [], True),
        ({"flags": 0, "components": []}, [], True),
    ],
)
def test_the_stand_in_refuses_what_a_layout_may_not_be(body, files, is_layout):
    with pytest.raises(Rejection):
        check_message(body, files, new=False, is_layout=is_layout)
