"""Orders toward other states, and at the United Nations."""

from typing import Annotated

from engine.core.marks import OwnWords
from engine.games.imperium.orders import slots
from engine.games.imperium.orders.home import GOLD
from engine.games.imperium.orders.order import By, Decree, Topic
from engine.games.imperium.orders.slots import Among
from engine.games.imperium.orders.war import LIFT
from engine.games.imperium.state.affairs import Ballot, Motion, Pact
from engine.games.imperium.state.forces import Forces

_GIVE = "give|send|pay|gift|transfer"
_PROPOSE = "propose|offer|sign|accept"
_TREATY = "(a|an|the|our) [{secret}] {pact} (treaty|pact)"
_TERMS = f"[for {{rent}} {GOLD}] [saying {{words}}]"


class Embargo(Decree):
    """Stop all trade between you and another state, until lifted."""

    title, topic, rule = "Embargo", Topic.DIPLOMACY, "N19"
    written = ("embargo|embargoes (on|against) {nation}",)
    example = "embargo People's Union"
    about, takes_lists = ("nation",), True

    nation: Annotated[int, slots.NATION]


class LiftEmbargo(Decree):
    """Trade with a state again."""

    title, topic, rule = "Lift an embargo", Topic.DIPLOMACY, "N19"
    written = (f"{LIFT} (the|my|our) embargo [on|of|against] {{nation}}", "unembargo {nation}")
    example = "lift embargo on People's Union"
    about, undoes, takes_lists = ("nation",), Embargo, True

    nation: Annotated[int, slots.NATION.of(Among.EMBARGOED)]


class GiveForces(Decree):
    """Hand armies, wings or fleets to another state or an organisation, for good."""

    title, topic, rule = "Give forces", Topic.DIPLOMACY, "N86"
    written = (f"{_GIVE} {{forces}} [to] {{nation}}", f"{_GIVE} {{nation}} {{forces}}")
    example = "give 2 land to Avalon"
    by, about = By.STANDING, ("nation",)

    nation: Annotated[int, slots.RECIPIENT]
    forces: Annotated[Forces, slots.REGULARS]


class GiveGold(Decree):
    """Send gold to another state or an organisation. It arrives in time to be spent."""

    title, topic, rule = "Give gold", Topic.DIPLOMACY, "N98"
    written = (
        f"{_GIVE} {{gold}} [{GOLD}] [to] {{nation}}",
        f"{_GIVE} {{nation}} {{gold}} ({GOLD})",
    )
    example = "give 20 gold to Avalon"
    by, about = By.STANDING, ("nation",)

    nation: Annotated[int, slots.NATION.of(Among.EVERYONE_ELSE)]
    gold: Annotated[float, slots.GOLD]


class Cede(Decree):
    """Hand provinces that you own or occupy to another state."""

    title, topic, rule = "Cede land", Topic.DIPLOMACY, "N21"
    written = ("cede|return|surrender {province} to {nation}", "cede {province} {nation}")
    example = "cede Bavaria to Avalon"
    about = ("province",)

    province: Annotated[str, slots.PROVINCE.of(Among.HELD)]
    nation: Annotated[int, slots.NATION]


class Annex(Decree):
    """Accept a province that is ceded to you this season, though it lowers your industry."""

    title, topic, rule = "Accept ceded land", Topic.DIPLOMACY, "N21"
    written = ("annex {province}",)
    example = "annex Bavaria"
    about, takes_lists = ("province",), True

    province: Annotated[str, slots.PROVINCE.of(Among.FOREIGN)]


class Propose(Decree):
    """Offer a treaty at the lock, or sign one that you were offered."""

    title, topic, rule = "Propose or sign a treaty", Topic.DIPLOMACY, "N100"
    written = (
        f"{_PROPOSE} {_TREATY} [to|with|from] {{nation}} {_TERMS}",
        f"lend|lease {{pact}} (power) [to] {{nation}} {_TERMS}",
    )
    example = "propose alliance to Avalon"
    by, about = By.STATE | By.RESISTANCE, ("pact", "nation")

    pact: Annotated[Pact, slots.PACT]
    nation: Annotated[int, slots.NATION]
    secret: Annotated[bool, slots.SECRET] = False
    rent: Annotated[float, slots.GOLD] = 0
    words: Annotated[str, slots.WORDS, OwnWords] = ""


