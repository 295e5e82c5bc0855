"""The one way to say no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """What is wrong, which rule says so, and what would work.

    All three are plain text, so they may quote what the user typed. Any other exception is a bug.
    """

    def __init__(self, problem: str, hint: str = "", rule: str = "") -> None:
        super().__init__(problem, hint, rule)
        self.problem = problem
        self.hint = hint
        self.rule = rule

    def __str__(self) -> str:
        problem = f"{self.problem.removesuffix('.')} ({self.rule})." if self.rule else self.problem
        return f"{problem} {self.hint}".strip()


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Make any refusal inside name the line that caused it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal.problem}", refusal.hint, refusal.rule) from None
