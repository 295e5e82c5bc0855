"""`FUZZ=50 pytest tests/fuzz` tries fifty times as many inputs, and different ones each time."""

import gzip
import json
import os
from functools import cache
from importlib.resources import files

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.games import GAMES

_TIMES = int(os.environ.get("FUZZ", "0"))


def fuzzed(examples):
    """Gives a test `chance`, a `random.Random`, to spoil its input with."""
    options = settings(
        max_examples=examples * max(1, _TIMES),
        derandomize=not _TIMES,
        suppress_health_check=list(HealthCheck),
        phases=["generate"],  # a seed has no simpler form, and the input is in the report
    )
    return lambda test: options(given(chance=st.randoms(use_true_random=True))(test))


_RELEASE = files("tests.releases") / "0002"
EXPORTED = [key for key in GAMES if (_RELEASE / f"{key}.json.gz").is_file()]


@cache
def exported(key):
    """A real game in mid-play."""
    return json.loads(gzip.decompress((_RELEASE / f"{key}.json.gz").read_bytes()))


def assert_storable(value):
    """PostgreSQL takes no NUL, and no database takes half of a surrogate pair."""
    assert b"\\u0000" not in json.dumps(value, ensure_ascii=False, default=vars).encode()
