"""The buttons on Flock's posts, and what they do."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.flock import forms, scene_panel
from cogs.flock.labels import headline
from cogs.flock.scene_panel import Plan
from cogs.kit.cog import GameCog
from cogs.kit.controls import Address, Rows, button, control, menu, option
from cogs.kit.visit import Visit
from engine.core.prose import percent, shortened
from engine.games.flock import actions as do
from engine.games.flock.attempts import chances
from engine.games.flock.computer import likely_moves
from engine.games.flock.game import FLOCK
from engine.games.flock.scenarios import BLANK, scenarios
from engine.games.flock.state import Degree, Scene, Stage
from engine.games.flock.view import FlockView
from engine.tables.table import Prompt, Table


class FlockButtons(GameCog):
    game = FLOCK

    def lobby_controls(self, table: Table) -> Rows:
        view: FlockView = table.view()
        here = Address("", table.id)
        own = [
            button("My weaknesses", here.to("flock.weaknesses")),
            button("Paste a map", here.to("flock.paste")),
        ]
        if view.edited:  # one slip of a thumb must not replace what the table has built
            return [own]
        maps = [
            *(
                option(
                    each.title,
                    key,
                    f"{len(each.nodes)} nodes, {each.length}",
                    chosen=key == view.scenario,
                )
                for key, each in scenarios().items()
            ),
            option("Blank map", BLANK, "Build your own, together.", chosen=not view.scenario),
        ]
        return [own, [menu("Scenario", here.to("flock.scenario"), maps)]]

    async def move_controls(self, table: Table, prompts: Sequence[Prompt]) -> Rows:
        if not prompts:
            return []
        view: FlockView = table.view()
        here = Address("", table.id, prompts[0].id)
        if view.scene:
            return _scene_controls(view, view.scene, here)
        likely = await self.bot.tables.workers.quick.run(likely_moves, view, prompts[0].seat)
        return [
            *(
                [
                    button(
                        f"{shortened(headline(each), 72)} · {percent(each.success)}",
                        here.to("flock.scene", Plan.of(each)),
                        ButtonStyle.primary,
                    )
                ]
                for each in likely
            ),
            [
                button("Choose a scene…", here.to("flock.plan")),
                button("Pass", here.to("flock.pass")),
            ],
        ]

    async def welcome(self, visit: Visit) -> None:
        await forms.pick_weaknesses(visit)

    @control("flock.scenario")
    async def use_scenario(self, visit: Visit) -> None:
        await forms.use_scenario(visit, visit.address.argument or visit.values[0])

    @control("flock.paste")
    async def paste_map(self, visit: Visit) -> None:
        await forms.paste_map(visit)

    @control("flock.weaknesses")
    async def pick_weaknesses(self, visit: Visit) -> None:
        await forms.pick_weaknesses(visit)

    @control("flock.plan")
    async def plan_scene(self, visit: Visit) -> None:
        await scene_panel.show(visit)

    @control("flock.scene")
    async def open_scene(self, visit: Visit) -> None:
        await scene_panel.open_scene(visit)

    @control("flock.words")
    async def open_scene_in_words(self, visit: Visit) -> None:
        await scene_panel.open_scene_in_words(visit)

    @control("flock.pass")
    async def pass_turn(self, visit: Visit) -> None:
        await visit.act(do.Pass())

    @control("flock.accept")
    async def accept_scene(self, visit: Visit) -> None:
        await visit.act(do.Accept(strike=tuple(visit.values)))

    @control("flock.deny")
    async def turn_away(self, visit: Visit) -> None:
        await visit.act(do.TurnAway())

    @control("flock.roll")
    async def roll_scene(self, visit: Visit) -> None:
        await visit.act(do.RollScene())

    @control("flock.outcome")
    async def record_outcome(self, visit: Visit) -> None:
        await forms.record_outcome(visit)

    @control("flock.delegate")
    async def delegate_scene(self, visit: Visit) -> None:
        await visit.act(do.Delegate())


def _scene_controls(view: FlockView, scene: Scene, here: Address) -> Rows:
    delegate = button("Let the bot do it", here.to("flock.delegate"))
    if scene.stage is Stage.OUTCOME:
        return [
            [button("Record the outcome", here.to("flock.outcome"), ButtonStyle.primary), delegate]
        ]
    if scene.stage is Stage.ROLL:
        bonus = len(scene.weaknesses)
        chance = percent(1 - chances(bonus, view.rules)[Degree.BACKFIRE])
        return [
            [button(f"Roll 2d6+{bonus} · {chance}", here.to("flock.roll"), ButtonStyle.success)]
        ]
    claims = [option(name, name) for name in scene.weaknesses]
    strike = here.to("flock.accept", "strike")
    return [
        [
            button("Accept", here.to("flock.accept"), ButtonStyle.success),
            button("Out of reach", here.to("flock.deny")),
            delegate,
        ],
        [menu("Accept, but strike…", strike, claims, 1, len(claims))] if claims else [],
    ]
