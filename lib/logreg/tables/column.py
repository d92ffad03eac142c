"""Decide whether a column's cells are numbers or text, and read them."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from logreg.errors import TableError
from logreg.tables.numbers import (
    CURRENCY,
    MISSING,
    NO_NUMBER,
    as_number,
    could_be_number,
)

MONTH = re.compile(r"(0[1-9]|1[0-2])\.(19|20)\d\d|(19|20)\d\d\.(0[1-9]|1[0-2])")
CODE = re.compile(r"0\d+|\d{16,}")


class Column:
    """A column's distinct cells, and those that are numbers under each decimal mark."""

    def __init__(
        self, name: str, cells: np.ndarray, lines: np.ndarray, stand_ins: list[Any]
    ) -> None:
        self.name, self.lines, self.stand_ins = name, lines, set(map(str, stand_ins))
        self.codes, written = pd.factorize(cells)  # row i holds cells[codes[i]]
        self.cells = list(map(str.strip, written))
        absent = MISSING | {word.lower() for word in self.stand_ins}
        self.gaps = {cell for cell in self.cells if cell.lower() in absent}
        self.known = [cell for cell in self.cells if cell not in self.gaps]
        self.numbers: dict[str, dict[str, tuple[float, str]]] = {".": {}, ",": {}}
        # Twenty different words, and no number among them, settle the matter.
        if any(map(could_be_number, self.known[:20])):
            self.known = list(dict.fromkeys(self.known))  # padding made some twins
            for mark in ".,":
                readings = ((cell, as_number(cell, mark)) for cell in self.known)
                self.numbers[mark] = {cell: n for cell, n in readings if n}

    def place(self, cell: str) -> str:
        """Say where a cell first occurs."""
        line = self.lines[(self.codes == self.cells.index(cell)).argmax()]
        return f"Column {self.name!r} has {cell!r} on line {line}"

    def strays(self, mark: str) -> list[str]:
        """Return the cells that are neither numbers nor marks for a missing one."""
        others = (cell for cell in self.known if cell not in self.numbers[mark])
        return [cell for cell in others if not NO_NUMBER.fullmatch(cell)]

    def why_text(self, mark: str) -> str | None:
        """Return None for numbers, "" for plain words, and otherwise a reason."""
        if not any(self.numbers.values()):
            return "" if self.known else None
        numbers, strays = self.numbers[mark], self.strays(mark)
        if all(MONTH.fullmatch(cell) for cell in self.known):
            return "it holds months"
        if strays and not self.strays(",.".replace(mark, "")):
            return f"it has {strays[0]!r}, and the file's decimal mark is {mark!r}"
        rows = Counter(np.array(self.cells, object)[self.codes])
        filled = sum(rows[cell] for cell in self.known)
        stray_share = sum(rows[cell] for cell in strays) / filled
        if not numbers or (stray_share > 0.5 and len(strays) >= len(numbers)):
            return ""
        whole = all(cell.isdecimal() for cell in numbers)
        few = len(self.known) <= min(12, filled / 2)
        words = strays + [cell for cell in self.known if cell.lower() == "none"]
        # "3+" recurs among 0, 1 and 2, as a slip does not. Codes are many, and differ.
        levels = few and any(rows[word] > 1 for word in words)
        codes = len(strays) >= 10 and (stray_share > 0.1 or "".join(strays).isalnum())
        if whole and any(CODE.fullmatch(cell) for cell in numbers):
            return "it has leading zeros or over 15 digits, as codes do"
        if whole and (levels or codes):
            return f"it mixes numbers with values such as {words[0]!r}"
        if few and len({unit for _, unit in numbers.values() if unit}) > 1:
            return "its few values have different words or signs attached"
        return None

    def as_numbers(self, mark: str, text: list[str], notes: list[str]) -> np.ndarray:
        """Return the values, or refuse a cell that is unlike the others."""
        numbers = self.numbers[mark]
        cure = f"If the column holds categories, use text={[*text, self.name]}."
        huge = [cell for cell, (value, _) in numbers.items() if abs(value) == np.inf]
        for cell in self.strays(mark) + huge:
            fault = "is too large" if cell in huge else "is unlike its other numbers"
            raise TableError(
                f"{self.place(cell)}, which {fault}. Correct the cell, or list it in "
                f"missing= if it marks a gap. {cure}"
            )
        units = {unit: cell for cell, (value, unit) in numbers.items() if unit or value}
        unit = max(units, default="")
        # A bare 5 may stand among sums of money. Beside 5% it could be 5 or 0.05.
        if len(units) > 1 + ("" in units and bool(re.fullmatch(CURRENCY, unit))):
            first, second = [units[unit] for unit in sorted(units)[-2:]]
            raise TableError(
                f"{self.place(first)}, but also {second!r}. Write all its numbers in "
                f"one unit. {cure}"
            )
        if unit:
            how = "so 50% is read as 0.5" if unit == "%" else "read as plain numbers"
            notes.append(f"{self.name!r} is in {unit}, {how}.")
        self.gaps.update(cell for cell in self.known if cell not in numbers)
        values = {cell: value for cell, (value, _) in numbers.items()}
        return np.array(list(map(values.get, self.cells)), float)[self.codes]

    def as_text(self) -> np.ndarray:
        """Return the cells as an array of text, with NaN for the missing ones."""
        if self.known and all(re.fullmatch("[A-Z]{2}", word) for word in self.known):
            self.gaps -= {"NA"} - self.stand_ins  # beside EU and ZA, a place
        if "+" in self.known:
            self.gaps -= {"-"} - self.stand_ins
        cells = np.array(self.cells, object)
        if self.gaps:
            cells[[cell in self.gaps for cell in self.cells]] = np.nan
        return cells[self.codes]
