"""Timing, and holding a figure against its target."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    what: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return not too_low and (self.at_most is None or self.value <= self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = " and ".join(f"{k} {v:g}{self.unit}" for k, v in bounds.items() if v is not None)
        outcome = f" (target {target}: {'met' if self.met else 'MISSED'})" if target else ""
        return f"{self.what}: {self.value:.1f}{self.unit}{outcome}"


def cpu_ms(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)
