"""Which answer about a parcel is given: a provider's, the last known good one, or the shop's own."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from fallbacks.cache import Known, LastKnownGood
from fallbacks.dependency import Dependency, Terms
from fallbacks.errors import AgentError, FallbackError
from fallbacks.failover import failover
from fallbacks.trace import note
from tools.carriers.api import TooSoon
from tools.carriers.carrier import Carrier, Shipment, Tracking, shop_events
from tools.http import reading

TRACKING = TypeAdapter(Tracking)
IN_FLIGHT = 2.0  # seconds for which another worker's answer is worth waiting


@dataclass(frozen=True)
class Provider:
    carrier: Carrier
    dependency: Dependency


@dataclass(frozen=True)
class Chain:
    providers: Sequence[Provider]
    cache: LastKnownGood
    fresh_seconds: float
    parcel: Shipment

    @property
    def _key(self) -> str:
        return f"tracking:{self.parcel.carrier}:{self.parcel.tracking_number}"

    async def track(self, order_read_at: datetime, asked_at: datetime, terms: Terms) -> Known[Tracking]:
        answers, failure = await self._ask_all(terms)
        answer = answers[-1] if answers and answers[-1].value.events else None
        is_the_newest = answer and answer.as_of >= asked_at  # it was not reused
        kept = None if is_the_newest else await self.cache.kept(terms.caller, self._key, TRACKING)
        if answer:
            if kept and kept.as_of > answer.as_of:  # a backup's cached answer can be older than the kept one
                return replace(kept, stale=bool(failure))
            await self.cache.keep_if_new(terms.caller, self._key, TRACKING, answer)
            return answer

        shop = shop_events(self.parcel)
        if not failure and not kept:
            recognised = [answer for answer in answers if answer.value.recognised]
            if recognised and not shop.events:
                return recognised[0]
            return Known(shop, order_read_at)
        # A provider failed or had scans earlier, so "no scans yet" could be false. Give the newest known.
        known = [kept] if kept else []
        if shop.events:
            known.append(Known(shop, shop.events[-1].at))
        if failure:
            if not known:
                raise failure
            note("degraded", "cache", failure.error_type)
        return replace(max(known, key=lambda each: each.value.events[-1].at), stale=bool(failure))

    async def _ask_all(self, terms: Terms) -> tuple[list[Known[Tracking]], AgentError | None]:
        """The answers up to the first that has scans, and the last failure on the way."""
        answers: list[Known[Tracking]] = []
        failures: list[AgentError] = []

        async def ask(provider: Provider, terms: Terms) -> None:
            try:
                answers.append(await self._ask(provider, terms))
            except AgentError as error:
                failures.append(error)
                raise
            if not answers[-1].value.events:
                raise FallbackError("tool", "no_scans")  # not a failure, but the next may know more

        if self.providers:
            # The providers share one time-out, so that a longer list never means a longer wait.
            deadline = terms.deadline.within(self.providers[0].dependency.timeout)
            with suppress(AgentError):
                await failover(self.providers, ask, replace(terms, deadline=deadline))
        return answers, failures[-1] if failures else None

    async def _ask(self, provider: Provider, terms: Terms) -> Known[Tracking]:
        """A recent answer is reused outside the breaker: it proves nothing about the provider's health."""
        carrier, dependency = provider.carrier, provider.dependency
        # The limit is on the parcel and not on who asks, so the answer is kept for all who own it.
        owner = f"provider:{carrier.name}"
        window = max(carrier.polling_limit, self.fresh_seconds)

        async def recent() -> Known[Tracking] | None:
            return await self.cache.kept(owner, self._key, TRACKING, timedelta(seconds=window))

        async def load() -> Known[Tracking]:
            answer = await carrier.track(self.parcel)
            with reading():
                known = Known(TRACKING.validate_python(answer), dependency.clock.now())
                if known.value.tracking_number != self.parcel.tracking_number:
                    raise ValueError("another parcel")
            if window:  # kept in here, so that a probe's answer is not wasted
                await self.cache.keep(owner, self._key, TRACKING, known)
            return known

        if window and not dependency.is_switched_off and (known := await recent()):
            return known
        may_retry = terms.retries and not carrier.polling_limit
        try:
            return await dependency.call(load, replace(terms, retries=may_retry))
        except TooSoon as error:
            # If another worker has only just asked, its answer is about to reach the cache.
            asked_ago = carrier.polling_limit - error.wait
            if error.code == "polling_limit" and asked_ago < IN_FLIGHT:
                waiting = terms.deadline.within(IN_FLIGHT)
                while waiting.remaining:
                    if known := await recent():
                        return known
                    await asyncio.sleep(min(0.05, waiting.remaining))
            raise
