"""The colours and symbols that every picture shares."""

from dataclasses import dataclass

BACKGROUND = "#1e2129"
CELL = "#2b2f3a"
TEXT = "#f2f3f5"
MUTED = "#a3abba"
LINK = "#7d8799"
INK = "#131c29"
CHANGED = "#ffffff"
ACCENT = "#56b4e9"
ALARM = "#ee8866"
FADED_LINK = "#86456a"
BLUE, BLUE_TINT = "#56b4e9", "#22465f"
ORANGE, ORANGE_TINT = "#e69f00", "#5a4315"
GREY_TINT = "#434853"


@dataclass(frozen=True)
class Emblem:
    """A side's colour with a shape of its own, so that colour is never the only cue."""

    colour: str
    shape: str


# The first five stay apart under the three common kinds of colour blindness.
EMBLEMS = (
    Emblem("#e0559f", "star"),
    Emblem(BLUE, "square"),
    Emblem(ORANGE, "triangle"),
    Emblem("#a8f0d0", "dot"),
    Emblem("#f0e442", "diamond"),
    Emblem("#c9b6f2", "plus"),
    Emblem(ALARM, "cross"),
    Emblem("#44bb99", "wedge"),
    Emblem("#d9dde3", "bar"),
    Emblem("#999933", "hourglass"),
    Emblem("#7f9cc0", "arrow"),
    Emblem("#e6c3a5", "pillar"),
)

# A picture holds only these, the background, and the shades between.
INKS = (
    *(CELL, INK, TEXT, CHANGED, MUTED, LINK, FADED_LINK),
    *(each.colour for each in EMBLEMS),
    *(BLUE_TINT, ORANGE_TINT, GREY_TINT),
)
