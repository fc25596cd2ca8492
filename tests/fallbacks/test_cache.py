from pydantic import TypeAdapter

from fallbacks.cache import LastKnownGood
from fallbacks.errors import RetryableError

TEXT = TypeAdapter(str)


class Store:
    def __init__(self):
        self.written, self.is_down = [], False

    async def put(self, _owner, _key, value, _at):
        if self.is_down:
            raise RetryableError("tool", "database_down")
        self.written.append(value.strip('"'))


async def test_an_answer_is_written_when_it_changes_or_a_minute_has_passed(clock):
    cache = LastKnownGood(store := Store(), clock)

    async def fetch(answer, owner="ada"):
        async def load():
            return answer

        await cache.fetch(owner, "orders", TEXT, load)

    for answer in ("paid", "paid", "shipped", "paid"):
        await fetch(answer)
    await fetch("paid", "bob")
    assert store.written == ["paid", "shipped", "paid", "paid"]

    clock.advance(minutes=1)
    store.is_down, store.written = True, []
    await fetch("paid")
    store.is_down = False
    await fetch("paid"), await fetch("paid")
    assert store.written == ["paid"]
