"""An uploaded file as text, whether it was saved as text or as an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from engine.core import text
from engine.core.refusal import Refusal

MAX_UNPACKED_BYTES = 10_000_000
MAX_COLUMNS = 60


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def as_text(data: bytes) -> str:
    """A workbook's visible sheets become lines, with tabs between the cells."""
    if not is_workbook(data):
        return text.decode(data)
    text.check_file_size(len(data))
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and such, which are not read
            return "\n".join(_rows(data)).rstrip()
    except Refusal:
        raise
    except Exception:  # a damaged file can make openpyxl raise almost anything
        raise Refusal(
            "That file is not a workbook that I can read.", "Save it as .xlsx or as CSV."
        ) from None


def _rows(data: bytes) -> Iterator[str]:
    import openpyxl  # which is slow to import, and seldom needed

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(f"That workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB.")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs write wrong ones
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > text.MAX_LINES:
                raise Refusal(f"That workbook is over the limit of {text.MAX_LINES:,} rows.")
            if any(cell.value is not None for cell in row[MAX_COLUMNS:]):
                raise Refusal(f"Row {number} is over the limit of {MAX_COLUMNS} columns.")
            yield "\t".join(map(_shown, row[:MAX_COLUMNS])).rstrip()


def _shown(cell: Any) -> str:
    if isinstance(cell.value, int | float) and "%" in cell.number_format:
        return f"{cell.value * 100:.10g}%"
    if isinstance(cell.value, float):
        return f"{cell.value:.10g}"
    return "" if cell.value is None else str(cell.value)
