import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "chance"),
    [
        ("3 3", 511817135 / 1088391168),
        ("1 1 --station", 15 / 48),
        ("1 1 --attack-d8 1", 27 / 48),
        ("1 1 --attack-d8 1 --defence-d8 1", 28 / 64),
    ],
)
def test_the_odds_of_a_battle(turnkeeper, arguments, chance):
    ran = turnkeeper("odds", "--battle", *arguments.split(), "--json")
    assert json.loads(ran.out) == {"win": chance}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--battle 3", "two numbers"),
        ("--battle 0 2", "1 to 200"),
        ("--battle -1 2", "1 to 200"),
        ("--battle 2 9999999", "1 to 200"),
        ("--battle many 2", "not a whole number"),
        ("2d6 --station", "for battles"),
    ],
)
def test_a_battle_that_makes_no_sense_is_refused(turnkeeper, arguments, said):
    ran = turnkeeper("odds", *arguments.split())
    assert (ran.status, said in ran.err) == (2, True)
