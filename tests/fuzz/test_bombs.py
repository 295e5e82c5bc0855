"""Small files that unpack to something huge, in a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzz.bombs import BOMBS

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_each_is_refused_under_a_cap_on_memory_and_time():
    child = subprocess.run(
        [sys.executable, "-m", "tests.fuzz.bombs", *BOMBS],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    met = [line.rpartition(" in ")[0] for line in child.stdout.splitlines()]
    assert met == [f"{name}: refused" for name in BOMBS], child.stderr
