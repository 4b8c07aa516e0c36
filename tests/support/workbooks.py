"""Excel workbooks for tests: sound ones, and ones with a part replaced."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"
_NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def workbook(rows, **later_sheets):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    for title, others in later_sheets.items():
        sheet = book.create_sheet(title)
        for row in others:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_parts(parts):
    with ZipFile(BytesIO(workbook([["Sidra"]]))) as sound:
        return zipped({name: sound.read(name) for name in sound.namelist()} | parts)


def with_rows(xml, before=""):
    return with_parts({SHEET: f"{before}<worksheet {_NAMESPACE}><sheetData>{xml}</sheetData></worksheet>"})


def with_styles(xml):
    return with_parts({STYLES: f"<styleSheet {_NAMESPACE}>{xml}</styleSheet>"})


def text_cell(text, place=""):
    return f'<c {place and f"r={place!r}"} t="inlineStr"><is><t>{text}</t></is></c>'
