import hashlib
import hmac
from collections import Counter

import pytest

from engine.core.dice import Seed, TableDice, loaded
from engine.core.refusal import Refusal


def fresh(salts=()):
    return TableDice(Seed("open", salts), Seed("hidden", salts))


def test_a_draw_is_the_documented_hmac():
    dice = fresh(["aa", "bb"])
    digests = [
        hmac.digest(b"open", f"aa,bb\nmain\n{counter}\n0".encode(), "sha256")
        for counter in range(5)
    ]
    assert [dice.roll(20, "") for _ in range(5)] == [int.from_bytes(d) % 20 + 1 for d in digests]
    assert dice.open_seed.hash == hashlib.sha256(b"open").hexdigest()


def test_there_is_no_modulo_bias():
    # On a die this big, taking the remainder alone would make the lowest third twice as likely.
    sides, dice = 3 * 2**254, fresh()
    thirds = Counter((dice.roll(sides, "") - 1) * 3 // sides for _ in range(3000))
    assert all(900 < count < 1100 for count in thirds.values())


def test_streams_picks_and_hidden_draws_move_no_other_roll():
    quiet, busy = fresh(), fresh()
    busy.stream("battle").roll(6, "")
    busy.stream("main", hidden=True).roll(6, "")
    busy.pick("abc", "")
    assert [busy.roll(1000, "") for _ in range(3)] == [quiet.roll(1000, "") for _ in range(3)]
    assert [draw.counter for draw in busy.ledger] == [0, 0, 0, 0, 1, 2]


def test_salt_changes_every_roll():
    assert fresh(["a"]).roll(10**9, "") != fresh(["b"]).roll(10**9, "")


def test_fixed_faces_are_marked_and_must_fit_the_die():
    dice = loaded([4, 7])
    dice.pick("abc", "")
    assert dice.roll(6, "") == 4
    assert [draw.fixed for draw in dice.ledger] == [False, True]
    with pytest.raises(Refusal, match="d6, not a 7"):
        dice.roll(6, "")
