"""Orders for spies and organisations."""

from typing import Annotated, ClassVar

from engine.games.imperium.orders import slots
from engine.games.imperium.orders.home import GOLD
from engine.games.imperium.orders.order import By, Decree, Topic
from engine.games.imperium.orders.slots import Among
from engine.games.imperium.state.forces import Forces, Payload
from engine.games.imperium.state.nation import Grip
from engine.games.imperium.state.plans import Task

_AGENTS = "agents|agent|spies|spy|operatives"


def _against(words: str, preposition: str) -> tuple[str, ...]:
    target = f"[{preposition}|in|from|of|on|against] {{nation}}"
    return (
        f"{words} {target} with|using {{count}} [{_AGENTS}]",
        f"{words} {target} ({{count}} {_AGENTS})",
    )


class Operation(Decree):
    topic, by = Topic.SPIES, By.STANDING
    task: ClassVar[Task]

    count: Annotated[int, slots.COUNT] = 1
    """Of agents."""


class Spying(Operation):
    about = ("nation",)

    nation: Annotated[int, slots.NATION]


class StealPlans(Spying):
    """Read a nation's orders and letters at the lock. Your other missions there then run at 90%."""

    title = task = Task.STEAL_PLANS
    rule, written = "N67", _against("steal plans|orders", "from")
    example = "steal plans from Avalon with 2 agents"

    nation: Annotated[int, slots.NATION.of(Among.EVERYONE_ELSE)]


class SowDiscontent(Spying):
    """Raise a nation's revolt risk. The higher it is already, the better your odds."""

    title = task = Task.SOW_DISCONTENT
    rule, written = "N64", _against("sow discontent|dissent", "in")
    example = "sow discontent in Avalon with 1 agent"


class InciteRiot(Spying):
    """Cause a revolt at once: protests in a democracy, an insurrection in a dictatorship."""

    title = task = Task.INCITE_RIOT
    rule, written = "N65", _against("incite (a) riot|riots", "in")
    example = "incite riot in Avalon with 2 agents"


class EquipResistance(Operation):
    """Arm the rebels of an occupied or insurgent province. If they win, they are your clients."""

    title = task = Task.EQUIP_RESISTANCE
    rule, about = "N66", ("province",)
    written = (
        f"equip|arm [resistance|rebels] [in|of] {{province}} [with] {{gold}} [{GOLD}] "
        f"[and|with {{count}} {_AGENTS}]",
        f"equip|arm (resistance|rebels) (in|of) {{province}} (with) {{gold}} {GOLD} "
        f"{{count}} {_AGENTS}",
    )
    example = "equip resistance in Bavaria with 30 gold and 1 agent"

    province: Annotated[str, slots.PROVINCE.of(Among.REBELLIOUS)]
    gold: Annotated[float, slots.GOLD]


class StageCoup(Spying):
    """Put a puppet over an NPC, for yourself or for an organisation."""

    title = task = Task.STAGE_COUP
    rule = "N68"
    written = tuple(
        f"{form} [for {{organisation}}]"
        for words in ("stage (a) coup", "coup")
        for form in _against(words, "in")
    )
    example = "stage coup in Ruritania with 3 agents"

    nation: Annotated[int, slots.NATION.of(Among.NPCS)]
    organisation: Annotated[int | None, slots.NATION.of(Among.ORGANISATIONS)] = None


class StealTechnology(Spying):
    """Take a quarter of a nation's lead in research, or else its money."""

    title = task = Task.STEAL_TECHNOLOGY
    rule, written = "N69", _against("steal technology|tech|research", "from")
    example = "steal technology from Avalon with 2 agents"


class StealMoney(Spying):
    """Take up to a fifth of a nation's income this season."""

    title = task = Task.STEAL_MONEY
    rule, written = "N70", _against("steal money|gold|funds", "from")
    example = "steal money from Avalon with 1 agent"


class CrashSdi(Spying):
    """Turn off a nation's missile defence for this season."""

    title = task = Task.CRASH_SDI
    rule, written = "N71", _against("crash sdi|abm", "of")
    example = "crash sdi of Avalon with 3 agents"


