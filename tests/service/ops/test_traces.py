import json

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from service.store import traces
from service.store.tables import Ticket, TurnRecord
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import Site, listening
from tests.vendors import Fail, Vendor


async def test_an_approval_joins_the_trace_of_the_turn_that_proposed_it(site):
    chat = await site.chat()
    proposal = await chat.press("request_refund", "1003", amount="20", reason="scuffed")
    await chat.confirm(proposal)
    (ticket,) = await site.rows(Ticket)
    await site.waybill.queue.decide(ticket.reference, "continue", "ann")
    await site.wait()
    turn, later = await site.waybill.database.read(lambda session: traces.find(session, proposal.trace_id))
    assert (turn.level, later.level, later.conversation_id) == ("self_service", "background", chat.id)
    assert [span.name for span in later.spans if span.event_type in ("action", "write")] == [
        "request_refund checking",
        "request_refund executing",
        "request_refund",
        "request_refund done",
    ]


async def test_spans_export_under_genai_names_and_nothing_private_is_in_any_signal(tmp_path, clock, logs):
    received, headers = [], {}

    async def collector(scope, receive, send):
        body, part = b"", {"more_body": True}
        while part.get("more_body"):
            body += (part := await receive())["body"]
        received.append(ExportTraceServiceRequest.FromString(body))
        headers.update(scope["headers"], path=scope["path"])
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})

    async with listening(collector) as url:
        site = await Site(
            tmp_path,
            clock,
            primary=Vendor(Fail(500, "sk-private is overloaded"), "[[L1]]"),
            primary_api_key="sk-private",
            metrics_token="m",
            otlp_endpoint=url,
            otlp_authorization="Basic abc",
        ).start()
        chat = await site.chat()
        reply = await chat.say("Where is order 1002? Ring +1 202 555 0199")
        await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
        await site.wait()
        stored = [turn.spans for turn in await site.rows(TurnRecord)]
        metrics = await site.http.get("/metrics", headers={"Authorization": "Bearer m"})
        await site.stop()

    spans = [span for request in received for span in request.resource_spans[0].scope_spans[0].spans]
    failed, answered = (span for span in spans if span.name == "chat scripted")
    assert (headers["path"], headers[b"authorization"]) == ("/v1/traces", b"Basic abc")
    assert (answered.trace_id.hex(), failed.status.code, answered.status.code) == (reply.trace_id, 2, 0)
    assert {each.key: each.value.string_value or each.value.int_value for each in answered.attributes} == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "scripted",
        "gen_ai.usage.input_tokens": 100,
        "gen_ai.usage.output_tokens": 0,
    }
    assert {"invoke_agent waybill", "execute_tool track_order", "retry primary"} <= {s.name for s in spans}
    assert all(
        {"trace_id", "event_type", "model_name", "duration_ms", "error_type"} <= set(line) for line in logs
    )
    everything = json.dumps([logs, stored, metrics.text, str(received)], default=str)
    private = ("sk-private", "555 0199", "Birch", "Alder", "Where is", chat.headers["Authorization"][7:])
    assert [each for each in private if each in everything] == []


async def test_the_report_fills_in_the_timeline_and_the_impact(site, command):
    await site.ask("Where is order 2001?", "c2")
    await site.wait(minutes=10)
    await site.faults(shop="error")
    first = await site.ask("Where is order 1002?")
    await site.wait(minutes=1)
    await site.switch("writes", "", "off")
    report = await command(site, "trace --report --since 2026-03-18T23:05+08:00 --until 2026-03-18T16:00")
    assert {
        f"| 2026-03-18 15:10:00 | first `tool.server_error`, trace {first.trace_id} |",
        "| 2026-03-18 15:11:00 | test: switch writes off |",
        "| turns | 1 |",
        "| turns: ticketed | 1 |",
        "| tickets: outage_question | 1 |",
    } <= set(report.splitlines())
    assert "| turns | 2 |" in await command(site, "trace --report --language zh")


async def test_commands_explain_bad_input(site, command):
    assert "no trace abc" in await command(site, "trace abc", 1)
    assert "how long ago" in await command(site, "trace --since yesterday", 2)
    assert "no action abc" in await command(site, "action show abc", 1)
    assert "no ticket T-1" in await command(site, "queue decide T-1 abort", 1)
    assert "both --tool and --since" in await command(site, "action rollback --tool change_address --yes", 2)
