"""Reads any of users' tables: CSV with any usual separator, Markdown, or XLSX."""

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.disk import decoded
from stridewatch.providers.files.tables.html import with_piped_tables
from stridewatch.providers.files.tables.sheet import IsHeader, Limits, Sheet
from stridewatch.providers.files.tables.text import read_text

_ZIP_MARK = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def read_sheets(content: bytes, is_header: IsHeader, limits: Limits) -> list[Sheet]:
    """The format is told from the content. `is_header` settles the separator."""
    if content.startswith(_ZIP_MARK):
        # openpyxl is slow to import.
        from stridewatch.providers.files.tables.workbook import read_workbook

        return read_workbook(content, limits)
    for mark, other_format in _OTHER_FORMATS.items():
        if content.startswith(mark):
            raise InputError(f"It is {other_format}. Save it as CSV or XLSX.")
    text = decoded(content)
    if "\0" in text.rstrip("\0"):
        raise InputError("It is not text. Save it as CSV or XLSX.")
    if not text.strip():
        raise InputError("It is empty. Check that it was saved.")
    return [read_text(with_piped_tables(text), is_header, limits)]
