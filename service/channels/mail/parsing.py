"""From a mail's bytes to its sender, its thread, its text and its files."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.parser import BytesHeaderParser

from bs4 import BeautifulSoup
from inscriptis import get_text

from service.customers.contacts import EMAIL

LONGEST_BODY = 300_000  # characters that are looked at. The rest of a longer one is quoted history
MOST_REFERENCES = 20
SMALLEST_INLINE_PHOTO = 20_000  # bytes. Below it, a picture in the text is a logo
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_ROBOTS = re.compile(r"mailer-daemon|postmaster|bounces?([-+.].*)?|(.*[-_.+])?(no|do[-_.]?not)[-_.]?reply.*")
_ROBOTS_SUBJECT = re.compile(
    r"auto(matic|matische)?[ -]?(reply|response|antwort|:)|out of (the )?office|"
    r"abwesen|undeliverable:|\W*自动回复",
    re.IGNORECASE,
)
_ROBOTS_HEADERS = ("list-", "x-autoreply", "x-autorespond", "x-failed-recipients")
_QUOTED = "blockquote, .gmail_quote, .yahoo_quoted, .moz-cite-prefix"
_NOT_FILES = ("text/plain", "text/html", "application/pgp-signature", "application/pkcs7-signature")
# Mail under these labels has characters that only the wider set has. No label is usually UTF-8.
_CHARSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "x-gbk": "gb18030",
    "us-ascii": "utf-8",
    "unknown-8bit": "utf-8",
}


@dataclass(frozen=True)
class Mail:
    key: str  # the same for two copies of one mail. A Message-ID alone may be missing or repeated
    sender: str = ""  # empty unless it names exactly one
    reply_to: str = ""  # only if it is another address
    subject: str = ""
    message_id: str = ""
    references: list[str] = field(default_factory=list)  # its parent's id comes last
    is_automatic: bool = False
    is_readable: bool = False
    body: str = ""
    images: list[bytes] = field(default_factory=list)
    has_other_files: bool = False


def parse(raw: bytes) -> Mail:
    """Never raises. A bad header can make the standard parser raise anything: what was read is kept."""
    mail = Mail(key=_hash(raw))
    with suppress(Exception):
        headers = BytesHeaderParser(EmailMessage, policy=policy.default).parsebytes(raw)
        mail = replace(mail, subject=_clean(" ".join(str(headers.get("Subject", "")).split()))[:250])
        mail = _with_headers(mail, headers)
        mail = _with_content(mail, message_from_bytes(raw, EmailMessage, policy=policy.default))
    return mail


def _with_headers(mail: Mail, headers: EmailMessage) -> Mail:
    raw = {name.lower(): str(value).strip() for name, value in headers.raw_items()}
    sender = _sender(headers)
    reply_to = EMAIL.search(raw.get("reply-to", "").lower())
    parents = _MESSAGE_ID.findall(raw.get("in-reply-to", ""))[:1]
    earlier = [each for each in _MESSAGE_ID.findall(raw.get("references", "")) if each not in parents]
    is_automatic = (
        raw.get("auto-submitted", "no").lower().partition(";")[0].strip() != "no"
        or raw.get("precedence", "").lower() in ("bulk", "list", "junk", "auto_reply")
        or raw.get("return-path") in ("<>", "")
        or headers.get_content_type() == "multipart/report"
        or any(name.startswith(_ROBOTS_HEADERS) for name in raw)
        or _ROBOTS_SUBJECT.match(mail.subject)
        or _ROBOTS.fullmatch(sender.partition("@")[0])
    )
    return replace(
        mail,
        sender=sender,
        reply_to=reply_to[0][:254] if reply_to and reply_to[0] != sender else "",
        message_id=next(iter(_MESSAGE_ID.findall(raw.get("message-id", ""))), ""),
        references=[*earlier, *parents][-MOST_REFERENCES:],
        is_automatic=bool(is_automatic),
    )


def _sender(headers: EmailMessage) -> str:
    """In `ada@a.example <eve@b.example>` the parser sees Ada, and a mail program sees Eve."""
    with suppress(Exception):
        (header,) = headers.get_all("From", [])
        (address,) = header.addresses
        email = str(address.addr_spec).lower()
        written = next(str(value) for name, value in headers.raw_items() if name.lower() == "from")
        in_brackets = {each.strip().lower() for each in re.findall("<([^<>]*)>", written)}
        if in_brackets <= {email} and EMAIL.fullmatch(email) and len(email) <= 254:
            return email
    return ""


def _with_content(mail: Mail, message: EmailMessage) -> Mail:
    part = message.get_body(("plain", "html"))
    body = _text_of(part) if part else ""
    if not body.strip() and (part := message.get_body(("html",))):
        body = _text_of(part)
    files = [each for each in message.walk() if not each.is_multipart() and _is_a_file(each)]
    images = [_content(each) for each in files if each.get_content_maintype() == "image"]
    date = [value for name, value in message.raw_items() if name.lower() == "date"]
    identity = (mail.sender, mail.message_id, date, mail.subject, body)
    return replace(
        mail,
        key=_hash(repr(identity).encode()) if mail.message_id else mail.key,
        is_readable=True,
        body=body,
        images=images,
        has_other_files=len(files) > len(images),
    )


def _is_a_file(part: EmailMessage) -> bool:
    if part.get_content_maintype() == "image":
        return (
            part.is_attachment() or len(_content(part)) >= SMALLEST_INLINE_PHOTO or "Content-ID" not in part
        )
    is_text = part.get_content_maintype() == "text"
    return (is_text and part.is_attachment()) or part.get_content_type() not in _NOT_FILES


def _text_of(part: MIMEPart) -> str:
    charset = part.get_content_charset("utf-8")
    text = _content(part).decode(_CHARSETS.get(charset, charset), errors="replace")[:LONGEST_BODY]
    if part.get_content_subtype() == "html":
        page = BeautifulSoup(text, "html.parser")
        for quote in page.select(_QUOTED):
            quote.extract()
        text = get_text(str(page))
    return _clean(text)


def _content(part: MIMEPart) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
