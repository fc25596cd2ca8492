"""Reads the mailbox over IMAP. It is opened read-only, so nothing is ever deleted, moved or marked."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from fallbacks.errors import FallbackError, RetryableError

T = TypeVar("T")

TIMEOUT = 20  # seconds of silence
LARGEST_MAIL = 40_000_000  # bytes, and also of one batch. Of a larger mail only the headers are read
BATCH = 20


@dataclass(frozen=True)
class Top:
    """Where the folder ends. A UID means something only together with the validity."""

    validity: int
    last_uid: int
    newest_at: datetime | None


@dataclass(frozen=True)
class Fetched:
    uid: int
    at: datetime  # when the server got it
    raw: bytes
    is_whole: bool


class Mailbox:
    """Each call has a connection of its own, so there is none to keep alive or to share between threads."""

    def __init__(self, url: str) -> None:
        self._url = urlsplit(url)
        self._user = unquote(self._url.username or "")
        self._folder = unquote(self._url.path.strip("/")) or "INBOX"
        self.name = f"{self._user} at {self._url.hostname}, {self._folder}".lower()

    async def top(self) -> Top:
        return await self._connected(_top)

    async def after(self, validity: int, uid: int) -> tuple[int, list[Fetched]]:
        """The folder's validity, and the next mails. None are fetched if it is no longer `validity`."""

        def fetch(client: IMAPClient, now_valid: int) -> tuple[int, list[Fetched]]:
            return now_valid, _after(client, uid) if now_valid == validity else []

        return await self._connected(fetch)

    async def _connected(self, work: Callable[[IMAPClient, int], T]) -> T:
        try:
            return await asyncio.to_thread(self._in_the_folder, work)
        except LoginError as error:
            raise FallbackError("tool", "key", "the name or password was refused", outage=True) from error
        except (OSError, IMAPClientError, UnicodeError) as error:
            raise RetryableError("tool", "imap", str(error)[:200]) from error

    def _in_the_folder(self, work: Callable[[IMAPClient, int], T]) -> T:
        client = IMAPClient(
            self._url.hostname, self._url.port, ssl=self._url.scheme == "imaps", timeout=TIMEOUT
        )
        client.normalise_times = False
        try:
            client.login(self._user, unquote(self._url.password or ""))
            if client.has_capability("ID"):  # 163.com opens no folder without it
                client.id_({"name": "Waybill"})
            return work(client, client.select_folder(self._folder, readonly=True)[b"UIDVALIDITY"])
        finally:
            with suppress(OSError, IMAPClientError):
                client.logout()


def _top(client: IMAPClient, validity: int) -> Top:
    last_uid = max(client.search(["UID", "*"]), default=0)
    found = client.fetch([last_uid], ["INTERNALDATE"]).get(last_uid) if last_uid else None
    return Top(validity, last_uid, found[b"INTERNALDATE"].astimezone(UTC) if found else None)


def _after(client: IMAPClient, last_uid: int) -> list[Fetched]:
    # `N:*` always includes the newest mail, even if its UID is below N.
    uids = sorted(uid for uid in client.search(["UID", f"{last_uid + 1}:*"]) if uid > last_uid)[:BATCH]
    listed = client.fetch(uids, ["RFC822.SIZE", "INTERNALDATE"])
    mails: list[Fetched] = []
    for uid in uids:
        if uid not in listed:
            continue
        is_whole = listed[uid][b"RFC822.SIZE"] <= LARGEST_MAIL
        part = "" if is_whole else "HEADER"
        if found := client.fetch([uid], [f"BODY.PEEK[{part}]"]).get(uid):  # unless it has just been moved
            raw = found.get(f"BODY[{part}]".encode()) or b""
            mails.append(Fetched(uid, listed[uid][b"INTERNALDATE"].astimezone(UTC), raw, is_whole))
        if sum(len(mail.raw) for mail in mails) > LARGEST_MAIL:
            break
    return mails
