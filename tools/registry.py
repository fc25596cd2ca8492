"""Every tool. A new one is a module with a `TOOLS` list, and one line here."""

from importlib import import_module

from tools.tool import Tool
from tools.writes import WriteTool

MODULES = [
    "tools.reads.orders",
    "tools.reads.tracking",
    "tools.reads.support",
    "tools.reads.account",
    "tools.reads.products",
    "tools.reads.problems",
    "tools.changes.money",
    "tools.changes.addresses",
    "tools.changes.items",
    "tools.changes.returns",
    "tools.changes.remedies",
]
TOOLS: list[Tool | WriteTool] = [tool for module in MODULES for tool in import_module(module).TOOLS]
