"""What we ask of our six games, beyond the suite that any game passes."""

from pathlib import Path

import pytest

from engine.core.rulebook import rulebook
from engine.games import GAMES


@pytest.mark.parametrize("key", ["flock", "intrigue", "faction", "cthulhu", "realms", "imperium"])
def test_our_own_games_have_everything_that_a_new_one_may_leave_out(key):
    """Other tests pass over a game that lacks one of these."""
    game, root = GAMES[key], Path(__file__).parents[3]
    assert all([game.figures, game.tallies, game.length, game.practice.coach])
    assert (root / "docs" / "examples" / f"{key}-script.txt").is_file()
    assert (root / "tests" / "releases" / "0002" / f"{key}.json.gz").is_file()
    assert rulebook(key).rules
