"""Screenshots and photos, which Pillow decodes."""

import importlib
import io
import os
import pathlib
from typing import Any

from ._results import Error
from ._types import Pixels

_ENDINGS = (".png", ".jpg", ".jpeg")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
_MOST_PIXELS = 50_000_000


def opened(puzzle: Any) -> Any:
    """The bytes of a path, and the pixels of a picture. Anything else is returned as it is."""
    names_picture = isinstance(puzzle, str) and "\n" not in puzzle and puzzle.lower().endswith(_ENDINGS)
    if names_picture or isinstance(puzzle, os.PathLike):
        puzzle = pathlib.Path(puzzle).read_bytes()
    if isinstance(puzzle, bytes) and puzzle.startswith(_SIGNATURES) or hasattr(puzzle, "getexif"):
        return _pixels(puzzle)
    return puzzle


def _pixels(picture: Any) -> Pixels:
    try:
        images, operations = importlib.import_module("PIL.Image"), importlib.import_module("PIL.ImageOps")
    except ImportError:
        raise Error("reading a picture needs Pillow; install it", "image_needs_decoder") from None
    try:
        image = images.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
        if image.width * image.height > _MOST_PIXELS:
            raise images.DecompressionBombError
        image = operations.exif_transpose(image)
        if image.mode.startswith("I"):  # Pillow would cut 16-bit greys off at 255
            image = image.convert("I").point(lambda grey: grey * (1 / 257))
        return Pixels(image.width, image.height, image.convert("RGBA").tobytes())
    except images.DecompressionBombError:
        raise Error("the image is past the limit of 50 million pixels; crop or shrink it", "image_too_large") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise Error(f"the image is damaged or cut off ({error})", "image_damaged") from None
