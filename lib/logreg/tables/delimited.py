"""Find a text file's encoding, separator and quoting."""

import re
from collections import Counter
from pathlib import Path

import chardet
import numpy as np

from logreg.errors import TableError
from logreg.tables.grid import BLOCK, NO_QUOTE, Grid, cut, encoded, split
from logreg.tables.numbers import NUMBER

# The Baltic code page is left out, since French and Norwegian are taken for it.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
]
SEPARATORS = "\t;|, "  # a tie goes to the first, since the last also occur in cells
ZEROS = bytes.maketrans(b"123456789", b"0" * 9)  # digits say nothing of a language


def decode(path: Path, encoding: str | None, notes: list[str]) -> bytes:
    """Return a file's text in UTF-8, and note any code page that was detected."""
    used = encoding or _detected(path)
    try:
        with path.open(encoding=used) as file:
            data = encoded(file)
    except (UnicodeError, LookupError):
        raise TableError(
            f"The file is neither a workbook nor text in {used or 'a known encoding'}"
            '. Open it, and save the table as "CSV UTF-8" or xlsx.'
        ) from None
    if 0 in data:
        line = data.count(b"\n", 0, data.index(0))
        raise TableError(f"Line {line} has a NUL, an invisible character. Delete it.")
    if not (encoding or used.lower().startswith("utf") or data.isascii()):
        word = next(re.finditer(r"\w{0,20}[^\0-\x7f]\w{0,19}", data.decode()))[0]
        notes.append(
            f"The file's letters were read as {used}, which gives {word!r}"
            '. If that is wrong, save it as "CSV UTF-8", or name its code page, such '
            'as encoding="cp1252" for Western Europe or "cp1257" for the Baltic.'
        )
    return data


def _detected(path: Path) -> str:
    """Ask chardet about the lines that are not ASCII. The rest only mislead it."""
    shown = bytearray()
    with path.open("rb") as file:
        while block := file.read(BLOCK) + file.readline():
            if 0 in block:  # as in UTF-16, where a byte alone means nothing
                shown += block
            elif not block.isascii():
                lines = [line for line in block.splitlines(True) if not line.isascii()]
                shown += b"".join(lines).translate(ZEROS)
    found = chardet.detect(shown, include_encodings=ENCODINGS, max_bytes=len(shown) + 1)
    return found["encoding"] or ""


def from_text(
    data: bytes, separator: str | None, quote: str | None, notes: list[str]
) -> Grid:
    """Return the rows of a text that are not blank."""
    if declared := re.match(rb'\n"?sep=([ -~\t])"?\n', data):  # Excel's convention
        separator = separator or declared[1].decode()
        data = b"\n\n" + data[declared.end() :]
    lines = data[:200_000].decode(errors="ignore").strip("\n").split("\n", 200)[:200]
    lines = lines[:20] + lines[20:-1][-10:]
    separator = separator or max(SEPARATORS, key=lambda sep: _regular_lines(lines, sep))
    if separator == " ":
        data = re.sub(rb'(?m)("[^"\n]*")|^ +| +$| +(?= )', rb"\1", data)
    if quote is not None:
        return split(data, separator, quote or NO_QUOTE)
    try:
        return _no_rows_joined(split(data, separator, '"'))
    except TableError:
        if separator != "\t":
            raise
    notes.append("Quotation marks are read as ordinary characters.")
    return split(data, separator, NO_QUOTE)  # many programs never quote a TSV


def _regular_lines(lines: list[str], separator: str) -> float:
    """How many lines this separator cuts into the same number of cells."""
    having = [line.strip(" ") for line in lines if separator in line]
    rows = [row for row in cut(having, separator, '"') if len(row) > 1]
    if not rows:
        return 0.5 if separator == "," else 0  # a file of one column is a CSV
    # Spaces occur in any text, so they must cut the first line and set a number apart.
    if separator == " " and not (
        " " in lines[0] and any(map(NUMBER.fullmatch, rows[-1]))
    ):
        return 0
    return max(Counter(map(len, rows)).values())


def _no_rows_joined(grid: Grid) -> Grid:
    """Two stray quotation marks would make one cell of all the rows between them."""
    for k in [*np.flatnonzero(np.diff(grid.lines) > 1), *range(len(grid))[-1:]]:
        parts = [part for part in grid.record(k).decode().split("\n") if part]
        fewest = min(part.count(grid.separator) for part in parts) + 1
        if len(parts) > 1 and fewest >= grid.widths[k] > 1:
            raise TableError(
                f"Quotation marks join line {grid.lines[k]} to the next, yet each "
                'looks like a row. If they are rows, use quote="". If they are one '
                "row, use quote='\"'."
            )
    return grid
