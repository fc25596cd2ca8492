import asyncio
import io
import struct
import zlib

import pytest
from PIL import Image, PngImagePlugin

from service.customers import limits, photo_decoder, photos
from service.web import uploads
from tests.site import eventually


def picture(kind, mode="RGB", **options):
    Image.new(mode, (64, 48)).save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def said_to_be(width, height, data):
    """The same file with another size in its header."""
    if not data.startswith(b"\x89PNG"):
        return data.replace(struct.pack(">BHH", 8, 48, 64), struct.pack(">BHH", 8, height, width), 1)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def with_long_text():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("note", "a" * 2_000_000, zip=True)
    return picture("PNG", pnginfo=notes)


PROGRESSIVE = picture("JPEG", progressive=True)
LAST_PASS = PROGRESSIVE[PROGRESSIVE.rindex(b"\xff\xda") : -2]
ALL_COLOURS, ONE_COLOUR = bytes.fromhex("ffda000c03010002110311"), bytes.fromhex("ffda0008010100")
TOO_LARGE = {
    "progressive": said_to_be(12_000, 12_000, PROGRESSIVE),
    "progressive, just over": said_to_be(6000, 4200, PROGRESSIVE),
    "progressive, in four colours": said_to_be(5000, 4000, picture("JPEG", "CMYK", progressive=True)),
    "one colour after another": said_to_be(8000, 6000, picture("JPEG").replace(ALL_COLOURS, ONE_COLOUR)),
    "endless passes": PROGRESSIVE[:-2] + LAST_PASS * 200 + PROGRESSIVE[-2:],
    "png": said_to_be(6000, 5100, picture("PNG")),
    "a plain jpeg": said_to_be(60_000, 60_000, picture("JPEG")),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_photo_that_would_take_too_much_is_refused_before_it_is_decoded(name, monkeypatch):
    monkeypatch.delattr(Image.Image, "thumbnail")
    assert photo_decoder.main(io.BytesIO(TOO_LARGE[name]), io.BytesIO()) == photo_decoder.TOO_LARGE


@pytest.mark.parametrize(
    "data",
    [
        said_to_be(8160, 6120, picture("JPEG")),
        PROGRESSIVE,
        picture("JPEG", "L"),
        picture("WEBP"),
        picture("PNG", "P"),
        picture("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
    ],
    ids=["50 megapixels", "progressive", "grey", "webp", "palette", "a jpeg with a gain map"],
)
def test_what_phones_make_is_taken(data):
    assert photo_decoder.main(io.BytesIO(data), kept := io.BytesIO()) == 0
    assert max(Image.open(kept).size) <= 1600


async def send(chat, content):
    return await chat.site.http.post(
        f"/api/conversations/{chat.id}/photos", content=content, headers=chat.headers
    )


async def test_a_damaged_or_oversized_file_is_the_senders_error(site):
    chat = await site.chat()
    files = [with_long_text(), picture("PNG")[:50], b"", bytes(photos.LARGEST_UPLOAD + 1)]
    assert [(await send(chat, each)).status_code for each in files] == [400, 400, 400, 413]
    assert "too large" in (await send(chat, TOO_LARGE["progressive"])).text


async def test_slow_uploads_are_few_and_time_out_and_hold_up_nobody_else(launch, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOADS_EACH", 1)
    monkeypatch.setattr(uploads, "SECONDS_TO_ARRIVE", 0.5)
    site = await launch()
    guest, customer = await site.chat(None), await site.chat()
    head = f"POST /api/conversations/{guest.id}/photos HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"

    async def stall():
        reader, writer = await asyncio.open_connection("127.0.0.1", site.http.base_url.port)
        writer.write(f"{head}Authorization: {guest.headers['Authorization']}\r\n\r\n".encode())
        status = (await reader.readline()).split()[1]
        writer.close()
        return int(status)

    stalled = [asyncio.create_task(stall()) for _ in range(2)]
    await eventually(lambda: any(each.done() for each in stalled))
    assert (await send(customer, picture("PNG"))).status_code == 200
    assert sorted(await asyncio.gather(*stalled)) == [408, 429]


async def test_new_conversations_give_a_visitor_no_more_photos(launch, monkeypatch):
    monkeypatch.setattr(limits, "PHOTOS_PER_VISITOR", 2)
    site = await launch(rate_limit=30)
    assert [(await send(await site.chat(None), picture("PNG"))).status_code for _ in range(3)] == [
        200,
        200,
        429,
    ]
