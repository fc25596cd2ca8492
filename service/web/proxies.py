"""Notices a proxy that is not in `WAYBILL_TRUSTED_PROXIES`. Behind one, all guests share one address."""

from dataclasses import dataclass

from fallbacks.shared_state import SharedState
from service.web.requests import AnyRequest

KEY, REMEMBERED_FOR = "unlisted_proxy", 3600  # seconds
FORWARDING_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP")


@dataclass(frozen=True)
class Proxies:
    state: SharedState

    async def notice(self, request: AnyRequest) -> None:
        """Behind a trusted proxy, the client's address has already been taken from X-Forwarded-For."""
        is_forwarded = any(name in request.headers for name in FORWARDING_HEADERS)
        passed_on = ",".join(request.headers.getall("X-Forwarded-For", []))
        if is_forwarded and request.client and request.client.host not in passed_on:
            await self.state.set(KEY, request.client.host, seconds=REMEMBERED_FOR)

    async def unlisted(self) -> str | None:
        (address,) = await self.state.get(KEY)
        return address
