"""Photos that come with a message. A bad one gets a notice, and the message is still answered."""

import tempfile
from collections.abc import Sequence

from sqlmodel import Session

from fallbacks.memory_hungry import one_at_a_time
from service.customers import photos
from service.store.threads import Arrival


async def cleaned_photos(images: Sequence[bytes]) -> tuple[list[bytes], list[str]]:
    """The JPEGs, and the keys of the replies that say what was wrong with the rest."""
    jpegs = []
    notices = ["photo.too_many"] if len(images) > photos.MOST_PHOTOS else []
    for image in images[: photos.MOST_PHOTOS]:
        try:
            jpegs.append(await one_at_a_time(_cleaned, image))
        except photos.BadPhoto as error:
            notices.append(str(error))
    return jpegs, notices


def attach_photos(session: Session, conversation_id: str, arrival: Arrival, jpegs: Sequence[bytes]) -> None:
    for jpeg in jpegs:
        try:
            photos.attach(session, conversation_id, jpeg, arrival.at)
            arrival.has_photos = True
        except photos.BadPhoto as error:
            arrival.notices = [*arrival.notices, str(error)]


def _cleaned(image: bytes) -> bytes:
    if len(image) > photos.LARGEST_UPLOAD:
        raise photos.BadPhoto("photo.too_large")
    with tempfile.TemporaryFile() as file:
        file.write(image)
        return photos.cleaned(file)
