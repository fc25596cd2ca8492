"""Named accounts for the console, and their sessions."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlmodel import Session, col, delete, select, update

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.memory_hungry import one_at_a_time
from service.customers.access import digest
from service.store import audit, notifications, rows
from service.store.tables import Conversation, Operator, SignIn, Ticket

Role = Literal["viewer", "operator", "admin"]
ROLES: tuple[Role, ...] = ("viewer", "operator", "admin")  # each may do all that those before it may
SESSION_LIFETIME = timedelta(hours=12)
SHORTEST_PASSWORD = 10


@dataclass(frozen=True)
class Person:
    name: str
    role: str
    csrf: str

    def may(self, role: Role) -> bool:
        return self.role in ROLES[ROLES.index(role) :]


class Accounts:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._hasher = PasswordHasher()

    async def set(self, name: str, role: Role | None, password: str | None, actor: str) -> str:
        """Add an account, or change one and sign it out. Without a password, only a link signs it in.

        Without a role, it keeps the one that it has. Returns its role.
        """
        hashed = await one_at_a_time(self._hasher.hash, password) if password else ""

        def store(session: Session) -> str:
            earlier = session.get(Operator, name)
            new_role = role or (earlier.role if earlier else "operator")
            session.exec(delete(SignIn).where(col(SignIn.operator) == name))
            session.merge(Operator(name=name, role=new_role, password_hash=hashed))
            audit.add(session, self._clock.now(), actor, "account", f"{name} is {new_role}")
            if new_role == "viewer":
                self._let_go_of_work(session, name)
            return new_role

        return await self._database.write(store)

    async def remove(self, name: str, actor: str) -> bool:
        def remove(session: Session) -> bool:
            session.exec(delete(SignIn).where(col(SignIn.operator) == name))
            if removed := session.exec(delete(Operator).where(col(Operator.name) == name)).rowcount:
                audit.add(session, self._clock.now(), actor, "account", f"{name} removed")
                self._let_go_of_work(session, name)
            return bool(removed)

        return await self._database.write(remove)

    async def all(self) -> list[Operator]:
        return await self._database.read(
            lambda session: list(session.exec(select(Operator).order_by(Operator.name)))
        )

    async def sign_in(self, name: str, password: str) -> str | None:
        """A session's token. An unknown name takes as long as a wrong password."""
        operator = await self._database.read(rows.get, Operator, name)
        if not operator or not operator.password_hash:
            await one_at_a_time(self._hasher.hash, password)
            return None
        with suppress(VerificationError):
            await one_at_a_time(self._hasher.verify, operator.password_hash, password)
            return await self._database.write(self._start, name)
        return None

    async def lock_of(self, name: str) -> str:
        """What wrong guesses are counted against. A new password starts afresh."""
        operator = await self._database.read(rows.get, Operator, name)
        return digest(f"{name} {operator.password_hash if operator else ''}")[:32]

    async def browser_pass(self, name: str, browser: str) -> str:
        """Shows that a browser has had this account's password. A new password makes it worthless."""
        operator = await self._database.read(rows.get, Operator, name)
        key = operator.password_hash if operator and operator.password_hash else secrets.token_hex()
        return f"{browser}.{hmac.digest(key.encode(), browser.encode(), 'sha256').hex()}"

    async def one_time_link(self, name: str) -> str:
        return await self._database.write(self._start, name, one_time=True)

    async def follow_link(self, token: str) -> str | None:
        def exchange(session: Session) -> str | None:
            link = session.get(SignIn, digest(token), with_for_update=True)
            if not link or not link.one_time or link.expires_at <= self._clock.now():
                return None
            session.delete(link)
            return self._start(session, link.operator)

        return await self._database.write(exchange)

    async def person(self, token: str) -> Person | None:
        query = (
            select(SignIn, Operator)
            .join(Operator)
            .where(SignIn.token_hash == digest(token), SignIn.expires_at > self._clock.now())
        )
        found = await self._database.read(lambda session: session.exec(query).first())
        if not found:
            return None
        sign_in, operator = found
        return None if sign_in.one_time else Person(operator.name, operator.role, sign_in.csrf)

    async def sign_out(self, token: str) -> None:
        await self._database.write(
            lambda session: session.exec(delete(SignIn).where(col(SignIn.token_hash) == digest(token)))
        )

    def _let_go_of_work(self, session: Session, name: str) -> None:
        """Their conversations move on at once, and their items are nobody's."""
        now = self._clock.now()
        session.exec(update(Conversation).filter_by(operator=name).values(held_until=now))
        theirs = update(Ticket).filter_by(assignee=name, closed_at=None)
        if session.exec(theirs.values(assignee=None)).rowcount:
            notifications.add(session, now, "unassigned", "")

    def _start(self, session: Session, name: str, *, one_time: bool = False) -> str:
        token, now = secrets.token_urlsafe(32), self._clock.now()
        session.exec(delete(SignIn).where(col(SignIn.expires_at) < now))
        session.add(
            SignIn(
                token_hash=digest(token),
                operator=name,
                csrf=secrets.token_hex(16),
                expires_at=now + SESSION_LIFETIME,
                one_time=one_time,
            )
        )
        if not one_time:
            audit.add(session, now, name, "signed_in", "")
        return token
