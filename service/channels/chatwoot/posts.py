"""Posts each message once. Chatwoot has no key for that, so a post has a mark that its echo shows."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.channels.chatwoot.client import Chatwoot
from service.store import conversations
from service.store.threads import Arrival, Post, Thread

REMEMBERED = 50


@dataclass(frozen=True)
class Poster:
    chatwoot: Chatwoot
    database: Database
    clock: Clock

    async def reply(self, thread: Thread, seq: int, text: str, buttons: Mapping[str, str]) -> None:
        await self._post(thread, f"{thread.conversation_id}.{seq}", seq, text, buttons)

    async def note(self, thread: Thread, reference: str, text: str) -> None:
        await self._post(thread, reference, 0, text, {})

    async def _post(self, thread: Thread, mark: str, seq: int, text: str, buttons: Mapping[str, str]) -> None:
        def begin(session: Session) -> bool:
            stored = locked(session, thread)
            if any(each.mark == mark and each.id for each in stored.posts):
                return False
            others = [each for each in stored.posts if each.mark != mark]
            post = Post(mark=mark, seq=seq, at=self.clock.now(), has_buttons=bool(buttons))
            stored.posts = [*others, post][-REMEMBERED:]
            return True

        if await self.database.write(begin):
            posted = await self.chatwoot.post(thread.key, mark, text, buttons, private=not seq)
            await self.database.write(lambda session: note_posted(locked(session, thread), {mark: posted}))


def locked(session: Session, thread: Thread) -> Thread:
    conversations.lock(session, thread.conversation_id)
    return session.get_one(Thread, thread.conversation_id)


def note_posted(thread: Thread, ids: Mapping[str, int]) -> None:
    thread.posts = [each.model_copy(update={"id": each.id or ids.get(each.mark)}) for each in thread.posts]


def posted_through(thread: Thread) -> int:
    return max((each.seq for each in thread.posts if each.id and not each.by_staff), default=0)


def reply_seen(thread: Thread, arrival: Arrival) -> int:
    """The one that it quotes, or else the last before it. So an old or early "yes" confirms no newer card."""
    posted = [each for each in thread.posts if each.id]
    if arrival.replies_to is not None:
        return next((each.seq for each in posted if each.id == arrival.replies_to), 0)
    return max((each.seq for each in posted if each.at <= arrival.at), default=0)
