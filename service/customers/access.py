"""Who may open a conversation, and whose orders it shows."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta

import jwt
from sqlmodel import Session, and_, bindparam, col, select

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from prompts.replies import Replies
from service.customers.limits import Limits
from service.store import action_rows
from service.store.tables import Conversation, Message
from tools.order_spellings import run_together, spellings
from tools.records import Order
from tools.sources import Sources
from tools.viewer import Viewer, proves

FIND = select(Conversation).filter_by(id=bindparam("id"))
# A stream that is behind reads its messages, and checks its token, in one statement.
NEWS = (
    select(Message, Conversation.token_hash, Conversation.expires_at)
    .select_from(Conversation)
    .outerjoin(Message, and_(Message.conversation_id == Conversation.id, Message.seq > bindparam("after")))
    .where(Conversation.id == bindparam("id"))
    .order_by(col(Message.seq))
    .limit(bindparam("limit"))
)
WRONG_TOKEN = "This token does not open this conversation, or it has expired."
TOKEN_LIFETIME = timedelta(hours=24)
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class Unauthorized(Exception):
    pass


def viewer_of(conversation: Conversation) -> Viewer:
    return Viewer.model_validate(conversation, from_attributes=True)


def sign_identity(secret: str, customer_id: str, now: datetime, email: str = "") -> str:
    """What a shop's site does to sign a customer in."""
    return jwt.encode(
        {"sub": customer_id, "email": email, "exp": now + TOKEN_LIFETIME}, secret, algorithm="HS256"
    )


class Access:
    def __init__(
        self, database: Database, sources: Sources, limits: Limits, secret: str | None, clock: Clock
    ) -> None:
        self._limits = limits
        self._database = database
        self._sources = sources
        self._secret = secret
        self._clock = clock

    def customer_in(self, identity: str) -> str:
        """Who they are to the limits. Raises `Unauthorized` for a bad identity."""
        return self._identify(identity)[0].caller

    async def start(
        self, identity: str | None, language: str, time_zone: str | None = None
    ) -> tuple[Conversation, str]:
        """A new conversation and its token. Only the token's hash is kept."""
        viewer, email = self._identify(identity) if identity else (Viewer(), None)
        token, now = secrets.token_urlsafe(32), self._clock.now()
        conversation = Conversation(
            id=secrets.token_hex(12),
            token_hash=digest(token),
            created_at=now,
            expires_at=now + TOKEN_LIFETIME,
            active_at=now,
            language=language,
            time_zone=time_zone,
            email=email,
            **viewer.model_dump(),
        )

        def store(session: Session) -> None:
            session.add(conversation)
            session.flush()
            # What the team suggested while the customer was away follows them to another device.
            if viewer.customer_id:
                for action_id in action_rows.suggested_to(session, conversation.caller):
                    action_rows.offer(session, action_id, conversation.id)

        await self._database.write(store)
        return conversation, token

    async def open(self, conversation_id: str, token: str) -> Conversation:
        params = {"id": conversation_id}
        found = await self._database.read(lambda session: session.exec(FIND, params=params).first())
        if not (found and self._opens(token, found.token_hash, found.expires_at)):
            raise Unauthorized(WRONG_TOKEN)
        return found

    async def messages_after(self, conversation_id: str, token: str, seq: int, limit: int) -> list[Message]:
        params = {"id": conversation_id, "after": seq, "limit": limit}
        found = await self._database.read(lambda session: session.exec(NEWS, params=params).all())
        if not (found and self._opens(token, *found[0][1:])):
            raise Unauthorized(WRONG_TOKEN)
        return [message for message, _, _ in found if message]

    async def last_seqs(self, conversation_ids: list[str]) -> dict[tuple[str, str], int]:
        """By each conversation's id and its token's hash. One whose token has expired is left out."""
        query = select(Conversation.id, Conversation.token_hash, Conversation.last_seq).where(
            col(Conversation.id).in_(conversation_ids), Conversation.expires_at > self._clock.now()
        )
        found = await self._database.read(lambda session: session.exec(query).all())
        return {(conversation_id, token_hash): seq for conversation_id, token_hash, seq in found}

    def _opens(self, token: str, token_hash: str, expires_at: datetime) -> bool:
        return secrets.compare_digest(token_hash, digest(token)) and expires_at > self._clock.now()

    async def end(self, conversation: Conversation) -> None:
        await self._set(conversation, token_hash="")

    async def prove(
        self, conversation: Conversation, typed_id: str, contact: str, client: str, deadline: Deadline
    ) -> str | None:
        """Let a guest see one order, if `contact` is its email or phone, and give its id.

        Raises after too many guesses.
        """

        async def attempt() -> Order | None:
            for order_id in spellings(typed_id):
                order = await self._sources.order(order_id, Terms(conversation.caller, deadline))
                if order and proves(order, contact):
                    return order
            return None

        # Every spelling of a number draws on the same allowance.
        if not (order := await self._limits.guess("order", run_together(typed_id), client, attempt)):
            return None
        await self._set(conversation, proven_order=order.id, email=order.email.lower())
        return order.id

    async def why_not_proven(self, conversation: Conversation, say: Replies, deadline: Deadline) -> str:
        """The same words, whether or not the order exists."""
        days = await self._sources.days_visible(Terms(conversation.caller, deadline))
        return f"{say('verify.failed')} {say('refuse.too_old', days=days)}" if days else say("verify.failed")

    async def _set(self, conversation: Conversation, **values: str) -> None:
        def update(session: Session) -> None:
            session.get_one(Conversation, conversation.id).sqlmodel_update(values)

        await self._database.write(update)

    def _identify(self, identity: str) -> tuple[Viewer, str | None]:
        if not self._secret:
            raise Unauthorized("An identity was sent, but WAYBILL_IDENTITY_SECRET is not set.")
        try:
            # A shop's customer ids are often numbers, and its clock may run a little ahead.
            claims = jwt.decode(
                identity,
                self._secret,
                algorithms=["HS256"],
                options={"require": ["sub", "exp"], "verify_sub": False, "verify_iat": False},
            )
        except jwt.InvalidTokenError as error:
            raise Unauthorized(f"The identity is not valid: {error}.") from error
        if type(claims["sub"]) not in (str, int) or not str(claims["sub"]).strip():
            raise Unauthorized("The identity's `sub` must be the customer's id.")
        email = str(claims.get("email") or "").strip().lower() or None
        if _HALF_A_CHARACTER.search(f"{claims['sub']}{email}"):
            raise Unauthorized("The identity's `sub` or `email` holds half a character.")
        verified = claims.get("email_verified") is True
        return Viewer(customer_id=str(claims["sub"]), verified_email=email if verified else None), email


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
