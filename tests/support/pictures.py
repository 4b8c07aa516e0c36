from io import BytesIO

import zxingcpp
from PIL import Image, ImageChops


def open_png(data):
    picture = Image.open(BytesIO(data))
    assert picture.format == "PNG"
    return picture


def as_posted(picture):
    """What a social network makes of it: half the size, as a poor JPEG."""
    file = BytesIO()
    picture.convert("RGB").reduce(2).save(file, "JPEG", quality=50)
    return Image.open(file)


def changed_area(before, after):
    """The box around what visibly differs."""
    difference = ImageChops.difference(before.convert("L"), after.convert("L"))
    return difference.point(lambda shade: 255 * (shade > 32)).getbbox()


def qr_texts(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)]
