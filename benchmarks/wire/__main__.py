"""`python -m benchmarks.wire URL run` is `turnkeeper run`, pointed at the stand-in at URL."""

import sys

from benchmarks.wire.launcher import pointed_at
from console.main import main

if __name__ == "__main__":
    with pointed_at(sys.argv[1]):
        main(sys.argv[2:])
