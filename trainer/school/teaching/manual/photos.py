"""Making a lesson's picture of an uploaded file: upright, small, and with nothing but pixels."""

from io import BytesIO
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_MEGAPIXELS = 65
LONGEST_SIDE = 1600
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_QUALITY = 85


class RefusedPictureError(Exception):
    """Its message is for the person who chose the file."""


class Photo(NamedTuple):
    content: bytes
    width: int
    height: int


def too_large() -> str:
    return _("That picture is too large. The limit is %(most)s MB.") % {"most": MOST_MEGABYTES}


def _too_many_pixels() -> RefusedPictureError:
    message = _("That picture has too many pixels. The limit is %(most)s megapixels.")
    return RefusedPictureError(message % {"most": MOST_MEGAPIXELS})


def photo_of(file: IO[bytes]) -> Photo:
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise RefusedPictureError(too_large())
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise _too_many_pixels()
            return _as_webp(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels() from None
    # Pillow tells of a damaged file with any of these.
    except (OSError, SyntaxError, ValueError):
        message = _("That file is damaged, or is not a JPEG, PNG, WebP or GIF picture.")
        raise RefusedPictureError(message) from None


def _as_webp(image: Image.Image) -> Photo:
    # A JPEG is then decoded at a fraction of its size.
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    # A profile fits only the colours that it came with.
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    # Turning it writes the camera's other data anew, and fails on any that is malformed.
    exif = image.getexif()
    for tag in exif.keys() - {ExifTags.Base.Orientation}:
        del exif[tag]
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":
        # Converting would clip its greys to white.
        image = image.point(lambda grey: grey / 257)
    small = image.convert("RGBA" if image.has_transparency_data else "RGB")
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    small.info, written = {}, BytesIO()
    small.save(written, "WEBP", quality=_QUALITY, icc_profile=profile)
    return Photo(written.getvalue(), *small.size)
