"""Photos that a customer attaches. Only the console shows them."""

import secrets
import subprocess
import sys
from datetime import datetime
from typing import IO

from sqlmodel import Session, func, select

from service.customers import photo_decoder
from service.store import conversations
from service.store.tables import Photo

LARGEST_UPLOAD = 10_000_000  # bytes
MOST_PHOTOS = 10
SECONDS_TO_DECODE = 20


class BadPhoto(ValueError):
    """Its argument is the key of the reply that explains."""


def cleaned(upload: IO[bytes]) -> bytes:
    """A new JPEG of the same picture, so that nothing else in the file survives: no script, no location."""
    upload.seek(0)
    command = [sys.executable, "-P", photo_decoder.__file__]
    try:
        decoded = subprocess.run(
            command, stdin=upload, capture_output=True, timeout=SECONDS_TO_DECODE, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise BadPhoto("photo.too_large") from error
    if decoded.returncode == photo_decoder.TOO_LARGE:
        raise BadPhoto("photo.too_large")
    if decoded.returncode:
        raise BadPhoto("photo.not_an_image")
    return decoded.stdout


def attach(session: Session, conversation_id: str, jpeg: bytes, now: datetime) -> None:
    conversations.lock(session, conversation_id)
    attached = session.exec(select(func.count()).where(Photo.conversation_id == conversation_id)).one()
    if attached >= MOST_PHOTOS:
        raise BadPhoto("photo.too_many")
    session.add(Photo(id=secrets.token_hex(12), conversation_id=conversation_id, at=now, jpeg=jpeg))
