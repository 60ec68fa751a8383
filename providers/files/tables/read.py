"""The one reader for users' tables: CSV in any separator and encoding, Markdown, and XLSX."""

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.disk import decoded
from stridewatch.providers.files.tables.sheet import IsHeader, Limits, Sheet
from stridewatch.providers.files.tables.text import read_text

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def read_sheets(content: bytes, is_header: IsHeader, limits: Limits) -> list[Sheet]:
    """The format is told from the content. `is_header` settles the separator."""
    if content.startswith(b"PK\x03\x04"):
        from stridewatch.providers.files.tables.workbook import read_workbook

        return read_workbook(content, limits)
    text = decoded(content)
    other = next((name for mark, name in _OTHER_FORMATS.items() if content.startswith(mark)), None)
    if other or "\0" in text.rstrip("\0"):
        raise InputError(f"It is {other or 'not text'}. Save it as CSV or XLSX.")
    if not text.strip():
        raise InputError("It is empty. Check that it was saved.")
    return [read_text(text.rstrip("\0\x1a"), is_header, limits)]
