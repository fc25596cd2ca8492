"""One turn's time and CPU, beside the peer. The two sides take turns, so they meet the same machine."""

import asyncio
import statistics

from tests.bench.rig import Rig, verdict

WHERE, EQUAL_WORK = "where is my order?", "tell me what those things are made of"


def report(measure, ours, theirs, target):
    print(f"{measure}: {ours * 1000:.1f} ms against {theirs * 1000:.1f} ms")
    print(f"  {ours / theirs:.2f}× (target {target}×, {verdict(ours / theirs <= target)})")


async def medians(sides, turns, text=WHERE):
    times = [
        [await server.turn(await server.conversation(), text, level) for server, level in sides]
        for _ in range(turns)
    ]
    return map(statistics.median, zip(*times, strict=True))


async def where_is_my_order():
    async with Rig() as rig:
        sides = [(await rig.waybill("wait-500"), "primary"), (await rig.peer("wait-500"), "primary")]
        report("Where is my order, against the peer", *await medians(sides, 15), 0.35)
        own_words = await medians(sides, 15, f"{WHERE} In your own words.")
        report("The same in own words, checked", *own_words, 0.7)


async def cpu_for_equal_work():
    """Two model calls and one tool. Each conversation has five turns, so history counts too."""

    async def cpu_a_turn(server):
        conversations = [await server.conversation() for _ in range(20)]
        before = server.cpu_seconds()
        for conversation in conversations * 5:
            await server.turn(conversation, EQUAL_WORK)
        return (server.cpu_seconds() - before) / 100

    async with Rig() as rig:
        servers = [await rig.waybill("wait-0"), await rig.peer("wait-0")]
        _warm_up, *rounds = [[await cpu_a_turn(server) for server in servers] for _ in range(6)]
        report(
            "Server CPU for equal work, against the peer",
            *map(statistics.median, zip(*rounds, strict=True)),
            0.55,
        )


async def hung_primary():
    """From a closed breaker, so the first slow turns and the probes are among the hundred."""
    async with Rig() as rig:
        sides = [
            (await rig.waybill("hang", "wait-200", model_timeout=3), "backup"),
            (await rig.waybill("wait-200"), "primary"),
        ]
        report("A hung primary, against a healthy one", *await medians(sides, 100), 1.1)


if __name__ == "__main__":
    for benchmark in (where_is_my_order, cpu_for_equal_work, hung_primary):
        asyncio.run(benchmark())
