"""Benchmarks: each times our way beside a fair baseline in the same run."""
