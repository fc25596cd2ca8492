"""Fills in the postmortem template's timeline and impact from what was recorded."""

import re
from collections import Counter
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from service.ops.objective import OUTCOMES
from service.ops.recorder import first_fault
from service.ops.sop import FOLDER
from service.store.tables import AuditEntry, Notification, Ticket, TurnRecord

NOTABLE = ("switch", "rollback", "unknown", "stuck", "failed", "takeover", "handled")
LONGEST = 200  # entries from the audit log


def report(session: Session, since: datetime, until: datetime, language: str) -> str:
    """Times are UTC. It holds names and ids, and none of a customer's words."""
    outcomes = Counter[str]()
    faults = Counter[str]()
    conversations = set[str]()
    first: dict[str, tuple[datetime, str]] = {}
    last: dict[str, datetime] = {}
    turns = select(TurnRecord).where(col(TurnRecord.at).between(since, until), TurnRecord.outcome != "")
    for turn in session.exec(turns.order_by(col(TurnRecord.at)).execution_options(yield_per=500)):
        outcomes[turn.outcome] += 1
        if turn.outcome != "served":
            conversations.add(turn.conversation_id)
        if fault := first_fault(turn):
            faults[fault] += 1
            first.setdefault(fault, (turn.at, turn.trace_id))
            last[fault] = turn.at

    events = [(at, f"first `{fault}`, trace {trace_id}") for fault, (at, trace_id) in first.items()]
    events += [(at, f"last `{fault}`") for fault, at in last.items() if faults[fault] > 1]
    alerts = select(Notification).where(
        col(Notification.at).between(since, until), col(Notification.kind).in_(("alert", "recovered"))
    )
    events += [(row.at, f"{row.kind}: {row.detail}") for row in session.exec(alerts)]
    audit = select(AuditEntry).where(
        col(AuditEntry.at).between(since, until), col(AuditEntry.step).in_(NOTABLE)
    )
    events += [
        (row.at, f"{row.actor}: {row.step} {row.detail}".strip())
        for row in session.exec(audit.order_by(col(AuditEntry.id)).limit(LONGEST))
    ]
    events.sort(key=lambda event: event[0])
    tickets = Counter(session.exec(select(Ticket.kind).where(col(Ticket.created_at).between(since, until))))

    known = len(conversations - {""})  # a turn that could not be stored has no conversation
    impact = {
        "turns": outcomes.total(),
        **{f"turns: {each}": outcomes[each] for each in OUTCOMES},
        "conversations affected": f"{known} or more" if "" in conversations else known,
        **{f"turns with `{fault}`": count for fault, count in faults.most_common()},
        **{f"tickets: {kind}": count for kind, count in tickets.most_common()},
    }
    tables = {
        "timeline": [(f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S}", what) for at, what in events],
        "impact": [(name, str(count)) for name, count in impact.items()],
    }
    folder = FOLDER / "zh" if language == "zh" else FOLDER
    template = (folder / "postmortem.md").read_text(encoding="utf-8")

    def filled_in(placeholder: re.Match[str]) -> str:
        return "".join(f"| {left} | {right} |\n" for left, right in tables[placeholder["table"]])

    return re.sub(r"^\| … \| \((?P<table>timeline|impact)\) \|\n", filled_in, template, flags=re.MULTILINE)
