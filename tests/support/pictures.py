from io import BytesIO

import zxingcpp
from PIL import Image


def open_png(data):
    picture = Image.open(BytesIO(data))
    assert picture.format == "PNG"
    return picture


def qr_texts(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)]
