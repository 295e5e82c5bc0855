"""What may be rolled. All of it is checked before any die is, so no refusal depends on luck."""

from engine.core.refusal import Refusal
from engine.notation.expression import (
    Arithmetic,
    Negated,
    Number,
    Pool,
    Term,
    Verb,
    calculate,
    pools,
)

MAX_LENGTH = 300
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_EXPECTED_ROLLS = 2_000
MAX_ROLLS = 20_000
"""Rerolls and explosions stop here. The limit on expected rolls keeps it out of honest reach."""
MAX_TOTAL = 10**15


def check(term: Term) -> None:
    every = pools(term)
    if (dice := sum(pool.count for pool in every)) > MAX_DICE:
        raise Refusal(f"That is {dice:,} dice; the limit is {MAX_DICE:,}.")
    for pool in every:
        _check_pool(pool)
    if sum(pool.expected_rolls for pool in every) > MAX_EXPECTED_ROLLS:
        raise Refusal(
            f"With its rerolls and explosions that is over the limit of "
            f"{MAX_EXPECTED_ROLLS:,} rolls."
        )
    _bounds(term)


def _check_pool(pool: Pool) -> None:
    if not 1 <= pool.sides <= MAX_SIDES:
        raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides, not {pool.sides:,}.")
    for operation in pool.operations:
        always_finds_one = operation.verb is Verb.REROLL and operation.by_rank
        if always_finds_one or (operation.repeats and operation.share(pool.sides) == 1):
            exploding = operation.verb is Verb.EXPLODE
            raise Refusal(
                f"{pool} would {'explode' if exploding else 'reroll'} for ever; "
                f"the limit is {MAX_EXPECTED_ROLLS:,} rolls.",
                "Leave a face that stops it." if exploding else "Use ro to reroll only once.",
            )


def _bounds(term: Term) -> tuple[int, int]:
    """A range that holds every total the term can have."""
    match term:
        case Number(value):
            low = high = value
        case Pool():
            low, high = _pool_bounds(term)
        case Negated(inner):
            high, low = (-bound for bound in _bounds(inner))
        case Arithmetic(left, sign, right):
            lefts, rights = _bounds(left), _bounds(right)
            if sign == "/" and rights[0] <= 0 <= rights[1]:
                raise Refusal("That could divide by zero.", "Keep the divisor above or below it.")
            corners = [calculate(a, sign, b) for a in lefts for b in rights]
            low, high = min(corners), max(corners)
        case _:
            low, high = _bounds(term.inner)
    if max(-low, high) > MAX_TOTAL:
        raise Refusal(f"That could come to more than the limit of {MAX_TOTAL:,}.")
    return low, high


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest = most = pool.count
    lowest, highest = 1, pool.sides
    for operation in pool.operations:
        numbers = [selector.number for selector in operation.selectors]
        ranked = [each.number for each in operation.selectors if each.by_rank]
        match operation.verb:
            case Verb.KEEP:
                fewest = min(fewest, max(ranked, default=0))
            case Verb.DROP:
                fewest = max(0, fewest - sum(ranked)) if ranked == numbers else 0
            case Verb.EXPLODE:
                most += MAX_ROLLS
            case Verb.MINIMUM:
                highest = max(highest, *numbers)
            case Verb.MAXIMUM:
                lowest = min(lowest, *numbers)
    return fewest * lowest, most * highest