class Renounce(Decree):
    """Break a treaty at the lock. Breaking a public one counts as aggression."""

    title, topic, rule = "Break a treaty", Topic.DIPLOMACY, "N100"
    written = ("break|renounce|end (the|my|our) {pact} (treaty|pact) [with] {nation}",)
    example = "break alliance with Avalon"
    about, undoes = ("pact", "nation"), Propose

    pact: Annotated[Pact, slots.PACT]
    nation: Annotated[int, slots.NATION]


class Sponsor(Decree):
    """Pay an NPC to become your client. Name a sum to outbid a rival; a failed bid comes back."""

    title, topic, rule = "Buy a client", Topic.DIPLOMACY, "N53"
    written = (f"sponsor|court {{nation}} [with|for {{gold}} {GOLD}]", "sponsor {nation} {gold}")
    example = "sponsor Ruritania"
    about = ("nation",)

    nation: Annotated[int, slots.NATION.of(Among.NPCS)]
    gold: Annotated[float | None, slots.GOLD] = None


class FoundState(Decree):
    """Turn provinces that you own or occupy into a loyal client state."""

    title, topic, rule = "Found a client state", Topic.DIPLOMACY, "N56"
    written = ("create|establish (state) {name} from|in|on {provinces}",)
    example = "create Ruritania from Bavaria, Bohemia"
    about = ("name",)

    name: Annotated[str, slots.NEW_NAME]
    provinces: Annotated[tuple[str, ...], slots.PROVINCES]


class Move(Decree):
    """Ask the UN for a mission to free occupied land, or a trusteeship over disputed land."""

    title, topic, rule = "Move a resolution", Topic.UN, "N91"
    written = ("move|propose|request (a) (un) {motion} [for|in|over|to] {province}",)
    example = "move trusteeship for Bavaria"

    motion: Annotated[Motion, slots.LAND_MOTION]
    province: Annotated[str, slots.PROVINCE.of(Among.REBELLIOUS)]


class Declare(Decree):
    """Ask the UN to adopt a declaration in your own words."""

    title, topic, rule = "Move a declaration", Topic.UN, "N89"
    written = ("move|propose|request (a) (un) declaration {words}",)
    example = "move declaration The seas are free to all"
    undoes = Move

    words: Annotated[str, slots.WORDS, OwnWords]


class Vote(Decree):
    """Vote on a resolution before the UN."""

    title, topic, rule = "Vote", Topic.UN, "N89"
    written = (
        "vote {ballot} [on] (resolution) {resolution}",
        "vote (on) (resolution) {resolution} {ballot}",
    )
    example = "vote yes on 1"
    about = ("resolution",)

    resolution: Annotated[int, slots.RESOLUTION]
    ballot: Annotated[Ballot, slots.BALLOT]


class Contribute(Decree):
    """Give the UN gold, which keeps its volunteers and lowers your revolt risk."""

    title, topic, rule = "Contribute", Topic.UN, "N60"
    written = (
        f"contribute|donate {{gold}} ({GOLD}) (to) (the) (un)",
        f"{_GIVE} {{gold}} ({GOLD}) (to) (the) un",
    )
    example = "contribute 10"

    gold: Annotated[float, slots.GOLD]


class Volunteer(Decree):
    """Lend forces to the UN's Global Defense Initiative, until you volunteer nothing."""

    title, topic, rule = "Volunteer forces", Topic.UN, "N91"
    written = ("volunteer {forces} (to|for) (the) (un|gdi)",)
    example = "volunteer 1 land"

    forces: Annotated[Forces, slots.REGULARS]
