"""A player's private panel for secret acts, for those who would rather not type one in a DM."""

from cogs.intrigue.scene import Scene, overflow
from cogs.kit.controls import TextBox, button, menu, option
from cogs.kit.visit import Visit
from engine.core.prose import Prose, counted, join, percent, say
from engine.games.intrigue import description, plots
from engine.games.intrigue.aims import pressure_from
from engine.games.intrigue.options import secret_act, secret_options

_HOW = Prose(
    "### A secret act\nIt comes out at resolution, with no name on it, and does not use your move."
    "\n- **Attack** an Aim from outside: its group takes Pressure."
    "\n- **Undermine** your own group's Aim: it is idle, whatever others do for it. "
    "Only an idle Core Aim costs Influence.\n"
)


async def show(visit: Visit) -> None:
    scene = await Scene.of(visit)
    view, (character,), seat = scene.view, scene.ids, scene.actor.acting_seat
    acts, left = secret_options(view, seat, character), plots.acts_left(view, view.plots, seat)
    waiting = [plot for plot in plots.pending(view, view.plots) if plot.seat == seat]
    leak = f" The chance of that is {percent(view.rules.leaks / 6)}." * view.automatic_gm
    text = [
        _HOW,
        say(
            "If you are exposed, and it is your own group's Core Aim, you lose {} Influence.{}",
            view.rules.public_cost,
            leak,
        ),
        left is not None and say("You have **{}** left.", counted(left, "secret act")),
        *description.secrets(view, waiting),
        Prose("-# You can also DM me: `attack AIM, how you do it`, `undermine AIM` or `retract`."),
    ]
    rows = []
    for attack, name in ((True, "attack"), (False, "undermine")):
        targets = [
            option(
                view.aims[aim].name,
                aim,
                f"{view.owner_of(aim).name}, {view.aims[aim].kind.capitalize()}"
                + f": Pressure {pressure_from(view.aims[aim], view.rules)}" * attack,
            )
            for aim, kind in acts
            if kind is attack
        ]
        text.append(overflow(len(targets), "Aims", name))
        if targets:
            rows.append([menu(f"{name.capitalize()}…", scene.to(name, character), targets)])
    retract = [button("Call it off", scene.to("retract"))] * bool(waiting)
    await visit.panel(join(text), [*rows, retract])


async def plot(visit: Visit, *, attack: bool) -> None:
    scene = await Scene.of(visit)
    if visit.fields:
        character, aim = scene.ids
        await visit.act(secret_act(scene.view, character, aim, attack, visit.fields["how"]))
        return
    name = "attack" if attack else "undermine"
    how = TextBox("how", "How do you do it? (optional)", hint="No other player sees this.")
    await visit.ask(
        f"{name.capitalize()} in secret", scene.to(name, *scene.ids, int(visit.values[0])), how
    )
