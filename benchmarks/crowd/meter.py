"""The memory and CPU time of a process and its children, as Linux's /proc gives them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

_PSS_EVERY = 10


@dataclass
class Meter:
    pid: int
    peak_rss: int = 0
    """Bytes, summed over the processes. What they share counts once for each."""
    peak_pss: int = 0
    """The same, with what is shared split among those that share it. It is slow to read."""
    cpu: dict[int, float] = field(default_factory=dict)
    """Each process's seconds since the first reading."""
    _before: dict[int, float] | None = None
    _readings: Iterator[int] = field(default_factory=count)

    def read(self) -> None:
        rss = pss = 0
        with_pss = next(self._readings) % _PSS_EVERY == 0
        used = {}
        for pid in _family(self.pid):
            with suppress(OSError):  # it has just ended
                used[pid] = _cpu_seconds(pid)
                rss += _bytes(pid, "status", "VmRSS")
                pss += _bytes(pid, "smaps_rollup", "Pss") if with_pss else 0
        self._before = self._before or used
        self.cpu |= {pid: seconds - self._before.get(pid, 0) for pid, seconds in used.items()}
        self.peak_rss, self.peak_pss = max(self.peak_rss, rss), max(self.peak_pss, pss)


def _family(pid: int) -> list[int]:
    family = [pid]
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            family += [
                each for child in listing.read_text().split() for each in _family(int(child))
            ]
    return family


def _bytes(pid: int, file: str, name: str) -> int:
    found = re.search(rf"^{name}:\s+(\d+) kB", Path(f"/proc/{pid}/{file}").read_text(), re.M)
    return 1024 * int(found[1]) if found else 0


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
