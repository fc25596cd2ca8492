"""Takes photos in. An upload waits on disk, and one at a time is decoded."""

import asyncio
import tempfile
from collections.abc import AsyncIterator

from litestar.exceptions import HTTPException

from fallbacks.errors import RetryableError
from fallbacks.memory_hungry import one_at_a_time
from service.customers import photos
from service.customers.shares import Seats

MOST_UPLOADS, UPLOADS_EACH = 50, photos.MOST_PHOTOS
SECONDS_TO_ARRIVE = 120


class Uploads:
    def __init__(self) -> None:
        self._seats = Seats(MOST_UPLOADS, UPLOADS_EACH)

    async def photo(self, visitor: str, body: AsyncIterator[bytes]) -> bytes:
        with self._seats.held(visitor), tempfile.TemporaryFile() as file:
            try:
                async with asyncio.timeout(SECONDS_TO_ARRIVE):
                    async for chunk in body:
                        file.write(chunk)
            except TimeoutError as error:
                raise HTTPException("The photo took too long to arrive.", status_code=408) from error
            except OSError as error:
                raise RetryableError("tool", "disk", type(error).__name__) from error
            return await one_at_a_time(photos.cleaned, file)
