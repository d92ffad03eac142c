"""Turn one sheet of an xlsx, xls or ods workbook into delimited text."""

import csv
import io
import zipfile
from typing import Any

import python_calamine as calamine

from logreg.errors import TableError, listing
from logreg.tables import limits
from logreg.tables.grid import Grid, encoded, split

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # the first bytes of a file
SEPARATOR = "\x1f"  # ASCII's own, which also tells a workbook's grid from a file's


def from_workbook(
    data: bytes, sheet: str | None, decimal: str, notes: list[str]
) -> Grid:
    """Return the rows of a sheet that are not blank."""
    try:
        if data.startswith(ZIP):
            size = sum(p.file_size for p in zipfile.ZipFile(io.BytesIO(data)).filelist)
            limits.refuse_beyond(limits.MOST_UNPACKED_BYTES, size, "bytes unpacked")
        book = calamine.load_workbook(io.BytesIO(data))
        sheet = sheet if sheet in book.sheet_names else _only_table(book, sheet)
        rows = _rows(book, sheet)
    except (zipfile.BadZipFile, calamine.CalamineError) as error:
        raise TableError(
            f"The file is not a readable xlsx, xls or ods workbook ({error}). Open "
            'it, and save the table as "CSV UTF-8", or as xlsx with no password.'
        ) from None
    if len(book.sheet_names) > 1:
        notes.append(f"Read the sheet {sheet!r}.")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATOR, lineterminator="\n")
    writer.writerows([_written(cell, decimal) for cell in row] for row in rows)
    text.seek(0)
    return split(encoded(text), SEPARATOR, '"')


def _rows(book: calamine.CalamineWorkbook, name: str) -> list[list[Any]]:
    page = book.get_sheet_by_name(name, load_merged_cells=False)
    last_row, last_column = page.end or (0, 0)
    limits.refuse_beyond(limits.MOST_CELLS, (last_row + 1) * (last_column + 1), "cells")
    return page.to_python(skip_empty_area=False)


def _only_table(book: calamine.CalamineWorkbook, asked: str | None) -> str:
    """The one visible sheet with two rows of two cells, as one of remarks has not."""
    sizes = {
        page.name: sum(len(row) - row.count("") > 1 for row in _rows(book, page.name))
        for page in book.sheets_metadata
        if page.visible == calamine.SheetVisibleEnum.Visible
    }
    tables = [name for name in sizes if sizes[name] > 1] or list(sizes)
    if asked is None and len(tables) == 1:
        return tables[0]
    longest = max(tables or book.sheet_names, key=lambda name: sizes.get(name, 0))
    raise TableError(
        f"The workbook has {listing('sheet', book.sheet_names, most=30)}. "
        f"Say which to read. The longest is sheet={longest!r}."
    )


def _written(cell: Any, decimal: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    # The padding stops pandas from taking typed text, such as 1.234, for a number.
    text = str(cell).strip().replace("\r", "")
    return text and text + "\N{EM SPACE}"
