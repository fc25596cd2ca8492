"""A program that turns the image on its standard input into a new, small JPEG on its standard output.

It is a process of its own, so that its memory is given back and a crash in a decoder ends nothing else.
"""

import io
import sys
from math import ceil
from typing import IO

from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

TOO_LARGE = 3  # its exit code. Any other but 0 means a file that cannot be read
LONGEST_SIDE = 1600
# By what decoding takes, which is at most about 170 MB. A camera's JPEG is scaled down as it is read.
MOST_PIXELS = {"JPEG": 120_000_000, "JPEG in passes": 25_000_000, "PNG": 30_000_000, "WEBP": 8_300_000}
MOST_PASSES = 100  # each goes over the whole picture again
_START_OF_SCAN = b"\xff\xda"


def main(upload: IO[bytes], output: IO[bytes]) -> int:
    Image.MAX_IMAGE_PIXELS = None  # the limits here are lower
    with Image.open(upload, formats=["JPEG", "PNG", "WEBP"]) as image:
        if _is_too_large(image, upload):
            return TOO_LARGE
        scale = min(1, LONGEST_SIDE / max(image.size))
        image.draft("RGB", (ceil(image.width * scale), ceil(image.height * scale)))
        if image.has_transparency_data:  # any other filter would first make a whole copy
            image.thumbnail((2 * LONGEST_SIDE, 2 * LONGEST_SIDE), Image.Resampling.NEAREST)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(image).convert("RGB").save(output, "JPEG", quality=85)
    return 0


def _is_too_large(image: Image.Image, upload: IO[bytes]) -> bool:
    """Told before anything is decoded."""
    pixels = image.width * image.height
    if not isinstance(image, JpegImageFile):
        return pixels > MOST_PIXELS[str(image.format)]
    colours = len(image.getbands())
    upload.seek(0)
    JpegImageFile(upload)  # reads up to the end of the first pass's header
    upload.seek(-(8 + 2 * colours), io.SEEK_CUR)
    first_pass_has_every_colour = upload.read(2) == _START_OF_SCAN
    if first_pass_has_every_colour and not image.info.get("progressive"):
        return pixels > MOST_PIXELS["JPEG"]
    # It is held whole, and each colour takes room of its own.
    too_many_pixels = pixels * max(3, colours) > 3 * MOST_PIXELS["JPEG in passes"]
    return too_many_pixels or upload.read().count(_START_OF_SCAN) > MOST_PASSES


if __name__ == "__main__":
    sys.exit(main(sys.stdin.buffer, sys.stdout.buffer))
