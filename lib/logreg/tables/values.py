"""Read every column: plain numbers with pandas' parser, and the rest cell by cell."""

import re
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from logreg.errors import TableError, listing
from logreg.tables import workbook
from logreg.tables.column import MONTH, Column
from logreg.tables.grid import Grid
from logreg.tables.numbers import NUMBER

# A number that shows its decimal mark. 1,234 does not.
SHOWS = {
    mark: re.compile(rf"-?(0\{mark}\d+|\d+\{mark}(\d\d?|\d{{4,}}))") for mark in ".,"
}
GAPS = ["", "NA"]  # the only ones that pandas is left to find
STORED = re.compile(r"-?\d+\.\d+")
LIST = re.compile("[1-9],[1-9]")  # in a CSV, it may be the boxes ticked on a form


def typed(
    body: Grid,
    names: list[str],
    decimal: str | None,
    text: list[str],
    missing: list[list[Any]],
    notes: list[str],
) -> dict[str, Any]:
    """Return each column as an array of numbers or of text."""
    plain, cells, shown = _parsed(body, [name in text for name in names], decimal)
    columns = {j: Column(names[j], cells[j], body.lines, missing[j]) for j in cells}
    free = [column for column in columns.values() if column.name not in text]
    mark = decimal or _decimal_mark(free, shown, body.separator)
    if mark == body.separator and not decimal:  # pandas was told to expect points
        return typed(body, names, mark, text, missing, notes)
    table: dict[str, Any] = {}
    marked: dict[str, list[str]] = {}
    for j, name in enumerate(names):
        if column := columns.get(j):
            why = "" if name in text else column.why_text(mark)
            if why:
                notes.append(f"{name!r} is read as text, because {why}.")
            words = why is not None
            values = column.as_text() if words else column.as_numbers(mark, text, notes)
            gaps = column.gaps
        else:
            values = plain.pop(j)
            said = np.isnan(values).any() and (body.beginnings(j) == b"NA").any()
            gaps = {"NA"} if said else set()
        if values.dtype != object:
            values = _finished(values, missing[j], gaps)
        table[name] = pd.Series(values, dtype=str) if name in text else values
        for gap in sorted(gaps - {""}):
            marked.setdefault(gap, []).append(name)
    for gap, places in marked.items():
        notes.append(f"{gap!r} is read as missing in {listing('column', places)}.")
    return table


def _finished(values: np.ndarray, stand_ins: list[Any], gaps: set[str]) -> np.ndarray:
    """Blank the stand-ins, adding those found to `gaps`; make whole numbers int."""
    for stand_in in stand_ins:
        if (hits := values == pd.to_numeric(stand_in, "coerce")).any():
            values = np.where(hits, np.nan, values)
            gaps.add(str(stand_in))
    whole = (values == values.round()).all() and abs(values).max() < 2**53
    return values.astype("int64" if whole else float)


def _parsed(
    body: Grid, as_text: list[bool], decimal: str | None
) -> tuple[dict[int, np.ndarray], dict[int, np.ndarray], set[str]]:
    """Return the numbers that pandas reads safely, other cells, and the mark shown."""
    width, rows, bare = len(as_text), body.sample(), {}
    for j in range(width):
        some = [row[j] for row in rows if j < len(row) and row[j] not in GAPS]
        months = all(map(MONTH.fullmatch, some))
        if all(map(NUMBER.fullmatch, some)) and not (months or as_text[j]):
            bare[j] = some
    stored = body.separator == workbook.SEPARATOR  # its numbers are in no doubt
    marks = decimal or ("." if stored or body.separator == "," else ".,")
    showing = {
        m: {j for j in bare if any(map(SHOWS[m].fullmatch, bare[j]))} for m in marks
    }
    mark = max(marks, key=lambda mark: len(showing[mark]))
    found = body.parse(width, na_values=dict.fromkeys(bare, GAPS), decimal=mark)
    numbers = {j: found[j] for j in bare if found[j].dtype.kind in "if"}
    shown = {mark} if numbers.keys() & showing[mark] and not stored else set()
    plain = {
        j: values
        for j, values in numbers.items()
        if (len(marks) == 1 or shown or values.dtype.kind == "i")
        and (j in showing[mark] or not _could_be_codes(body.beginnings(j), values))
        and not (abs(values) >= 1e15).any()
    }
    cells = {j: found[j] for j in range(width) if j not in plain}
    if again := [j for j in cells if j in bare or infer_dtype(cells[j]) != "string"]:
        cells |= body.parse(width, usecols=again, dtype=str)
    if stored and any(any(map(STORED.fullmatch, c)) for c in cells.values()):
        shown = {"."}  # a stored number that is now among the cells keeps its value
    return plain, cells, shown


def _could_be_codes(beginnings: np.ndarray, values: np.ndarray) -> bool:
    """Whether a number starts with 0 and a digit, or with padding that hides them."""
    first, second = beginnings.view(np.uint8).reshape(-1, 2).T.copy()
    zeros = (first == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    return bool(((zeros | (first <= ord(" "))) & ~np.isnan(values)).any())


def _decimal_mark(columns: list[Column], shown: set[str], separator: str) -> str:
    """One file has one mark. A column that reads better one way shows which."""
    doubtful = []
    for column in columns:
        point, comma = column.numbers["."], column.numbers[","]
        better = "," if len(comma) > len(point) else "."
        known = column.known if point or comma else []
        differing = [cell for cell in known if point.get(cell) != comma.get(cell)]
        if differing and column.why_text(better) is None:
            doubtful.append((column, differing[0]))
            lists = separator == "," and all(map(LIST.fullmatch, differing))
            if len(point) != len(comma) and not lists:
                shown = shown | {better}
    if len(shown) == 1:
        return next(iter(shown))
    for column, cell in doubtful:
        # Where commas separate the cells, a point is a decimal point by default.
        if separator != "," or ("," in cell and not shown):
            readings = [numbers.get(cell) for numbers in column.numbers.values()]
            values = [f"{reading[0]:g}" if reading else "text" for reading in readings]
            raise TableError(
                f"{column.place(cell)}, which could mean {' or '.join(values)}. Say "
                'which is the file\'s decimal mark, with decimal="." or decimal=",".'
            )
    return "."
