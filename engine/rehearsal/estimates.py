"""Averages, and how far they can be trusted. docs/rehearsal.md gives the method."""

import math
from dataclasses import dataclass
from statistics import NormalDist

DOUBT = 0.05
"""The chance that an interval misses the truth."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


@dataclass
class Sample:
    """Numbers kept as three sums, so that a million games take no more room than ten."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self, doubt: float = DOUBT) -> Estimate:
        """With Student's interval, which a single number leaves open at both ends."""
        mean = self.total / self.count
        if self.count == 1:
            return Estimate(mean, -math.inf, math.inf)
        variance = max(0, self.squares - self.total * mean) / (self.count - 1)
        reach = student_t(doubt, self.count - 1) * math.sqrt(variance / self.count)
        return Estimate(mean, mean - reach, mean + reach)

    def share(self) -> Estimate:
        """Of ones among ones and zeros."""
        return Estimate(self.total / self.count, *wilson_interval(self.total, self.count))

    def change_of_share(self, doubt: float = DOUBT) -> Estimate:
        """From pairs' differences of 1, 0 or -1, with Bonett and Price's interval.

        It adds a pair that rose and one that fell, so that a rare event never looks certain.
        """
        count = self.count + 2
        centre, disagreeing = self.total / count, (self.squares + 2) / count
        reach = _normal(doubt) * math.sqrt((disagreeing - centre**2) / count)
        return Estimate(self.total / self.count, max(-1, centre - reach), min(1, centre + reach))


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    z_squared = 1.96**2
    centre = successes + z_squared / 2
    spread = math.sqrt(z_squared * (successes * (trials - successes) / trials + z_squared / 4))
    return max(0, centre - spread) / (trials + z_squared), (centre + spread) / (trials + z_squared)


def student_t(doubt: float, freedom: int) -> float:
    """The two-sided critical value, by Fisher's expansion (Abramowitz and Stegun, 26.7.5)."""
    if freedom == 1:
        return 1 / math.tan(math.pi * doubt / 2)
    z = _normal(doubt)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def _normal(doubt: float) -> float:
    return NormalDist().inv_cdf(1 - doubt / 2)
