"""Help for every order."""

from engine.core.names import fold, match
from engine.core.prose import Prose, join, say
from engine.games.imperium.orders.catalogue import usable
from engine.games.imperium.orders.kinds import KINDS
from engine.games.imperium.orders.order import Decree, Topic, forms_of
from engine.games.imperium.view import ImperiumView
from engine.games.imperium.words.figures import section

_HOW = Prose(
    "## Orders\nDM me one order a line. A new line about the same thing replaces the old one, and "
    "the order in which you send them never matters. Ask about one order or topic for more."
)


def order_help(view: ImperiumView | None = None, typed: str | None = None) -> Prose:
    """An example of each order that the viewer can give, or all about one verb, order or topic."""
    if typed:
        return join(map(_in_full, _meant_by(typed)), "\n\n")
    kinds = (usable(view, view.me) if view and view.me else None) or KINDS
    examples = (
        section(topic, *(say("`{}`", Prose(k.example)) for k in kinds if k.topic is topic))
        for topic in Topic
    )
    return join([_HOW, *examples])


def subjects() -> dict[str, tuple[type[Decree], ...]]:
    """Everything that there is help on, by name."""
    found = {topic.value: tuple(k for k in KINDS if k.topic is topic) for topic in Topic}
    found |= {str(kind.title): (kind,) for kind in KINDS}
    titles = set(map(fold, found))
    for kind in KINDS:
        for verb in {verb for form in forms_of(kind) for verb in form.verbs} - titles:
            found[verb] = (*found.get(verb, ()), kind)
    return found


def _meant_by(typed: str) -> tuple[type[Decree], ...]:
    return match(typed, subjects(), "order")


def _in_full(kind: type[Decree]) -> Prose:
    return say("**{}** ({})\n{}\n`{}`", kind.title, kind.rule, kind.help(), Prose(kind.example))
