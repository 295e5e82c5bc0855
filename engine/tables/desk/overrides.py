"""The GM changes a house rule, or any value of the state."""

from collections.abc import Mapping

from engine.core.refusal import Refusal
from engine.core.seats import GM, Viewer
from engine.tables import actions as do
from engine.tables.events import overrides as happened
from engine.tables.paths import Paths
from engine.tables.playable import check_invariants, check_playable
from engine.tables.presets import Presets
from engine.tables.revealing import shows_more
from engine.tables.step import Step


async def set_rule(step: Step, action: do.SetRule) -> None:
    before = step.state.rules.find(action.name)
    if not change_rules(step, {before.name: action.value}):
        raise Refusal(f"{before.name} is {before.value} already.")


async def reset_rule(step: Step, action: do.ResetRule) -> None:
    default = step.state.rules.find(action.name).default
    await set_rule(step, do.SetRule(name=action.name, value=default))


async def use_preset(step: Step, action: do.UsePreset) -> None:
    preset = await Presets(step.store, step.row.server_id, step.game).find(action.name)
    usual = {name: step.state.rules.find(name).default for name in step.state.rules.unusual()}
    if not change_rules(step, usual | preset):
        raise Refusal("This table has those house rules already.")


def change_rules(step: Step, values: Mapping[str, str]) -> bool:
    """Whether anything changed."""
    state, before = step.state, step.state.rules.described()
    state.rules = state.rules.with_all(values)
    changed = [
        happened.RuleChanged(name=name, before=before[name].value, after=rule.value)
        for name, rule in state.rules.described().items()
        if rule.value != before[name].value
    ]
    for each in changed:
        if state.started and state.rules.is_fixed_at_start(each.name):
            raise Refusal(f"{each.name} can be changed only before the game starts.")
    check_invariants(step.game, state)
    step.events += changed
    return bool(changed)


async def set_value(step: Step, action: do.SetValue) -> None:
    table, sees_all = step.table, step.actor.sees_all or not step.game.has_secrets
    paths = Paths(step.state, table.roster, sees_all=sees_all)
    spot = paths.find(action.path)
    too_close = Refusal(
        "That could show you another player's secrets, and you have held a seat.",
        "A co-GM who never sat can change it.",
    )
    if not sees_all and (spot.touches_secret or spot.grants_sight or not spot.is_plain):
        raise too_close
    before = paths.shown(spot)
    if action.was not in (None, before):
        raise Refusal(f"{spot.path} has changed since the preview: it is {before} now.")
    state, after = paths.changed(spot, action.value)
    if state == step.state:
        raise Refusal(f"{spot.path} is {before} already.")
    await check_playable(step, state)
    if not sees_all and shows_more(table, step.state, state, Viewer(step.actor.seat)):
        raise too_close
    step.state, secret = state, spot.touches_secret
    step.events += [happened.SecretSet()] * secret
    step.events.append(
        happened.ValueSet(
            path=spot.path,
            before=before,
            after=after,
            reason=action.reason,
            audience=(GM,) if secret else None,
        )
    )
