import asyncio

import pytest

from tests.chaos.run import FAULTS, PROMISES, run


@pytest.mark.slow
async def test_nothing_is_lost_or_done_twice_while_everything_breaks(tmp_path):
    async with asyncio.timeout(300):
        figures = await run(tmp_path, actions=100, seed=1, fault_every=20)
    assert {name: figures[name] for name in PROMISES} == dict.fromkeys(PROMISES, 0)
    assert (figures["confirmed"], set(figures["faults"])) == (100, set(FAULTS))
    assert all(figures["troubles"].values()) and set(figures["tools"].values()) == {25}
    # Only a crash may leave an unsent change in doubt. The shop's own errors alone would leave about ten.
    assert figures["unsent_without_proof"] <= 3
