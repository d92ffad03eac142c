"""Where a text's rows and cells lie, before anything is known of what they mean.

pandas parses the cells. They are counted here, since it pads a short row silently.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self, TextIO

import numpy as np
import pandas as pd

from logreg._types import Array
from logreg.errors import TableError
from logreg.fitting.parallel import ordered_map, threads
from logreg.tables import limits

NEWLINE = ord("\n")
NO_QUOTE = "\0"  # a character that no text holds
BLOCK = 2**18  # bytes; few enough for the processor's cache
PIECE, FEWEST_ROWS = 2**19, 1000  # a thread parses so many cells at a time


@dataclass
class Grid:
    """Some rows of a text."""

    data: bytes  # in UTF-8, with a newline before the first row and after the last
    separator: str
    quote: str
    cuts: np.ndarray  # the position of the separator or newline before each cell
    heads: np.ndarray  # each cell's first two bytes, inside any quotation marks
    firsts: np.ndarray  # each row's first cut
    widths: np.ndarray  # each row's count of cells
    lines: np.ndarray  # each row's line number

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, keep: np.ndarray | slice) -> Self:
        """Return the rows that a mask or a slice selects."""
        firsts, widths, lines = self.firsts[keep], self.widths[keep], self.lines[keep]
        return replace(self, firsts=firsts, widths=widths, lines=lines)

    def record(self, k: int) -> bytes:
        """Return a row as it is written."""
        first = self.firsts[k]
        return self.data[self.cuts[first] + 1 : self.cuts[first + self.widths[k]]]

    def rows(self, positions: Iterable[int]) -> Iterator[list[str]]:
        """Yield the cells of some rows."""
        records = (self.record(k).decode() for k in positions)
        for row in cut(records, self.separator, self.quote):
            yield list(map(str.strip, row))

    def sample(self, start: int = 0) -> list[list[str]]:
        """Return up to 20 rows, spread evenly from `start` to the end."""
        return list(self.rows(range(start, len(self), 1 + (len(self) - start) // 20)))

    def beginnings(self, column: int) -> np.ndarray:
        """Return the first two bytes of each cell in a column."""
        return self.heads.take(self.firsts + np.minimum(column, self.widths - 1))

    def parse(self, width: int, **options: Any) -> dict[int, np.ndarray]:
        """Return the columns, as pandas.read_csv reads them with these options."""
        header = self.separator.join(map(str, range(max(width, self.widths.max()))))
        options.update(sep=self.separator, quotechar=self.quote, low_memory=False)
        options.update(keep_default_na=False, skip_blank_lines=False)
        # pandas is slower if it has to look for padding.
        options["skipinitialspace"] = ord(" ") in self.heads.view(np.uint8)

        def read(rows: Grid) -> pd.DataFrame:
            starts, ends = rows.firsts, rows.firsts + rows.widths
            apart = np.r_[True, starts[1:] != ends[:-1], True]  # the rest form runs
            edges = self.cuts[starts[apart[:-1]]], self.cuts[ends[apart[1:]]]
            runs = [self.data[start:end] for start, end in zip(*edges, strict=True)]
            return pd.read_csv(io.BytesIO(header.encode() + b"".join(runs)), **options)

        n = max(PIECE // width, FEWEST_ROWS)
        if len(self) <= n:
            table = read(self)
        else:
            pieces = [self.where(slice(k, k + n)) for k in range(0, len(self), n)]
            with threads():
                table = pd.concat(ordered_map(read, pieces))
        return {int(str(j)): np.asarray(column.values) for j, column in table.items()}


def cut(lines: Iterable[str], sep: str, quote: str) -> Iterator[list[str]]:
    """Return the cells of each line, as pandas would find them."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MOST_BYTES))
    return csv.reader(lines, delimiter=sep, quotechar=quote, skipinitialspace=True)


def encoded(file: TextIO) -> bytes:
    """Return a text in UTF-8 between two newlines, with each letter spelt one way."""
    data = io.BytesIO()
    data.write(b"\n")
    while block := file.read(BLOCK) + file.readline():
        data.write(unicodedata.normalize("NFC", block).replace("\ufeff", "").encode())
    data.write(b"\n")
    return data.getvalue()


def split(data: bytes, separator: str, quote: str) -> Grid:
    """Find the rows that are not blank."""
    limits.refuse_beyond(limits.MOST_UNPACKED_BYTES, len(data), "bytes of text")
    data = data.replace(b"\xc2\xa0", b" ") if 0xA0 in data else data  # no-break spaces
    codes, found = np.frombuffer(data, np.uint8), []
    for start in range(0, len(data), BLOCK):
        block = codes[start : start + BLOCK]
        hits = (block == NEWLINE) | (block == ord(separator)) | (block == ord(quote))
        found.append(np.flatnonzero(hits).astype(np.int32) + start)
    cuts = np.concatenate(found)
    kinds = codes[cuts]
    ends, marks = kinds == NEWLINE, kinds == ord(quote)
    limits.refuse_beyond(limits.MOST_CELLS, int(np.count_nonzero(~marks)) - 1, "cells")
    lines = np.arange(np.count_nonzero(ends)) + 1
    if quoted := marks.any():
        real = ~(marks | _inside(data, cuts, marks, separator, quote))
        cuts, ends, lines = cuts[real], ends[real], lines[real[ends]]
    starts = cuts[:-1] + 1
    if quoted:
        starts += codes[starts] == ord(quote)
    pairs = np.ndarray(len(data) - 1, np.uint16, data, strides=1)
    heads = pairs[np.minimum(starts, len(pairs) - 1, out=starts)].view("S2")
    firsts = np.flatnonzero(ends)
    rows = firsts[:-1], np.diff(firsts), lines[:-1]
    return _without_blanks(Grid(data, separator, quote, cuts, heads, *rows))


def _without_blanks(grid: Grid) -> Grid:
    padding = f"{grid.separator}{grid.quote} \t\n\x1a".encode()
    # Few rows start with two bytes of padding, and only those need a closer look.
    first, second = grid.beginnings(0).view(np.uint8).reshape(-1, 2).T
    is_padding = np.bincount(list(padding), minlength=256) > 0
    keep = ~(is_padding.take(first) & is_padding.take(second)) & (first != NEWLINE)
    for k in np.flatnonzero(~keep).tolist():
        keep[k] = bool(grid.record(k).strip(padding))
    return grid.where(keep)


def _inside(data: bytes, cuts: Array, marks: Array, sep: str, quote: str) -> Array:
    """Whether a quoted cell is open at each cut. The marks open and close by turns."""
    inside = np.logical_xor.accumulate(marks)
    text_beside_mark = (marks[:-1] | marks[1:]) & (np.diff(cuts) > 1)
    if not (inside[-1] or (text_beside_mark & ~inside[:-1]).any()):
        return inside
    # Some marks stand inside a cell, as in 24" screen, or have spaces round them.
    q, edge, found = re.escape(quote), f"[\n{re.escape(sep)}]", []
    quoted = f"{edge} *({q})(?:(?:[^{q}]|{q}{q})*+({q}) *(?={edge}))?"
    for cell in re.finditer(quoted.encode(), data):
        if not cell[2]:
            line = data.count(NEWLINE, 0, cell.end())
            raise TableError(
                f"Line {line} has a quotation mark that is never closed, or that has "
                'text after it. Correct it or, if no cell is quoted, use quote="".'
            )
        found += [cell.start(1), cell.start(2)]
    return np.logical_xor.accumulate(np.isin(cuts, found))
