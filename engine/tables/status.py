"""Where a table stands, in words."""

from engine.core.prose import Prose, join, listed, say
from engine.tables.table import Stage, Table


def waiting_for(table: Table) -> Prose:
    if table.is_over:
        result = table.result
        return say("{}", result.summary if result else "The game was ended early.")
    if table.row.paused:
        return Prose("The GM has paused the game.")
    if not table.prompts:
        return Prose("Waiting for someone to join.")
    resting = all(table.is_computer(p.seat) and not p.for_computer for p in table.prompts)
    if resting and table.stage is Stage.PLAYING:
        return Prose("The computers have played alone for long enough: any move wakes them.")
    owed = (say("**{}** to {}", table.name_of(each.seat), each.task) for each in table.prompts)
    return say("Waiting for {}.", join(owed, "; "))


def status(table: Table) -> Prose:
    game, lobby, gm = table.game, table.stage is Stage.LOBBY, table.row.gm_name
    players = [seat.name + " 🤖" * (seat.computer is not None) for seat in table.seats]
    changed = [rule for rule in table.rules.described().values() if rule.value != rule.default]
    return join(
        [
            say("## {}{}", game.title, ": join the game" if lobby else ""),
            say("{}", game.blurb) if lobby else None,
            say("{}\n", game.summarise(table.view())),
            say(
                "**GM:** {}",
                f"automatic, for {gm}" if table.row.automatic_gm and game.has_gm_part else gm,
            ),
            say(
                "**Players:** {}{}",
                listed(players) or "nobody yet",
                f" (room for {game.most_players})" if lobby else "",
            ),
            changed
            and say("**House rules:** {}", ", ".join(f"{r.name} {r.value}" for r in changed)),
            waiting_for(table),
            say("-# Dice seed hash: {}", table.seed_hash) if lobby else None,
        ]
    )
