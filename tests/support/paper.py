"""Reading a PDF back, as a printer and a phone would."""

import pypdfium2

from tests.support.pictures import qr_texts


def open_pdf(data):
    assert data.startswith(b"%PDF-")
    return pypdfium2.PdfDocument(data)


def text_on(page):
    return " ".join(page.get_textpage().get_text_range().split())


def codes_on(page, dpi=150):
    return sorted(qr_texts(page.render(scale=dpi / 72, grayscale=True).to_pil()))
