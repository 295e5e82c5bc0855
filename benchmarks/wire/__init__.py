"""A stand-in for Discord's REST API and gateway, on loopback, for the real client to talk to."""

from benchmarks.wire.errors import Breach
from benchmarks.wire.interactions import Interaction
from benchmarks.wire.launcher import BotProcess, pointed_at
from benchmarks.wire.rates import Rates
from benchmarks.wire.standin import StandIn
from benchmarks.wire.world import TOKEN, Channel, Message, Server, Upload, User

__all__ = [
    "TOKEN",
    "BotProcess",
    "Breach",
    "Channel",
    "Interaction",
    "Message",
    "Rates",
    "Server",
    "StandIn",
    "Upload",
    "User",
    "pointed_at",
]
