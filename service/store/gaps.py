"""The questions that found nothing, or whose reply got a thumbs down.

They are read from the conversations themselves, so erasing one erases its questions here too.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Subquery
from sqlmodel import Session, and_, col, select

from service.store.tables import FOUND_NOTHING, Message, Rating
from tools.names import words

MOST_READ = 5000  # the latest of each kind


@dataclass
class Gap:
    """One question, in all its wordings that have the same words."""

    latest: Message
    times: int = 0
    found_nothing: int = 0
    thumbs_down: int = 0


def most_frequent(session: Session, since: datetime, limit: int) -> list[Gap]:
    missed = select(Message.conversation_id, Message.seq).where(FOUND_NOTHING, Message.at >= since)
    disliked = select(Rating.conversation_id, Rating.seq).where(~col(Rating.helpful), Rating.at >= since)

    def asked_before(replies: Subquery) -> list[Message]:
        answers_it = and_(
            Message.conversation_id == replies.c.conversation_id, Message.answered_by == replies.c.seq
        )
        query = select(Message).join(replies, answers_it).order_by(col(Message.at).desc()).limit(MOST_READ)
        return [each for each in session.exec(query) if not each.button]

    nothing, down = ({_key(m): m for m in asked_before(each.subquery())} for each in (missed, disliked))
    gaps: dict[frozenset[str], Gap] = {}
    for key, message in sorted((nothing | down).items(), key=lambda each: each[1].at, reverse=True):
        gap = gaps.setdefault(frozenset(words(message.text[:500]) or [message.text]), Gap(message))
        gap.times += 1
        gap.found_nothing += key in nothing
        gap.thumbs_down += key in down
    return sorted(gaps.values(), key=lambda gap: -gap.times)[:limit]


def _key(message: Message) -> tuple[str, int]:
    return message.conversation_id, message.seq
