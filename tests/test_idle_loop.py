import asyncio
import time

import pytest


async def test_slow_work_trips_no_time_out_and_a_hang_does():
    async with asyncio.timeout(0.1):
        time.sleep(0.2)  # noqa: ASYNC251
        await asyncio.to_thread(time.sleep, 0.2)
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.1):
            await asyncio.Event().wait()
