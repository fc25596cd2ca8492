"""What Chatwoot delivers to an agent bot, as far as Waybill reads it."""

import hmac
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from service.customers.contacts import EMAIL, PHONE

OLDEST_SIGNATURE = 300  # seconds
BY_SMS = ("Channel::TwilioSms", "Channel::Sms")
BY_PHONE = ("Channel::Whatsapp", *BY_SMS)
OPTS_OUT = ("stop", "stopall", "unsubscribe")  # these mean "send me no more texts", not "cancel"

Id = Annotated[int, Field(ge=0, lt=2**63)]
Text = Annotated[str, BeforeValidator(lambda value: str(value or "").replace("\0", ""))]
Fields = Annotated[dict[str, Any], BeforeValidator(lambda value: value or {})]


def is_signed(secret: str, body: bytes, timestamp: str, signature: str, now: datetime) -> bool:
    expected = hmac.digest(secret.encode(), timestamp.encode() + b"." + body, "sha256").hex()
    if not hmac.compare_digest(f"sha256={expected}".encode(), signature.encode()):
        return False
    return timestamp.isdecimal() and abs(now.timestamp() - int(timestamp)) <= OLDEST_SIGNATURE


class Account(BaseModel):
    id: Id


class Attachment(BaseModel):
    file_type: Text = ""
    data_url: Text = ""


class ConversationFields(BaseModel):
    id: Id
    status: Text = ""
    channel: Text = ""
    contact_inbox: Fields = {}
    meta: Fields = {}

    @property
    def source_id(self) -> str:
        """Where replies go. Unlike the contact's fields, the visitor cannot edit it."""
        return str(self.contact_inbox.get("source_id") or self.id)

    @property
    def contact(self) -> str | None:
        """For the console's search and for `forget`. It opens no order, and nothing is sent to it."""
        number = self.source_id.removeprefix("whatsapp:").removeprefix("+")
        if self.channel in BY_PHONE and PHONE.fullmatch(number):
            return f"+{number}"
        email = str((self.meta.get("sender") or {}).get("email") or "").lower()
        return email if EMAIL.fullmatch(email) else None


class StatusEvent(BaseModel):
    id: Id
    account: Account

    @property
    def key(self) -> str:
        return f"{self.account.id}/{self.id}"


class MessageEvent(BaseModel):
    event: str
    id: Id
    account: Account
    conversation: ConversationFields
    message_type: Text
    private: bool | None = False
    content: Text = ""
    content_attributes: Fields = {}
    additional_attributes: Fields = {}
    sender: Fields = {}
    attachments: Annotated[list[Attachment], BeforeValidator(lambda value: value or [])] = []

    @property
    def key(self) -> str:
        return f"{self.account.id}/{self.conversation.id}"

    @property
    def is_from_the_customer(self) -> bool:
        return self.event == "message_created" and self.message_type == "incoming" and not self.private

    @property
    def opts_out(self) -> bool:
        return self.conversation.channel in BY_SMS and self.content.strip().lower() in OPTS_OUT

    @property
    def is_from_staff(self) -> bool:
        """In Chatwoot, or in the app of WhatsApp or the like. A campaign is nobody's reply."""
        is_a_person = self.sender.get("type") == "user" or self.content_attributes.get("external_echo")
        is_public = self.event == "message_created" and self.message_type == "outgoing" and not self.private
        return bool(is_a_person and is_public and not self.additional_attributes.get("campaign_id"))

    @property
    def submitted(self) -> str:
        """The value of the button that was pressed in Chatwoot's web widget."""
        values = self.content_attributes.get("submitted_values")
        first = values[0] if isinstance(values, list) and values else None
        return str(first.get("value") or "") if isinstance(first, dict) else ""

    @property
    def in_reply_to(self) -> int | None:
        """0 if it quotes a message that Chatwoot does not know."""
        quoted = self.content_attributes.get("in_reply_to")
        if isinstance(quoted, int) and 0 <= quoted < 2**63:
            return quoted
        return 0 if self.content_attributes.get("in_reply_to_external_id") else None
