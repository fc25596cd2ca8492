"""Photos that a customer attaches. Only the console shows them."""

import io
import secrets
from datetime import datetime

from PIL import Image, ImageOps
from sqlmodel import Session, func, select

from service.store import conversations
from service.store.tables import Photo

LARGEST_UPLOAD = 10_000_000  # bytes
MOST_PIXELS = 20_000_000  # to decode; a JPEG is first scaled down by up to eight
MOST_PHOTOS = 10
KEPT_SIZE = (1600, 1600)


class BadPhoto(ValueError):
    """Its argument is the key of the reply that explains."""


def cleaned(upload: bytes) -> bytes:
    """A new JPEG of the same picture, so that nothing else in the file survives: no script, no location."""
    try:
        with Image.open(io.BytesIO(upload), formats=["JPEG", "PNG", "WEBP"]) as image:
            image.draft("RGB", KEPT_SIZE)
            if image.width * image.height > MOST_PIXELS:
                raise BadPhoto("photo.too_large")
            image.thumbnail(KEPT_SIZE)
            ImageOps.exif_transpose(image).convert("RGB").save(kept := io.BytesIO(), "JPEG", quality=85)
    except Image.DecompressionBombError as error:
        raise BadPhoto("photo.too_large") from error
    except (OSError, SyntaxError) as error:
        raise BadPhoto("photo.not_an_image") from error
    return kept.getvalue()


def attach(session: Session, conversation_id: str, jpeg: bytes, now: datetime) -> None:
    conversations.lock(session, conversation_id)
    if (
        session.exec(select(func.count()).where(Photo.conversation_id == conversation_id)).one()
        >= MOST_PHOTOS
    ):
        raise BadPhoto("photo.too_many")
    session.add(Photo(id=secrets.token_hex(12), conversation_id=conversation_id, at=now, jpeg=jpeg))
