"""Sharing a sample between `make test` and `make test-slow`."""

import pytest


def seeds(count, *, quick):
    """`make test` takes the first few, and leaves the rest to `make test-slow`."""
    return [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= quick)) for seed in range(count)]
