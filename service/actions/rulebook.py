"""Reads the rules files, and reads them again when one changes."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from importlib.resources import files
from pathlib import Path

from prompts.catalog import Catalog
from prompts.files import ConfigError, error_at, read_model, stamps_of
from service.actions.rules import Rule, Rules
from tools.records import Order

DEFAULTS = Path(str(files("tools") / "rules.yaml"))


def load_rules(paths: Sequence[Path], replies: Collection[str]) -> Rules:
    """The defaults, with each file laid over them. A `ConfigError` names the file, the line and the cause."""
    merged = Rules()
    for path in (DEFAULTS, *paths):
        layer = read_model(path, Rules)
        for name, rule in layer.rules.items():
            if name in merged.rules and merged.rules[name].fixed and rule != merged.rules[name]:
                raise error_at(path, ("rules", name), "this rule is fixed, and cannot be replaced")
            if rule.reply not in replies:
                raise error_at(path, ("rules", name, "reply"), "no such key in replies.yaml")
        for field in layer.fields:
            if not _is_a_field(field):
                raise error_at(path, ("fields", field), "expected arguments.NAME, or a field of an order")
        for section in Rules.model_fields:
            getattr(merged, section).update(getattr(layer, section))
    return merged


def _is_a_field(path: str) -> bool:
    root, _, rest = path.partition(".")
    name = rest.partition(".")[0]
    return root == "arguments" or (root == "order" and (name in Order.model_fields or hasattr(Order, name)))


class Rulebook:
    def __init__(
        self, paths: Sequence[Path], catalog: Catalog, on_refused: Callable[[str], Awaitable[None]]
    ) -> None:
        self._paths = paths
        self._catalog = catalog
        self._on_refused = on_refused
        self._registered: dict[str, Rule] = {}
        self._stamp = self._modified()
        self._rules = load_rules(paths, catalog.reply_keys)

    def register(self, name: str, rule: Rule) -> None:
        """Add a rule from Python. It survives every reload."""
        if name in self._rules.rules:
            raise ValueError(f"there is already a rule called {name}")
        self._registered[name] = rule

    async def current(self) -> Rules:
        """A bad file is refused, and the last good rules stay."""
        if (stamp := self._modified()) != self._stamp:
            self._stamp = stamp
            try:
                self._rules = load_rules(self._paths, self._catalog.reply_keys)
            except ConfigError as error:
                await self._on_refused(str(error))
        return self._rules.model_copy(update={"rules": self._rules.rules | self._registered})

    def _modified(self) -> object:
        """With the replies' keys, since a rule may have been refused for one that is now there."""
        stamps = [stamps_of([path.parent], path.name) for path in (DEFAULTS, *self._paths)]
        return stamps, self._catalog.reply_keys
