import json
import re
import subprocess

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from service.ops import prometheus
from service.ops.alerts import alerts
from service.ops.sop import FOLDER
from service.settings import OpsSettings
from tests.programs import require
from tests.vendors import Say, Vendor

ALERTS = alerts(OpsSettings())
DASHBOARD = FOLDER / "monitoring/dashboard.json"


async def scrape(site):
    return (
        (await site.http.get("/metrics", headers={"Authorization": "Bearer s3cret"})).raise_for_status().text
    )


def samples(text):
    families = text_string_to_metric_families(text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def promtool(*arguments, **options):
    done = subprocess.run([require("promtool"), *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


async def test_metrics_are_closed_without_the_token(launch):
    unset, guarded = await launch(), await launch(metrics_token="s3cret")
    for site, header in ((unset, "Bearer"), (unset, "Bearer None"), (guarded, ""), (guarded, "Bearer wrong")):
        assert (await site.http.get("/metrics", headers={"Authorization": header})).status_code == 401


async def test_every_worker_reports_the_whole_shop(launch):
    options = {"metrics_token": "s3cret", "primary_input_price": 2, "rollback_rate_limit": 0.2}
    workers = [await launch(primary=Vendor(Say("[[L1]]", tokens=500_000)), **options) for _ in range(2)]
    for worker in workers:
        await worker.ask("Where is order 1002?")
        await worker.wait()
    text = await scrape(workers[0])
    assert text == await scrape(workers[1])
    assert {
        ("waybill_turns_total", "served"): 2,
        ("waybill_failed_turns_total",): 0,
        ("waybill_tool_calls_total", "track_order"): 2,
        ("waybill_input_tokens_total", "primary"): 1_000_000,
        ("waybill_cost_total",): 2,
        ("waybill_turn_seconds_count",): 2,
        ("waybill_alert_limit", "rollbacks"): 0.2,
    }.items() <= samples(text).items()

    used = re.findall(r"waybill_\w+", prometheus.rules() + DASHBOARD.read_text())
    assert set(used) - {key[0] for key in samples(text)} == {"waybill_url"}  # which is a label
    promtool("check", "metrics", input=text)


def test_the_shipped_rules_are_the_generated_ones():
    assert prometheus.FILE.read_text() == prometheus.rules(), "run `python -m service.ops.prometheus`"


def test_the_dashboards_queries_parse(tmp_path):
    panels = json.loads(DASHBOARD.read_text().replace("$__rate_interval", "1m"))["panels"]
    rules = [{"record": "panel", "expr": target["expr"]} for panel in panels for target in panel["targets"]]
    (tmp_path / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "all", "rules": rules}]}))
    promtool("check", "rules", "--lint=none", tmp_path / "rules.yml")


def series_at(alert, value):
    """What a worker reports when the signal stands at `value`, in sixty samples to a window."""
    if alert.kind == "tickets":
        return {f'waybill_open_tickets{{kind="{alert.counter}"': f"{value}x120"}
    label = f'{alert.each}="it"' if alert.each else 'job="waybill"'
    counter, per = (f"waybill_{name}_total{{{label}" for name in (alert.counter, alert.per))
    if alert.kind == "growth":
        return {counter: f"0+1x59 60+{1 + value}x60"}
    return (
        {counter: f"0+{value * 100}x120", per: "0+100x120"} if alert.per else {counter: f"0+{value / 60}x120"}
    )


def case(alert, series, *, fires):
    step = max(1, int(alert.window.total_seconds()) // 60)
    series = series | {f'waybill_alert_limit{{alert="{alert.name}"': f"{alert.limit}x120"}
    expected = {
        "exp_labels": {"severity": alert.severity} | ({alert.each: "it"} if alert.each else {}),
        "exp_annotations": {"runbook_url": f"https://help.test/console/sop/runbooks/{alert.name}"},
    }
    return {
        "interval": f"{step}s",
        "external_labels": {"waybill_url": "https://help.test"},
        "input_series": [
            {"series": f'{name},instance="{worker}"}}', "values": values}
            for name, values in series.items()
            for worker in "ab"
        ],
        "alert_rule_test": [
            {
                "eval_time": f"{120 * step}s",
                "alertname": prometheus.title(alert.name),
                "exp_alerts": [expected] if fires else [],
            }
        ],
    }


@pytest.mark.parametrize("alert", ALERTS, ids=lambda alert: alert.name)
def test_a_prometheus_rule_fires_just_above_its_limit(alert, tmp_path):
    cases = [
        case(alert, series_at(alert, alert.limit * 1.1 or 1), fires=True),
        case(alert, series_at(alert, alert.limit * 0.9), fires=False),
    ]
    if alert.kind == "share":  # a quiet night: one in the window, and that one bad
        once = dict.fromkeys(series_at(alert, 1), "0x100 1x19")
        cases.append(case(alert, once, fires=False))
    every = f"{2 * int(alert.window.total_seconds()) or 120}s"
    suite = {"rule_files": [str(prometheus.FILE)], "evaluation_interval": every, "tests": cases}
    (tmp_path / "test.yml").write_text(yaml.safe_dump(suite))
    promtool("test", "rules", tmp_path / "test.yml")


def test_prometheus_notices_when_no_worker_can_be_scraped(tmp_path):
    url = "/console/sop/runbooks/database-down"
    firing = [{"exp_labels": {"severity": "page"}, "exp_annotations": {"runbook_url": url}}]
    workers = {"a": "0x10", "b": "1x4 0x5"}
    only = {
        "interval": "1m",
        "input_series": [
            {"series": f'up{{job="waybill",instance="{k}"}}', "values": v} for k, v in workers.items()
        ],
        "alert_rule_test": [
            {"eval_time": at, "alertname": "WaybillDatabaseDown", "exp_alerts": expected}
            for at, expected in (("4m", []), ("7m", firing))
        ],
    }
    (tmp_path / "test.yml").write_text(
        yaml.safe_dump({"rule_files": [str(prometheus.FILE)], "tests": [only]})
    )
    promtool("test", "rules", tmp_path / "test.yml")
