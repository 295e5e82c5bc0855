"""The memory and CPU time of a process and its children, as Linux's /proc gives them."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Meter:
    pid: int
    peak_rss: int = 0
    """Bytes, summed over the processes. What they share counts once for each."""
    peak_pss: int = 0
    """The same, with what is shared split among those that share it."""
    cpu: dict[int, float] = field(default_factory=dict)
    """Each process's seconds since the first reading."""
    _before: dict[int, float] | None = None

    def read(self) -> None:
        rss = pss = 0
        used = {}
        for pid in _family(self.pid):
            with suppress(OSError):  # it has just ended
                used[pid] = _cpu_seconds(pid)
                lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()[1:]
                sizes = {name: 1024 * int(size) for name, size, _ in map(str.split, lines)}
                rss, pss = rss + sizes["Rss:"], pss + sizes["Pss:"]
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


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