class SabotageWmd(Spying):
    """Destroy up to half of a nation's missiles, the lowest tiers first."""

    title = task = Task.SABOTAGE_WMD
    rule, written = "N72", _against("sabotage [wmd|missiles|wmds]", "of")
    example = "sabotage wmd of Avalon with 2 agents"


class Search(Spying):
    """Look for an organisation's bases. More agents search more provinces."""

    title = task = Task.SEARCH
    topic, rule = Topic.ORGANISATIONS, "N87"
    written = _against("search (for) [bases]", "of")
    example = "search bases of Black Hand with 3 agents"

    nation: Annotated[int, slots.NATION.of(Among.ORGANISATIONS)]


class Raid(Decree):
    """Send forces to destroy a base that you have found."""

    title, topic, rule = "Raid a base", Topic.ORGANISATIONS, "N88"
    written = ("raid|destroy (the) (base) (in|at) {province} [with|using] {forces}",)
    example = "raid Bavaria with 2 land"
    by, about = By.STANDING, ("province",)

    province: Annotated[str, slots.PROVINCE.of(Among.FOUND_BASES)]
    forces: Annotated[Forces, slots.FORCES]


class Recruit(Spying):
    """Draw a few free agents from a nation's people. Unrest there helps."""

    title = task = Task.RECRUIT
    topic, rule, by = Topic.ORGANISATIONS, "N80", By.ORGANISATION
    written = (
        *_against("campaign", "in"),
        *_against("recruitment (campaign)", "in"),
        f"recruit in|from {{nation}} (with|using {{count}} {_AGENTS})",
    )
    example = "campaign in Avalon with 2 agents"


class Suitcase(Operation):
    """Smuggle in warheads that you were given, past any ABM: at a province, or only its troops."""

    title = task = Task.SUITCASE
    topic, rule, by, about = Topic.ORGANISATIONS, "N82", By.ORGANISATION, ("province",)
    written = (
        "plant|smuggle (a) [{bombs}] {payload} (suitcase) [bomb|bombs] [in|at|into] "
        f"[{{military}}] (sites|site) (in|of) {{province}} [with|using {{count}} {_AGENTS}]",
    )
    example = "plant nuclear bomb in Bavaria with 2 agents"

    province: Annotated[str, slots.PROVINCE.of(Among.FOREIGN)]
    payload: Annotated[Payload, slots.PAYLOAD]
    bombs: Annotated[int, slots.LEVELS] = 1
    military: Annotated[bool, slots.MILITARY] = False


class BuildBase(Decree):
    """Open a hidden base in any province. Each one houses more agents."""

    title, topic, rule = "Build a base", Topic.ORGANISATIONS, "N76"
    written = ("build|buy|make (a|1) base|bases [in|at] {province}",)
    example = "build base in Bavaria"
    by, about, takes_lists = By.ORGANISATION, ("province",), True

    province: Annotated[str, slots.PROVINCE.of(Among.ANYWHERE)]


class MoveBase(Decree):
    """Move a base for free. It stays if it is raided, or your bases are searched for."""

    title, topic, rule = "Move a base", Topic.ORGANISATIONS, "N76"
    written = ("move|relocate (the|my|our) base [from|in] {province} to {destination}",)
    example = "move base from Bavaria to Bohemia"
    by, about = By.ORGANISATION, ("province",)

    province: Annotated[str, slots.PROVINCE.of(Among.BASES)]
    destination: Annotated[str, slots.PROVINCE.of(Among.ANYWHERE)]


class Headquarters(Decree):
    """Take one NPC as your headquarters: openly, to run it, or secretly, for its tribute."""

    title, topic, rule = "Take headquarters", Topic.ORGANISATIONS, "N77"
    written = ("headquarters|hq [in] {nation} (in the) {grip}",)
    example = "headquarters in Ruritania secretly"
    by = By.ORGANISATION

    nation: Annotated[int, slots.NATION.of(Among.NPCS)]
    grip: Annotated[Grip, slots.GRIP]
