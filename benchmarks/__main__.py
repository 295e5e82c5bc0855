"""`python -m benchmarks NAME` prints its ratios last, and exits 1 if a target is missed."""

import sys

from benchmarks import board, cthulhu_map, faction, imperium, realms, render, world

BENCHMARKS = {
    "render": lambda: [
        *render.run(),
        *board.run(),
        *cthulhu_map.run(),
        *realms.run(),
        *world.run(),
    ],
    "faction": faction.run,
    "imperium": imperium.run,
}


def main() -> int:
    if len(sys.argv) != 2 or sys.argv[1] not in BENCHMARKS:
        print(f"Name one benchmark: {', '.join(BENCHMARKS)}.", file=sys.stderr)
        return 2
    verdicts = BENCHMARKS[sys.argv[1]]()
    print()
    for verdict in verdicts:
        print(verdict)
    return int(not all(verdict.met for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
