import re
from pathlib import Path

from engine.core.dice import Seed, TableDice


def test_the_method_in_the_docs_gives_a_tables_faces():
    page = (Path(__file__).parents[3] / "docs" / "dice.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], documented := {})
    dice = TableDice(Seed("open", ["aa", "bb"]), Seed("hidden"))
    expected = [documented["face"]("open", "aa,bb", "main", counter, 20) for counter in range(9)]
    assert [dice.roll(20, "") for _ in range(9)] == expected
