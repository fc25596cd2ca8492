"""A team's own adapter: `WAYBILL_SHOP=package.module:Name`."""

import inspect
import pkgutil
import sys
from pathlib import Path

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from prompts.files import ConfigError
from service.connections.diagnosis import DIAGNOSIS_SECONDS, Diagnosis
from tools.order_numbers import normalize
from tools.records import Order
from tools.registry import TOOLS
from tools.shops.shop import Shop, has_own
from tools.viewer import Viewer
from tools.writes import RESTORE, WriteTool

METHODS = [name for name, _ in inspect.getmembers(Shop, inspect.iscoroutinefunction)]
RETURNS = ("return_items", "exchange_items")
# A tool, the tools that need it, and what happens without it.
COMPANIONS = [
    ("receive_return", RETURNS, "your team refunds each return by hand"),
    ("close_return", RETURNS, "a return that never comes must be closed in your own system"),
    ("refund_items", ("request_refund",), "a reported problem has no refund ready"),
]
NOBODY = "waybill-doctor"  # no customer and no order has this id


def load_shop(name: str) -> Shop:
    """The class takes no arguments. Its module is installed, or in the folder where Waybill is started."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        adapter = pkgutil.resolve_name(name)
        # Whatever a plain class leaves out comes from `Shop`.
        shop: Shop = adapter() if issubclass(adapter, Shop) else type(adapter.__name__, (adapter, Shop), {})()
    except Exception as error:
        raise ConfigError(f"WAYBILL_SHOP={name} could not be loaded: {_named(error)}") from error
    needed = ["orders", "order", *(["apply"] if shop.tools else [])]
    if missing := [method for method in needed if not has_own(shop, method)]:
        raise ConfigError(f"WAYBILL_SHOP={name} lacks `{'`, `'.join(missing)}`. See docs/forking.md.")
    if blocking := [method for method in METHODS if not inspect.iscoroutinefunction(getattr(shop, method))]:
        raise ConfigError(f"WAYBILL_SHOP={name}: write `{'`, `'.join(blocking)}` with `async def`.")
    return shop


async def diagnose_own_shop(shop: Shop) -> list[Diagnosis]:
    """It only reads."""
    name, wrong = type(shop).__name__, await _wrong_read(shop)
    found: list[Diagnosis] = [("FAIL", wrong) if wrong else ("ok", "Orders can be read.")]
    write_tools = {RESTORE, *(tool.name for tool in TOOLS if isinstance(tool, WriteTool))}
    if unknown := sorted(set(shop.tools) - write_tools):
        found.append(("FAIL", f"`tools` has names that are no write tool: {', '.join(unknown)}."))
    else:
        found.append(
            ("ok", f"It can make: {', '.join(shop.tools) or 'no changes'}. The rest go to a person.")
        )
    for tool, with_any_of, lacking in COMPANIONS:
        if tool not in shop.tools and set(with_any_of) & set(shop.tools):
            found.append(("note", f"Without {tool} in `tools`, {lacking}."))
    if {"exchange_items", "change_items"} & set(shop.tools) and not has_own(shop, "product"):
        found.append(("FAIL", "Swapping an item needs `product`."))
    if shop.tools and not has_own(shop, "outcome"):
        found.append(("note", "Without `outcome`, a person must settle each write whose answer is lost."))
    if not has_own(shop, "latest"):
        found.append(("note", "Without `latest`, no real order was read."))
    return [(verdict, f"{name}: {text}") for verdict, text in found]


async def _wrong_read(shop: Shop) -> str:
    step = "order"
    try:
        async with Deadline.after(DIAGNOSIS_SECONDS).enforced("tool", "timeout"):
            if await shop.order(NOBODY) is not None:
                return "`order` must return None for a number that no order has."
            step = "orders"
            for nobody in (Viewer(customer_id=NOBODY), Viewer(verified_email=f"{NOBODY}@example.invalid")):
                if await shop.orders(nobody, None, None, 1) != []:
                    return "`orders` must return an empty list for a customer who has none."
            step = "latest"
            if (latest := await shop.latest()) and not isinstance(latest, Order):
                return "`latest` must return an Order."
            step = "order"
            if latest and latest.id != normalize(latest.id):
                return f"An order's id must be in capitals, with no # before it: {normalize(latest.id)}."
            if latest and not isinstance(await shop.order(latest.id), Order):
                return f"`order` gave no Order for {latest.id}, which `latest` gave."
    except Exception as error:  # noqa: BLE001 - an adapter can raise anything
        return f"`{step}` failed: {_named(error)}"
    return ""


def _named(error: Exception) -> str:
    return f"{error.code if isinstance(error, AgentError) else type(error).__name__}: {error}"
