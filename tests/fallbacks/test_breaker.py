import pytest

from fallbacks.background import Background
from fallbacks.breaker import EVERYONE, Breaker
from fallbacks.shared_state import SharedState


@pytest.fixture
def breaker(clock):
    return Breaker("model", SharedState(None, clock, Background()), clock)


async def after(breaker, outcomes, callers="abcdef"):
    """An x is a failure, and a t a time-out."""
    for caller, outcome in zip(callers, outcomes, strict=False):
        if outcome == ".":
            await breaker.record_success()
        else:
            await breaker.record_failure(caller, is_grave=outcome == "t")
    return await breaker.open_for()


@pytest.mark.parametrize(
    ("outcomes", "open_for"), [("xxxx", None), ("xxxxx", EVERYONE), (".x.x.x", None), (".x.xx", EVERYONE)]
)
async def test_it_opens_above_half_of_at_least_five_calls(breaker, outcomes, open_for):
    assert await after(breaker, outcomes) == open_for


async def test_failures_older_than_a_minute_do_not_count(breaker, clock):
    await after(breaker, "xxxx")
    clock.advance(seconds=61)
    assert await after(breaker, "xx") is None


@pytest.mark.parametrize(
    ("later", "callers", "open_for"),
    [("t", "b", EVERYONE), ("t", "a", "a"), (".t", "bc", None), ("x", "b", None)],
)
async def test_two_time_outs_in_a_row_open_it_however_far_apart(breaker, clock, later, callers, open_for):
    await after(breaker, "t", "a")
    clock.advance(days=3)
    assert await after(breaker, later, callers) == open_for


async def test_a_failed_probe_starts_the_cool_down_and_the_count_again(breaker, clock):
    async def probe(failed):
        assert [await breaker.may_probe(seconds=5) for _ in range(2)] == [True, False]
        await breaker.record_probe(failed=failed)

    await after(breaker, "xxxxx")
    clock.advance(seconds=21)
    for failed in (False, False, True):
        await probe(failed)
    assert not await breaker.may_probe(seconds=5)
    clock.advance(seconds=21)
    for _ in range(3):
        await probe(False)
    assert await after(breaker, "x") is None


async def test_another_worker_learns_within_half_a_second_that_it_opened_and_at_once_that_it_closed(clock):
    state = SharedState(None, clock, Background())
    one, other = Breaker("model", state, clock), Breaker("model", state, clock)
    assert await other.open_for() is None
    await after(one, "tt")
    clock.advance(seconds=0.5)
    assert await other.open_for() == EVERYONE
    await one.close()
    assert await other.open_for() is None


async def test_a_burst_of_successes_is_reported_together_and_none_is_lost(breaker, monkeypatch):
    amounts, add = [], SharedState.add
    monkeypatch.setattr(
        SharedState, "add", lambda *given, **more: amounts.append(given[2:]) or add(*given, **more)
    )
    assert await after(breaker, "." * 9 + "x" * 9, "abcdef" * 3) is None
    assert [each for each in amounts if each] == [(1,), (8,)]
    assert await after(breaker, "x") == EVERYONE
