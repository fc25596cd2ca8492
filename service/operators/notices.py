"""What the team reads in a notification: how pressing it is, its name, a sentence, and a link."""

from service.operators.notifiers import Notice, Severity
from service.operators.wording import Wording
from service.store.tables import Action, Notification, Ticket

ABOUT_AN_ALERT = ("alert", "recovered")
NOTHING_TO_DO = ("recovered", "rejected", "test")
STOPPED_BY_A_RULE = ("approval", "escalated", "refused", "rejected")


def notice_of(
    row: Notification, ticket: Ticket | None, action: Action | None, words: Wording, console: str
) -> Notice:
    severity = _severity(row, ticket)
    names = (name_of(row, words), words.title(action) if action else "", row.reference)
    subject = words(
        "notice.subject",
        shop=words.say.shop.name,
        severity=words(f"notice.{severity}"),
        name=" · ".join(filter(None, names)),
    )
    sentences = [
        words.why_it_stopped(action) if action and row.kind in STOPPED_BY_A_RULE else "",
        words(f"alert.{row.about.split()[0]}.means") if row.kind == "alert" and row.about else "",
        words(f"decide.{row.kind}"),
    ]
    body = "\n".join(filter(None, (*sentences, row.detail)))
    path = row.path or (f"/items/{row.reference}" if row.reference else "")
    return Notice(row.kind, subject, body, console + path, severity)


def name_of(row: Notification, words: Wording) -> str:
    if row.kind not in ABOUT_AN_ALERT or not row.about:
        return words(f"kind.{row.kind}")
    name = alert_name(row.about, words)
    return words("notice.recovered", name=name) if row.kind == "recovered" else name


def alert_name(subject: str, words: Wording) -> str:
    name, _, label = subject.partition(" ")
    return words(f"alert.{name}") + (f" ({label})" if label else "")


def _severity(row: Notification, ticket: Ticket | None) -> Severity:
    if row.kind == "alert":
        return "page" if row.detail.startswith("[page]") else "warning"
    if row.kind in NOTHING_TO_DO:
        return "info"
    return "urgent" if ticket and ticket.urgent else "to_do"
