"""A slash command as Discord's own client would send it, going by the list that was synced."""

from collections import defaultdict
from collections.abc import Mapping

from benchmarks.wire.calls import File
from benchmarks.wire.errors import Json
from benchmarks.wire.world import Channel, User, World

Value = str | float | bool | User | File


def named(nodes: list[Json], name: str) -> Json:
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"The bot has synced no command or option called {name}")


def invocation(
    world: World,
    user: User,
    channel: Channel,
    command: str,
    values: Mapping[str, Value],
    focused: str | None = None,
) -> Json:
    top, *below = command.split()
    nodes = [named(world.commands, top)]
    for name in below:
        nodes.append(named(nodes[-1]["options"], name))
    declared = nodes[-1].get("options", [])
    missing = [each["name"] for each in declared if each.get("required")] - values.keys()
    if missing and not focused:
        raise LookupError(f"/{command} needs {missing}")

    resolved: defaultdict[str, Json] = defaultdict(dict)

    def sent(value: Value) -> object:
        if isinstance(value, User):
            resolved["users"][str(value.id)] = value.json()
            if channel.server and value.id in channel.server.members:
                resolved["members"][str(value.id)] = channel.server.member_json(value)
            return str(value.id)
        if isinstance(value, tuple):
            upload = world.upload(*value, user)
            resolved["attachments"][str(upload.id)] = upload.json()
            return str(upload.id)
        return value

    options = [
        {"name": name, "type": named(declared, name)["type"], "value": sent(value)}
        | ({"focused": True} if name == focused else {})
        for name, value in values.items()
    ]
    for node in reversed(nodes[1:]):
        options = [{"name": node["name"], "type": node["type"], "options": options}]
    return {"id": nodes[0]["id"], "name": top, "type": 1, "options": options, "resolved": resolved}
