"""Read numbers as people write them: 1,234.5 or 1.234,5 or ($12) or 7% or 50k."""

import re
import unicodedata

NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")
MISSING = {"", "na", "n/a", "#n/a", "n.a.", "nan", "<na>", "null", "\\n", "?", ".", "-"}
# Among numbers these mean "missing" too. Among words they may be real categories.
NO_NUMBER = re.compile(
    "|".join(map(re.escape, MISSING))
    + r"|[-–—.?*]+|none|nil|missing|unknown|n\.?d\.?|#.+[!?]",
    re.IGNORECASE,
)
CURRENCY = r"(?:[A-Z]{0,2}[$£€¥₹₩₽₺]|USD|EUR|GBP|CHF)"
UNIT = r"(?:%|°[CF]?|[mk]?g|[cmk]?m|ml|lbs?|m?s|h|min|k|bn)"
POWERS = {"%": -2, "k": 3, "thousand": 3, "million": 6, "billion": 9, "bn": 9}
GROUPED = r"[1-9]\d{0,2}(?:,\d\d)*(?:[,'’\s]\d{3})+"
DRESSED = re.compile(
    rf"(?P<sign>[-+(]?)\s*(?P<before>{CURRENCY}?)\s*(?P<inner>[-(]?)"
    rf"(?=\.?\d)(?P<digits>(?:{GROUPED}|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?)"
    rf"(?P<after>\s*(?:{UNIT}|{CURRENCY})|\s+[^\W\d]{{1,8}}|)(?P<close>[-)]?)"
)
NO_MONEY = re.compile(rf"{CURRENCY}\s*-|-\s*{CURRENCY}")  # an accountant's zero
NO_DECIMAL_COMMA = re.compile(r"[$£]\s*[1-9]\d{0,2},\d{3}(?!\d)|,(?![\deE])")
SWAP_MARKS = str.maketrans(".,", ",.")


def as_number(cell: str, decimal: str) -> tuple[float, str] | None:
    """Return a cell's value and unit under one decimal mark, if it is a number.

    >>> as_number("1.234,5 €", ","), as_number("12%", "."), as_number("1,5", ".")
    ((1234.5, '€'), (0.12, '%'), None)
    """
    if cell.isdecimal():
        return float(cell), ""
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    if decimal == ",":
        swapped = cell.translate(SWAP_MARKS)
        return None if NO_DECIMAL_COMMA.search(cell) else as_number(swapped, ".")
    if not (parts := DRESSED.fullmatch(cell)):
        return (0.0, "") if NO_MONEY.fullmatch(cell) else None
    sign = parts["sign"] + parts["inner"] + parts["close"]
    if sign not in ("", "+", "-", "()"):  # accountants write (5) or 5- for −5
        return None
    digits = re.sub(r"[^-+\deE.]", "", parts["digits"])
    value = float(digits) * (-1 if sign in ("-", "()") else 1)
    after = parts["after"].strip()
    if power := POWERS.get(after):
        value, after = float(f"{value * 10**power:.15g}"), "%" if after == "%" else ""
    return value, parts["before"] + after


def could_be_number(cell: str) -> bool:
    """Return whether a cell is a number under either decimal mark."""
    return any(as_number(cell, mark) for mark in ("." if cell.isalnum() else ".,"))
