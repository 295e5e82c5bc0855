import os
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def test_factions_transcript_is_what_the_rules_do_today(turnkeeper):
    """After a change that is meant, run this with UPDATE=1 and read the diff."""
    transcript = EXAMPLES / "faction-transcript.txt"
    ran = turnkeeper(
        "play", "faction", "--script", EXAMPLES / "faction-script.txt", "--seed", "1812"
    )
    if os.environ.get("UPDATE"):
        transcript.write_text(ran.out, "utf-8")
    assert (ran.out, ran.err) == (transcript.read_text("utf-8"), "")
    assert "Efficiency gap" in ran.out
