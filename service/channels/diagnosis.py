"""What `waybill doctor` says of the channels."""

from collections.abc import AsyncIterator

import httpx

from fallbacks.errors import AgentError
from service.channels.setup import pings
from service.connections.diagnosis import Diagnosis
from service.settings import Settings, variables

ADVICE = {
    "mailbox": "Check WAYBILL_IMAP_URL. Gmail, QQ and 163 want an app password, and not the account's.",
    "chatwoot": "Check WAYBILL_CHATWOOT_URL and WAYBILL_CHATWOOT_TOKEN. "
    "A proxy in front of Chatwoot must pass on headers that have an underscore.",
}


async def diagnose_channels(settings: Settings) -> AsyncIterator[Diagnosis]:
    """It sends nothing. The SMTP server is checked with the notifications."""
    async with httpx.AsyncClient(timeout=10) as http:
        servers = pings(settings, http)
        for name, advice in ADVICE.items():
            if name not in servers:
                continue
            try:
                await servers[name]()
                yield "ok", _working(name, settings)
            except AgentError as error:
                why = "the token was refused" if str(error) == "key" else error
                yield "FAIL", f"{name.capitalize()}: {why}. {advice}"
    unset = [name for name in ("mail_from", "public_url") if name not in settings.model_fields_set]
    if settings.imap_url and unset:
        yield "FAIL", f"Customers could not answer a reply, or open its link. Set {variables(unset)}."


def _working(name: str, settings: Settings) -> str:
    if name == "mailbox":
        return "Mailbox: it can be read."
    return f"Chatwoot takes the token. The bot's outgoing URL must be {settings.public_url}/api/chatwoot."
