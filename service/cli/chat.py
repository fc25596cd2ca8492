"""The agent in a terminal. It is a client of the same API as the widget, with no network in between."""

import logging
import re
import secrets
import signal
from collections.abc import Iterator
from typing import Any

import click
import httpx
from pydantic import SecretStr

from service.cli.common import current_clock, current_settings, demo_option, runs
from service.cli.data import has_a_shop
from service.customers.access import sign_identity
from service.demo.demo import Demo
from service.ops.logs import configure_logs
from service.web.app import create_app
from service.wiring import open_waybill

CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a carrier's text must not drive the terminal


@click.command()
@click.option("--customer", metavar="ID", help="Sign in as this customer. In the demo, c1 by default.")
@click.option("--guest", is_flag=True, help="Do not sign in.")
@demo_option
@runs
async def chat(customer: str | None, guest: bool, demo: bool) -> None:
    """Talk to the agent in the terminal. Type /1 to press button 1, and Ctrl-D to leave."""
    configure_logs(logging.ERROR)
    secret = secrets.token_urlsafe(32)
    clock = current_clock()
    settings = current_settings().model_copy(update={"identity_secret": SecretStr(secret)})
    demo = demo or not has_a_shop(settings)
    if guest:
        customer = None
    elif not customer:
        customer = "c1" if demo else None
    async with open_waybill(settings, clock, demo=Demo(settings) if demo else None) as waybill:
        transport = httpx.ASGITransport(create_app(waybill))  # type: ignore[arg-type]
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost/api") as api:
            identity = sign_identity(secret, customer, clock.now()) if customer else None
            started = (await api.post("/conversations", json={"identity": identity})).json()
            api.base_url = api.base_url.join(f"conversations/{started['id']}")
            api.headers["Authorization"] = f"Bearer {started['token']}"
            click.echo(
                f"{waybill.catalog.shop.name}{' (demo)' if demo else ''}. You are {customer or 'a guest'}."
            )
            await _converse(api)


async def _converse(api: httpx.AsyncClient) -> None:
    buttons: list[dict[str, Any]] = []
    while (typed := _read("> ")) is not None:
        if not typed:
            continue
        shortcuts = {f"/{number}": button for number, button in enumerate(buttons, 1)}
        pressed = shortcuts.get(typed)
        if pressed and pressed["intent"] == "verify":
            proof = {"order_id": _read("Order number: "), "contact": _read("Email or phone: ")}
            response = await api.post("/verify", json=proof)
        else:
            message = (
                {"text": pressed["label"], "button": _filled_in(pressed)} if pressed else {"text": typed}
            )
            response = await api.post("/messages", json={"client_id": secrets.token_hex(), **message})
        reply = response.json()
        if response.is_error:
            click.secho(reply["detail"], fg="red")
            continue
        buttons = [button for card in reply["cards"] for button in _buttons(card)]
        lines = [reply["text"], *(f"  {line}" for card in reply["cards"] for line in _draw(card))]
        lines += [f"  /{number} {button['label']}" for number, button in enumerate(buttons, 1)]
        click.echo(CONTROL.sub("", "\n".join(lines)))
        answered_by = " ".join(part for part in (reply["level"], reply["model"]) if part)
        click.secho(f"  ({answered_by})", dim=True)


def _read(prompt: str) -> str | None:
    # While the event loop runs, Ctrl-C only cancels a task, which a blocked read would not notice.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(prompt).strip()
    except (EOFError, KeyboardInterrupt):
        return None
    finally:
        signal.signal(signal.SIGINT, handler)


def _filled_in(button: dict[str, Any]) -> dict[str, Any]:
    typed = {}
    for field in button["form"]:
        answer = _read(f"{field['label']} [{field['value']}]: ")
        typed[field["name"]] = answer or field["value"]
    return button | {"values": button["values"] | typed}


def _buttons(card: dict[str, Any]) -> list[dict[str, Any]]:
    if card["type"] == "verify":
        return [{"label": "Enter the order's details", "intent": "verify"}]
    if card["type"] == "confirm":
        values = {"action_id": card["action_id"]}
        return [
            {"label": each.title(), "intent": each, "values": values, "form": []}
            for each in ("confirm", "decline")
        ]
    suffix = f" ({card['order_id']})" if card["type"] == "order" else ""
    return [button | {"label": button["label"] + suffix} for button in card.get("buttons", [])]


def _draw(card: dict[str, Any]) -> Iterator[str]:
    if card["type"] == "order":
        yield f"#{card['order_id']} · {card['status_text']} · {card['placed_text']} · {card['total']}"
        yield from (f"  {item['quantity']} × {item['name']} {item['detail']}" for item in card["items"])
    elif card["type"] == "tracking":
        yield f"{card['carrier']} {card['tracking_number']} · {card['status_text']}"
        yield from (f"  {scan['at_text']}  {scan['text']}  {scan['location']}" for scan in card["events"])
    elif card["type"] == "article" and card["folded"]:
        yield f"+ {card['title']}"
    elif "lines" in card:
        yield card["title"]
        yield from (f"  {line['label']}: {line['value']}" for line in card["lines"])
