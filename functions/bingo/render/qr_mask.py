"""The QR code on a picture."""

import segno
from PIL import Image, ImageOps


def qr_mask(url: str, side: int) -> Image.Image:
    """The code and its quiet zone, at most `side` wide. Each module is a whole number of pixels."""
    matrix = segno.make_qr(url, error="m", mask=2).matrix  # Letting segno choose the mask pattern is slow.
    modules = Image.frombytes("L", (len(matrix), len(matrix)), b"".join(matrix).replace(b"\1", b"\xff"))
    code = ImageOps.expand(modules, 4)
    width = side // code.width * code.width
    return code.resize((width, width), Image.Resampling.NEAREST)
