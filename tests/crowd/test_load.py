import os
import re
import subprocess
import sys

import pytest

from benchmarks import load
from benchmarks.crowd.meter import Meter

pytestmark = pytest.mark.slow

GLUTTON = "held = b'x' * 200_000_000; print(flush=True); input()"


def test_the_meter_counts_a_process_with_its_children():
    alone = Meter(os.getpid())
    alone.read()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", GLUTTON], **pipes) as child:
        child.stdout.readline()
        together = Meter(os.getpid())
        together.read()
        child.communicate(b"\n")
    assert child.pid in together.cpu
    assert together.peak_rss - alone.peak_rss > 150_000_000
    assert 200_000_000 < together.peak_pss <= together.peak_rss


def test_arrivals_do_not_wait_for_a_table_and_the_rate_counts_only_actions(capsys):
    """One table takes a move a second at best, however fast the machine."""
    options = "--games faction --tables 1 --rate 5 --seconds 2 --warm-up 0"
    rate, *_ = load.run(*options.split())

    report = capsys.readouterr().out
    committed, sent = map(int, re.search(r"(\d+) committed of (\d+) sent", report).groups())
    turned_away = int(re.search(r"no table free (\d+)", report)[1])
    assert sent + turned_away == 10
    assert rate.value * 2 <= committed <= sent <= 2
    assert not rate.met
