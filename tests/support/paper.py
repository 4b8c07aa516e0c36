"""Reading a PDF back, as a printer and a phone would."""

import pypdfium2

from tests.support.pictures import qr_texts


def open_pdf(data):
    assert data.startswith(b"%PDF-")
    return pypdfium2.PdfDocument(data)


def text_on(page):
    return " ".join(page.get_textpage().get_text_range().split())


def sizes_of(page, character):
    """The type size, in points, of each such character."""
    text = page.get_textpage()
    found = (index for index in range(text.count_chars()) if text.get_text_range(index, 1) == character)
    return [pypdfium2.raw.FPDFText_GetFontSize(text, index) for index in found]


def codes_on(page):
    """The texts of a page's QR codes, scanned at 150 dpi."""
    return sorted(qr_texts(page.render(scale=150 / 72, grayscale=True).to_pil()))
