"""Orders about a nation's own money, forces and land."""

from typing import Annotated

from engine.games.imperium.orders import slots
from engine.games.imperium.orders.order import By, Decree, Topic
from engine.games.imperium.orders.slots import Among
from engine.games.imperium.state.forces import Science, Unit
from engine.games.imperium.state.nation import Government

BUILD = "build|raise|train|recruit|hire|buy|draft|make"
DISBAND = "disband|demobilise|demobilize|dismiss|scrap"
GOLD = "gold|g|gp"


class Tax(Decree):
    """Set the tax rate. It stands until changed; high taxes raise revolt risk."""

    title, topic, rule = "Set taxes", Topic.ECONOMY, "N16"
    written = (
        "tax|taxes|taxation (rate) (at|to) {rate}",
        "change|keep tax|taxes (at|to) {rate}",
        "raise|lower|cut tax|taxes to {rate}",
    )
    example = "tax 25%"

    rate: Annotated[float, slots.RATE]


class Invest(Decree):
    """Put gold into infrastructure, which raises your industry."""

    title, topic, rule = "Invest", Topic.ECONOMY, "N17"
    written = (
        f"invest|infrastructure {{gold}} ({GOLD}) (in|into|on) (infrastructure|industry)",
        f"invest (in) infrastructure|industry {{gold}} ({GOLD})",
    )
    example = "invest 10"

    gold: Annotated[float, slots.GOLD]


class Research(Decree):
    """Buy the next level of land, air, sea or spy tech, or the next missile tier."""

    title, topic, rule = "Research", Topic.ECONOMY, "N25"
    written = (
        "research|upgrade [{levels}] (levels|level) (of) {science} (tech|technology|tier)",
        "research|upgrade {science} (tech|technology) {levels} (levels|level)",
    )
    example = "research sea"
    by, about, takes_lists = By.STANDING, ("science",), True

    science: Annotated[Science, slots.SCIENCE]
    levels: Annotated[int, slots.LEVELS] = 1


class Reform(Decree):
    """Change your government, at a risk of trouble at home."""

    title, topic, rule = "Change government", Topic.ECONOMY, "N6"
    written = ("government|become|reform (to|into) (a) {government}",)
    example = "government dictatorship"

    government: Annotated[Government, slots.GOVERNMENT]


class Build(Decree):
    """Raise armies, air wings or fleets, or hire agents. They can be used at once."""

    title, topic, rule = "Build", Topic.FORCES, "N23"
    written = (
        f"{BUILD} [{{count}}] (more|new) {{unit}} (units|unit)",
        f"{BUILD} {{unit}} (units|unit) {{count}}",
    )
    example = "build 2 land"
    by, about, takes_lists = By.STANDING, ("unit",), True

    unit: Annotated[Unit, slots.UNIT]
    count: Annotated[int, slots.COUNT] = 1


class Disband(Decree):
    """Send units home. You get their population back, but not their price."""

    title, topic, rule = "Disband", Topic.FORCES, "N26"
    written = (
        f"{DISBAND} [{{count}}] {{unit}} (units|unit)",
        f"{DISBAND} {{unit}} (units|unit) {{count}}",
    )
    example = "disband 1 sea"
    by, about, takes_lists = By.STANDING, ("unit",), True

    unit: Annotated[Unit, slots.UNIT]
    count: Annotated[int, slots.COUNT] = 1


class Claim(Decree):
    """Settle neutral provinces, one for each army, in a chain from your land."""

    title, topic, rule = "Claim", Topic.FORCES, "N28"
    written = ("claim|claims|settle|colonise|colonize {province}",)
    example = "claim Bavaria, Bohemia"
    about, takes_lists = ("province",), True

    province: Annotated[str, slots.PROVINCE.of(Among.CLAIMABLE)]


class MoveCapital(Decree):
    """Make one of your provinces the capital, which is easier to defend."""

    title, topic, rule = "Move the capital", Topic.FORCES, "N3"
    written = ("capital (in|at|to) {province}", "move (the|my|our) capital (to) {province}")
    example = "capital Bavaria"

    province: Annotated[str, slots.PROVINCE.of(Among.HELD)]
