"""Looking at a table: its map, its people, its rules and its past."""

from discord import ChannelType, Member, app_commands

from cogs.kit import replies
from cogs.kit.cog import Cog
from cogs.kit.controls import Rows, button, control
from cogs.kit.posts import secret_controls, status_controls
from cogs.kit.visit import Interaction, Visit
from engine.core.prose import Prose, counted, join, listed, say
from engine.tables.people import People
from engine.tables.status import badge, explained, gms, status, waiting_for
from engine.tables.table import Table

_PAGE = 1_800
_MOST_ON_A_PAGE = 10


class Looking(Cog):
    @app_commands.command(description="Show the map, the players and whose move it is")
    async def status(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.show_status)

    @control("status")
    async def show_status(self, visit: Visit) -> None:
        await replies.defer(visit.interaction)
        table = await visit.table()
        picture = await self.bot.courier.outbox.picture(table, table.viewer(visit.person.id))
        await visit.reply(status(table), await status_controls(self.bot, table), picture)

    @app_commands.command(description="Show the map as it is now")
    @app_commands.describe(in_words="As text, for screen readers")
    async def map(self, interaction: Interaction, in_words: bool = False) -> None:
        await self.visit(interaction, self.map_in_words if in_words else self._map)

    @control("map")
    async def _map(self, visit: Visit) -> None:
        await replies.defer(visit.interaction)
        table = await visit.table()
        picture = await self.bot.courier.outbox.picture(table, table.viewer(visit.person.id))
        words = button("Map in words", visit.address.to("words"))
        await visit.reply(waiting_for(table), [[words]], picture)

    @control("words")
    async def map_in_words(self, visit: Visit) -> None:
        table = await visit.table()
        await visit.reply(table.game.describe(table.view(table.viewer(visit.person.id))))

    @app_commands.command(name="list", description="List this server's tables, or in a DM your own")
    async def list_tables(self, interaction: Interaction) -> None:
        await replies.defer(interaction)
        if interaction.guild_id is None:
            tables = await self.bot.tables.of_user(interaction.user.id)
        else:
            tables = await self.bot.tables.on_server(interaction.guild_id)
        lines = [_listing(table) for table in tables if _may_see(interaction, table)]
        await replies.reply(
            interaction, join(lines) or Prose("No tables are open. `/play` starts one.")
        )

    @app_commands.command(description="Show everyone at the table, and who is waiting for a seat")
    async def players(self, interaction: Interaction) -> None:
        async def show(visit: Visit) -> None:
            await visit.reply(_people(await visit.table()))

        await self.visit(interaction, show)

    @app_commands.command(description="Show what differs from the rulebook, and the table's clocks")
    async def rules(self, interaction: Interaction) -> None:
        async def show(visit: Visit) -> None:
            await visit.reply(_rules(await visit.table()))

        await self.visit(interaction, show)

    @app_commands.command(description="Page through what has happened, as far as you may know it")
    @app_commands.describe(secrets="Only what you were told in secret, as a DM would have")
    async def history(self, interaction: Interaction, secrets: bool = False) -> None:
        what = "secrets" if secrets else "all"
        await self.visit(interaction, lambda visit: self.turn_page(visit, what))

    @control("history")
    async def turn_page(self, visit: Visit, what: str = "") -> None:
        """The argument is what to show; then, to turn a page, a place in that and a direction."""
        await replies.defer(visit.interaction)
        what, *turn = (what or visit.address.argument).split(":")
        table, secrets = await visit.table(), what == "secrets"
        history, viewer = await self.bot.tables.history(table), table.viewer(visit.person.id)
        steps = history.secrets_of(viewer) if secrets else history.seen_by(viewer)
        if not steps:
            await visit.reply(Prose("You have been told nothing in secret."))
            return
        start, way = map(int, turn) if turn else (len(steps) - 1, -1)
        places = range(min(start, len(steps) - 1), len(steps) if way > 0 else -1, way)
        wanted = [steps[at] for at in places[: 1 if secrets else _MOST_ON_A_PAGE]]
        entries, page = await history.entries(wanted, viewer, secrets_only=secrets), {}
        for at, entry in zip(places, entries, strict=False):
            page[at] = history.in_words(entry)
            if len(page) > 1 and len(join(page.values(), "\n\n")) > _PAGE:
                del page[at]
                break
        first, last = min(page), max(page)
        older = visit.address.to("history", f"{what}:{first - 1}:-1")
        newer = visit.address.to("history", f"{what}:{last + 1}:1")
        rows: Rows = [
            [
                button("Older", older, disabled=first == 0),
                button("Newer", newer, disabled=last == len(steps) - 1),
            ]
        ]
        if secrets and viewer.seat:
            rows = [*secret_controls(self.bot, table, viewer.seat, entries[0].events)[:4], *rows]
        text = join((page[at] for at in sorted(page)), "\n\n")
        await (visit.panel if turn else visit.reply)(text, rows)

    @app_commands.command(description="Say in a few lines what you have missed")
    async def digest(self, interaction: Interaction) -> None:
        await self.visit(interaction, self.show_digest)

    @control("digest")
    async def show_digest(self, visit: Visit) -> None:
        await replies.defer(visit.interaction)
        digest = await People(self.bot.tables).digest(await visit.table(), visit.person)
        await visit.reply(digest, [[button("Show the table", visit.address.to("status"))]])


