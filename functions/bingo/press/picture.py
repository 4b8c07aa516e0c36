"""What the pictures share: the inks, a QR code and the way out as a PNG."""

from io import BytesIO

import segno
from PIL import Image, ImageOps

# The same inks as theme/static/css/base.css.
PAPER, TINT, INK, RED = "#f7f1e1", "#d9ecd6", "#123f33", "#b3201c"


def qr_mask(url: str, side: int) -> Image.Image:
    """With its quiet zone, in whole pixels a module, at most `side` wide."""
    matrix = segno.make_qr(url, error="m", mask=2).matrix  # Choosing a mask is the slow part.
    modules = Image.frombytes("L", (len(matrix), len(matrix)), b"".join(matrix).replace(b"\1", b"\xff"))
    code = ImageOps.expand(modules, 4)
    width = side // code.width * code.width
    return code.resize((width, width), Image.Resampling.NEAREST)


def as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    # A few inks need only a palette, which is a third of the bytes to compress and to send.
    indexed = picture if picture.mode == "P" else picture.quantize(method=Image.Quantize.FASTOCTREE)
    indexed.save(file, "PNG", compress_level=2)
    return file.getvalue()
