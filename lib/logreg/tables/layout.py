"""Find the table in a grid: below any title, and above any totals or footnotes."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg.errors import TableError, listing
from logreg.tables import limits
from logreg.tables.grid import Grid
from logreg.tables.numbers import NO_NUMBER, NUMBER, could_be_number

MEAN = re.compile("mean|average", re.IGNORECASE)
TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|mean|average|summe|gesamt|totale|totaal)"
    r"\s*(\(.*\))?:?",
    re.IGNORECASE,
)
NAME_THEM = "use header=False, or list the columns' names in names="


def find_table(grid: Grid, headed: bool, notes: list[str]) -> tuple[list[str], Grid]:
    """Return the header's cells, which may be blank, and the rows of data."""
    if not grid:
        raise TableError("The file is empty.")
    limits.refuse_beyond(limits.MOST_COLUMNS, grid.widths.max(), "columns")
    limits.refuse_beyond(limits.MOST_CELLS, len(grid) * grid.widths.max(), "cells")
    top = _header_position(grid) if headed else -1
    keep, header = np.arange(len(grid)) > top, [""] * grid.widths[0]
    skipped = {}
    if headed:
        header = next(grid.rows([top]))
        below = range(top + 1, len(grid))[:1]
        rule = [k for k in below if not "".join(*grid.rows([k])).strip("-–—=_:")]
        beginnings = grid.beginnings(0)
        alike = np.flatnonzero(keep & (beginnings == beginnings[top]))
        repeats = [k for k in alike.tolist() if grid.record(k) == grid.record(top)]
        skipped["above the header"] = list(range(top))
        skipped["as a rule under the header"] = rule
        skipped["as a repeat of the header"] = repeats
    skipped["as totals or footnotes"] = _ending(grid, top + 1)
    for why, positions in skipped.items():
        if positions:
            keep[positions] = False
            lines = grid.lines[positions].tolist()
            notes.append(f"Skipped {listing('line', lines)} {why}.")
    body = grid.where(keep)
    if not body:
        raise TableError("The file has a header, but no rows below it.")
    if _has_row_names(body, len(header)):
        header = ["", *header]
        notes.append("The first column has no heading, and is read as row names.")
    _refuse_ragged(body, header, grid.lines[max(top, 0)])
    return header, body


def _header_position(grid: Grid) -> int:
    """The first line that is too full to be a title."""
    for position in range(min(len(grid) - 1, 1000)):
        row, following = grid.rows([position, position + 1])
        counts = sorted(len(r) - r.count("") for r in grid.sample(position + 1))
        count, usual = len(row) - row.count(""), counts[3 * (len(counts) - 1) // 4]
        gap = grid.lines[position + 1] > grid.lines[position] + 1
        data_follows = not gap and any(map(NUMBER.fullmatch, following))
        if data_follows and (count > 1 or not row[0]) and 2 * count >= usual:
            return position
        narrow = (grid.widths > len(row)).mean() >= 0.5
        sparse = count <= usual / 2 or (count == 2 < usual and (gap or narrow))
        if not (sparse or (narrow and (gap or row[0].startswith("#")))):
            return position
    return 0


def _ending(grid: Grid, start: int) -> list[int]:
    """The last rows, if they hold totals or a lone remark."""
    ending: list[int] = []
    remarks: list[int] = []  # rows that may yet prove to be data
    for position in range(len(grid) - 1, start, -1)[:20]:
        row = next(grid.rows([position]))
        first, *others = [cell for cell in row if cell] or [""]
        lone = not others and grid.widths[start] > 1 and not could_be_number(first)
        if not (lone or TOTAL.fullmatch(first)):
            break
        words = {(j, cell) for j, cell in enumerate(row) if re.match(r"[^\W\d]", cell)}
        above = grid.rows(range(start, position))
        if any(words.intersection(enumerate(other)) for other in above):
            break  # it shares a category with the data
        set_apart = grid.lines[position] > grid.lines[position - 1] + 1
        remarks.insert(0, position)
        rating = MEAN.fullmatch(first) and all(row)  # as in Good, Average, Poor
        if set_apart or len(row) == 1 or (TOTAL.fullmatch(first) and not rating):
            ending, remarks = remarks + ending, []
    return ending


def _has_row_names(body: Grid, headings: int) -> bool:
    """R starts each row with a quoted name, and gives that column no heading."""
    return (
        bool((body.widths == headings + 1).all())
        and all(body.record(k)[:1] == b'"' for k in range(len(body)))
        and all(row[-1] for row in body.sample())
    )


def _refuse_ragged(body: Grid, header: list[str], line: int) -> None:
    """A lost or extra separator moves values under the wrong names."""
    expected, found = len(header), body.widths
    named = max((j + 1 for j, name in enumerate(header) if name), default=expected)
    wrong, long = found < named, np.flatnonzero(found > expected)
    # One separator too many can hide behind an empty last cell.
    wrong[long] = found[long] != np.bincount(found).argmax()
    wrong[long] |= np.array([any(row[expected:]) for row in body.rows(long)], bool)
    if lines := body.lines[wrong].tolist():
        raise TableError(
            f"Line {line} has {expected} cells, but line {lines[0]} has "
            f"{found[wrong][0]}. Give every line the same number, and put quotation "
            f"marks round any value that contains the separator, {body.separator!r}. "
            f"Check {listing('line', lines)}."
        )


def column_names(header: list[str], given: Sequence[str] | None) -> list[str]:
    """Return a different name for each column."""
    if given is not None and len(given) != len(header):
        raise TableError(f"names= has {len(given)} names for {len(header)} columns.")
    names = [
        " ".join(str(name).split()) or f"column {j}"
        for j, name in enumerate(header if given is None else given, start=1)
    ]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        places = [j for j, name in enumerate(names, start=1) if name == twice]
        raise TableError(
            f"The header gives the name {twice!r} to {listing('column', places)}. Give "
            f"each a name of its own. If the file has no header, {NAME_THEM}."
        )
    return names


def refuse_data_as_header(columns: dict[str, Any], header: list[str]) -> None:
    """Raise TableError if the names could be one more row of the table."""
    numeric = [name for name in columns if columns[name].dtype.kind in "if"]
    numbers = [n for n in numeric if could_be_number(n)]
    if any(n in header and not NO_NUMBER.fullmatch(n) for n in {*numeric} - {*numbers}):
        return  # a word stands above numbers
    years = all(
        re.fullmatch(r"(19|20)\d\d", n)
        and (abs(columns[n] - int(n)) < 100).mean() < 0.5
        for n in numbers
    )
    counting = len(numbers) > 2 and numbers == list(map(str, range(len(numbers))))
    recurs = any((columns[n] == n).any() for n in {*columns} - {*numeric})
    if recurs or not (years or counting):
        raise TableError(
            "The table seems to have no header: it would have "
            f"{listing('column', list(columns))}. If those are its names, use "
            f"header=True. If they are data, {NAME_THEM}."
        )
