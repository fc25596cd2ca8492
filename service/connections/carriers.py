"""The tracking providers that the settings name. docs/carriers.md explains them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated, Protocol, Self

import httpx
from pydantic import AfterValidator, AnyHttpUrl, BaseModel, BeforeValidator, SecretStr, model_validator
from pydantic_settings import NoDecode

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from service.connections.diagnosis import Finding
from service.store.pacing import SqlPacer
from tools.carriers.aftership import AfterShip
from tools.carriers.api import Api, Pacer
from tools.carriers.carrier import Carrier
from tools.carriers.kuaidi100 import Kuaidi100
from tools.carriers.track17 import Track17


class Service(Carrier, Protocol):
    async def check_key(self) -> None:
        """A read-only call that spends no quota, for the doctor."""


# Each provider's adapter, then its settings: the address, and the credentials in the adapter's order.
PROVIDERS: dict[str, tuple[Callable[..., Service], str, list[str]]] = {
    "17track": (Track17, "track17_url", ["track17_api_key"]),
    "aftership": (AfterShip, "aftership_url", ["aftership_api_key"]),
    "kuaidi100": (Kuaidi100, "kuaidi100_url", ["kuaidi100_api_key", "kuaidi100_customer"]),
}
PROVIDER_NAMES = tuple(PROVIDERS)
DIAGNOSIS_SECONDS = 10
ADVICE = {
    "key": "The key was refused. Check {keys}, and any list of allowed IP addresses.",
    "permission": "The key may not read trackings. Give {keys} read and write access to them.",
    "quota": "It has no credit left, or has expired. Top it up.",
    "connection": "It cannot be reached. Check the network, and {url}.",
    "bad_reply": "That is not its answer. Check {url}.",
    "bad_data": "That is not its answer. Check {url}.",
}


def _names(value: object) -> object:
    return value.lower().replace(",", " ").split() if isinstance(value, str) else value


def _known(names: list[str]) -> list[str]:
    if not set(names) <= set(PROVIDERS) or len(set(names)) < len(names):
        raise ValueError(f"list any of {', '.join(PROVIDERS)}, each once")
    return names


def _sendable(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it holds a character that no key has, so copy it again")
    return SecretStr(text)


Key = Annotated[SecretStr, AfterValidator(_sendable)]


class CarrierSettings(BaseModel):
    carriers: Annotated[list[str], NoDecode, BeforeValidator(_names), AfterValidator(_known)] = []
    track17_api_key: Key | None = None
    track17_url: AnyHttpUrl = AnyHttpUrl("https://api.17track.net/track/v2.2")
    aftership_api_key: Key | None = None
    aftership_url: AnyHttpUrl = AnyHttpUrl("https://api.aftership.com/tracking/2026-07")
    kuaidi100_api_key: Key | None = None
    kuaidi100_customer: Key | None = None
    kuaidi100_url: AnyHttpUrl = AnyHttpUrl("https://poll.kuaidi100.com")

    @model_validator(mode="after")
    def _listed_carriers_have_keys(self) -> Self:
        for name in self.carriers:
            if missing := [field for field in PROVIDERS[name][2] if not getattr(self, field)]:
                raise ValueError(f"WAYBILL_CARRIERS lists {name}, so set {_variables(missing)}.")
        return self


@asynccontextmanager
async def connect_carriers(
    settings: CarrierSettings, database: Database, clock: Clock
) -> AsyncIterator[list[Carrier]]:
    """The listed providers, in order. The shop's own events need no connection, and always follow them."""
    if not settings.carriers:
        yield []
        return
    async with httpx.AsyncClient(timeout=None) as client:  # each call has its deadline
        pacer = SqlPacer(database, clock)
        yield [_adapter(name, settings, client, pacer, clock) for name in settings.carriers]


async def diagnose_carriers(settings: CarrierSettings, clock: Clock) -> list[Finding]:
    if not settings.carriers:
        return [("note", "No tracking provider, so only the shop's events are shown. Set WAYBILL_CARRIERS.")]
    async with httpx.AsyncClient(timeout=None) as client:
        return [
            await _diagnose(_adapter(name, settings, client, _AnyTime(), clock)) for name in settings.carriers
        ]


class _AnyTime:
    """The doctor sends one request to each, about no parcel, and must work with no database."""

    async def book(self, key: str, gap: float, longest_wait: float) -> float:
        return 0

    async def hold(self, key: str, seconds: float) -> None:
        pass


def _adapter(
    name: str, settings: CarrierSettings, client: httpx.AsyncClient, pacer: Pacer, clock: Clock
) -> Service:
    adapter, url, keys = PROVIDERS[name]
    api = Api(name, str(getattr(settings, url)), client, pacer, clock)
    return adapter(api, *(getattr(settings, key).get_secret_value() for key in keys))


async def _diagnose(carrier: Service) -> Finding:
    subject = f"Tracking, {carrier.name}"
    try:
        async with Deadline.after(DIAGNOSIS_SECONDS).enforced("tool", "timeout"):
            await carrier.check_key()
    except AgentError as error:
        _, url, keys = PROVIDERS[carrier.name]
        advice = ADVICE.get(error.code, "It is in trouble. Try again in a minute.")
        advice = advice.format(keys=_variables(keys), url=_variables([url]))
        return "FAIL", f"{subject} ({error.code}). {advice}"
    return "ok", f"{subject}: it answers, and did not refuse the key."


def _variables(fields: list[str]) -> str:
    return " and ".join(f"WAYBILL_{field.upper()}" for field in fields)