def _people(table: Table) -> Prose:
    lines = [say("**GM:** {}", gms(table))]
    for seat in table.seats:
        sheet, habits = table.sheet(seat.number), table.habits(seat.number)
        shown = sheet if table.attendance and not seat.computer else None
        notes = [
            shown
            and ("ready" if shown.ready else "sent orders" if shown.orders else "no orders yet"),
            seat.missed and f"missed {counted(len(seat.missed), 'turn')}",
            seat.offered and "open to a substitute",
            habits.away
            and habits.away[1] > table.step.at
            and say("away until <t:{}:f>", habits.away[1]),
        ]
        lines.append(join([say("- **{}**", badge(seat)), join(notes, ", ")], ": "))
    members = table.row.members
    for title, names in (
        ("Waiting list", [each.name for each in members if each.waiting]),
        ("Banned", [each.name for each in members if each.banned]),
    ):
        lines += [say("**{}:** {}", title, listed(names))] * bool(names)
    return join(lines)


def _rules(table: Table) -> Prose:
    changed = [rule for rule in table.rules.described().values() if rule.value != rule.default]
    sealed_only = ("lock_", "longest_turn", "_window")
    settings = [
        say("- {}: **{}**. {}", each.name, each.value, each.description)
        for each in table.settings.described().values()
        if table.game.sealed or not any(part in each.name for part in sealed_only)
    ]
    return join(
        [
            Prose("**House rules**"),
            join(map(explained, changed)) or "None: it is all by the rulebook.",
            Prose("**Clocks and posts**"),
            *settings,
            table.schedule and say("- Orders lock **{}**.", str(table.schedule)),
        ]
    )


def _listing(table: Table) -> Prose:
    players = counted(len(table.seats), "player")
    return say(
        "- <#{}> {}, {}. {}", table.place.channel_id, table.game.title, players, waiting_for(table)
    )


def _may_see(interaction: Interaction, table: Table) -> bool:
    """A table in a channel or a private thread that someone cannot open is not listed for them."""
    actor, guild = table.actor(interaction.user.id), interaction.guild
    if (
        guild is None
        or actor.is_gm
        or actor.seat
        or table.place.channel_id == interaction.channel_id
    ):
        return True
    channel = guild.get_channel_or_thread(table.place.channel_id)
    if channel is None or channel.type is ChannelType.private_thread:
        return interaction.permissions.manage_guild
    return (
        isinstance(interaction.user, Member)
        and channel.permissions_for(interaction.user).view_channel
    )
