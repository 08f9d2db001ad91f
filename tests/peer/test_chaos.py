import pytest

from p2p_arena.party.log import Log, Summary, Tail
from p2p_arena.peer.host import role as host
from tools.harness.chaos import run_seed


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 20)) for seed in range(100)]
)
def test_party_keeps_its_guarantees_through_random_faults(seed):
    assert run_seed(seed).faults


def test_seed_reruns_exactly():
    assert run_seed(7) == run_seed(7) != run_seed(8)


def first_violation():
    with pytest.raises(AssertionError, match=r"seed \d+ at") as caught:
        for seed in range(100):
            run_seed(seed)
    return str(caught.value)


def test_checks_catch_an_attach_that_compares_indexes_and_not_terms(monkeypatch):
    honest = Log.tail_for

    def by_index(log, other):
        tail = honest(log, other)
        if not isinstance(tail.after, int):
            return tail
        common = min(log.head, other.spans[-1].last)
        return Tail(common, log.entries(common, log.head))

    monkeypatch.setattr(Log, "tail_for", by_index)
    violation = first_violation()
    assert any(cause in violation for cause in ["its host", "other inputs", "older log"])


def test_checks_catch_a_host_migration_that_ignores_a_newer_log(monkeypatch):
    monkeypatch.setattr(Summary, "is_newer_than", lambda *_: False)
    assert "dropped entries for an older log" in first_violation()


def test_checks_catch_a_host_migration_without_a_majority(monkeypatch):
    monkeypatch.setattr(host, "is_majority", lambda *_: True)
    assert "one fault cost" in first_violation()
