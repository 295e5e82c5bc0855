"""What whoever has pressed a button or given a command may know."""

from cogs.kit.visit import Visit
from engine.games.imperium.view import ImperiumView


async def own_view(visit: Visit) -> ImperiumView:
    table = await visit.table()
    view: ImperiumView = table.view(table.viewer(visit.person.id))
    return view
