"""Writes the alerts as Prometheus rules: `python -m service.ops.prometheus`, after a change to them."""

from typing import Any

import yaml

from service.ops.alerts import Alert, alerts
from service.ops.sop import FOLDER
from service.settings import OpsSettings

FILE = FOLDER / "monitoring/rules.yml"
HEADER = """\
# Written by `python -m service.ops.prometheus` from service/ops/alerts.py.
# Thresholds are read from `waybill_alert_limit`, so they follow Waybill's settings.
# Every worker reports the whole shop's counts: hence `max`, never `sum`, across instances.
"""


def rules() -> str:
    down = _rule("database-down", "page", 'max(up{job="waybill"}) == 0 or absent(up{job="waybill"})')
    listed = [_rule(each.name, each.severity, _expression(each)) for each in alerts(OpsSettings())]
    groups = [{"name": "waybill", "rules": [*listed, down | {"for": "1m"}]}]
    return HEADER + yaml.safe_dump({"groups": groups}, sort_keys=False, width=110)


def title(name: str) -> str:
    return "Waybill" + name.title().replace("-", "")


def _rule(name: str, severity: str, expression: str) -> dict[str, Any]:
    return {
        "alert": title(name),
        "expr": expression,
        "labels": {"severity": severity},
        "annotations": {"runbook_url": f"{{{{ $externalLabels.waybill_url }}}}/console/sop/runbooks/{name}"},
    }


def _expression(alert: Alert) -> str:
    def counted(name: str, offset: str = "") -> str:
        rise = f"increase(waybill_{name}_total[{alert.period}]{offset})"
        return f"max by ({alert.each}) ({rise})" if alert.each else f"max(sum by (instance) ({rise}))"

    amount = counted(alert.counter)
    if alert.kind == "tickets":
        value = f'max(waybill_open_tickets{{kind="{alert.counter}"}})'
    elif alert.kind == "growth":
        previous = counted(alert.counter, f" offset {alert.period}")
        value = f"{amount} / ({previous} > 0) - 1"
    elif alert.per:
        value = f"{amount} / clamp_min({counted(alert.per)}, 1)"
    else:
        value = amount
    above = f'{value} > scalar(max(waybill_alert_limit{{alert="{alert.name}"}}))'
    return f"{above} and {amount} >= {alert.least}" if alert.least else above


if __name__ == "__main__":
    FILE.write_text(rules(), encoding="utf-8")
