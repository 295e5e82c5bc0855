"""The short form of `python -m benchmarks faults`, and proof that its audit can fail."""

import pytest

from benchmarks import faults
from benchmarks.crowd import audit
from benchmarks.crowd.ordeal import ACTION, DELIVERY, UPDATE
from tests.crowd.tampering import TAMPERINGS

pytestmark = pytest.mark.slow

SHORT = faults.Plan(
    aims=[UPDATE, ACTION, DELIVERY],
    lives=(0, 1),
    tries=3,
    tables=1,
    moves=20,
    silent=["faction"],
    nations=3,
)


async def test_kills_lose_nothing_and_the_audit_would_say_if_they_did(subtests):
    """One test, since the evidence is too dear to gather twice."""
    evidence = await faults.sit(SHORT, "short")

    assert [str(verdict) for verdict in faults.judge([evidence]) if not verdict.met] == []
    assert set().union(*(kill.interrupted for kill in evidence.kills)) == {*SHORT.aims}

    assert {check for check, _, _ in TAMPERINGS} == {*audit.CHECKS.values()}
    for check, complaint, tamper in TAMPERINGS:
        with subtests.test(tamper.__name__), pytest.MonkeyPatch.context() as patch:
            tamper(evidence, patch)
            assert complaint in "\n".join(check(evidence))
            assert not all(verdict.met for verdict in faults.judge([evidence]))

    # On a slow enough machine a nonce lapses between two lives, so some may have repeated already.
    repeated, channel = audit.posts_repeated(evidence), evidence.outcomes[0].party.channel
    channel.messages[0] = channel.last
    assert audit.posts_repeated(evidence) == repeated + 1
