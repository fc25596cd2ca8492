from collections.abc import Callable
from datetime import datetime, timedelta

import click

from service.cli.common import current_clock, demo_option, runs
from service.cli.data import existing_database
from service.cli.times import moment
from service.ops.postmortem import report
from service.ops.recorder import first_fault
from service.ops.times import shown
from service.store import traces
from service.store.tables import TurnRecord

LISTED, BAR = 15, 20


def _tokens(turn: TurnRecord) -> int:
    return sum(span.input_tokens + span.output_tokens for span in turn.spans)


WORST: dict[str, Callable[[TurnRecord], float]] = {
    "faults": lambda turn: turn.outcome != "served" or bool(first_fault(turn)),
    "time": lambda turn: turn.duration_ms,
    "tokens": _tokens,
}


@click.command()
@click.argument("trace_id", required=False)
@click.option("--by", type=click.Choice(WORST), default="faults", show_default=True, help="What to list by.")
@click.option("--report", "as_report", is_flag=True, help="Print a postmortem, with its timeline and impact.")
@click.option("--since", callback=moment, metavar="WHEN", help="2h, or 2026-03-18T14:00.  [default: 1d]")
@click.option("--until", callback=moment, metavar="WHEN")
@click.option("--language", type=click.Choice(["en", "zh"]), default="en", help="The postmortem's.")
@demo_option
@runs
async def trace(
    trace_id: str | None,
    by: str,
    as_report: bool,
    since: datetime | None,
    until: datetime | None,
    language: str,
    demo: bool,
) -> None:
    """Print a turn's timeline. Without an id, list the worst of the latest turns."""
    end = until or current_clock().now()
    start = since or end - timedelta(days=1)
    if start > end:
        raise click.UsageError("--since is after --until.")
    async with existing_database(demo) as database:
        if as_report:
            click.echo(await database.read(report, start, end, language), nl=False)
        elif trace_id:
            if not (records := await database.read(traces.find, trace_id)):
                raise click.ClickException(f"There is no trace {trace_id}. A turn has one once it has ended.")
            click.echo("\n\n".join(map(_timeline, records)))
        else:
            turns = await database.read(traces.latest_turns, start, end, traces.LOOKED_AT)
            worst = sorted(filter(WORST[by], turns), key=WORST[by], reverse=True)[:LISTED]
            click.echo("\n".join(map(_heading, worst)) or f"Nothing to list among {len(turns)} turns.")


def _heading(turn: TurnRecord) -> str:
    figures = f"{turn.level:12} {turn.duration_ms:6} ms {_tokens(turn):6} tokens"
    return f"{shown(turn.at)}  trace {turn.trace_id}  {figures}  {first_fault(turn) or ''}".rstrip()


def _timeline(turn: TurnRecord) -> str:
    whole = max([1, *(span.start_ms + span.duration_ms for span in turn.spans)])
    lines = [_heading(turn), f"conversation {turn.conversation_id or 'unknown'}"]
    for span in turn.spans:
        gap = min(BAR - 1, BAR * span.start_ms // whole)
        bar = " " * gap + "#" * max(1, BAR * span.duration_ms // whole)
        words = (span.event_type, span.name, span.model_name, span.error_type)
        lines.append(
            f"{span.start_ms:6} {span.duration_ms:+6} ms |{bar:{BAR}}| {' '.join(filter(None, words))}"
        )
    return "\n".join(lines)
