"""Read a table from a file, as people really save them."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from logreg.errors import TableError, listing
from logreg.tables import delimited, layout, limits, values, workbook


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    text: Collection[str] = (),
    missing: Collection[str | float] | Mapping[str, Any] = (),
    header: bool | None = None,
    names: Sequence[str] | None = None,
    separator: str | None = None,
    quote: str | None = None,
) -> pd.DataFrame:
    """Read a text table or a workbook. Where it is ambiguous, stop and say why.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, xlsx, xls or ods file, of at most 100 MB. It is only ever read.
    sheet : str, optional
        The sheet to read, if a workbook has data on several.
    decimal : {".", ","}, optional
        The decimal mark, if the file leaves it in doubt.
    encoding : str, optional
        The encoding, if the one that was detected is wrong.
    text : collection of str, optional
        Columns to keep as text, whatever they look like.
    missing : collection or mapping, optional
        Stand-ins for a missing value: ``[999]`` for all columns, or by column, as in
        ``{"glucose": [0]}``.
    header : bool, optional
        True accepts a header that looks like data. False says that there is none.
    names : sequence of str, optional
        Names for the columns of a file with no header. With ``header=True``, they
        replace the file's own.
    separator : str, optional
        The character between cells. A space stands for any run of spaces.
    quote : str, optional
        The character round a quoted cell, or "" if no cell is quoted.

    Returns
    -------
    DataFrame
        Each column holds numbers or text, with NaN for a missing cell.
        ``attrs["notes"]`` lists what was skipped or interpreted.

    Raises
    ------
    TableError
        A ValueError that names the cause and the cure.

    Examples
    --------
    >>> from logreg import datasets
    >>> read_table(datasets.FILES / "penguins.csv").shape
    (344, 8)
    """
    path = Path(path).expanduser()
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    if not all(re.fullmatch(r"[ -~\t]?", mark or "") for mark in (separator, quote)):
        raise TableError("separator and quote must each be one plain character.")
    if not isinstance(header, bool | None):
        raise TableError(f"header must be True or False, not {header!r}.")
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}.")
    limits.refuse_beyond(limits.MOST_BYTES, path.stat().st_size, "bytes")
    notes: list[str] = []
    with path.open("rb") as file:
        start = file.read(4)
    if start in (workbook.ZIP, workbook.XLS):
        grid = workbook.from_workbook(path.read_bytes(), sheet, decimal or ".", notes)
    else:
        data = delimited.decode(path, encoding, notes)
        grid = delimited.from_text(data, separator, quote, notes)
        del data  # it is as large as the file, and the grid may hold a copy

    headed = names is None if header is None else header
    headings, grid = layout.find_table(grid, headed, notes)
    labels = layout.column_names(headings, names)
    text = _listed(text)
    if not isinstance(missing, Mapping):
        missing = dict.fromkeys(labels, missing)
    if unknown := [name for name in [*text, *missing] if name not in labels]:
        raise TableError(
            f"There is no {listing('column', unknown[:1])} in {path.name}. It has "
            f"{listing('column', labels, most=200)}."
        )
    stand_ins = [_listed(missing.get(name, ())) for name in labels]
    columns = values.typed(grid, labels, decimal, text, stand_ins, notes)
    for name, heading in zip(labels, headings if names is None else names, strict=True):
        if not heading and pd.isna(columns[name]).all():
            del columns[name]
    if headed and not header:
        layout.refuse_data_as_header(columns, headings)
    table = pd.DataFrame(columns, copy=False)
    table.attrs["notes"] = notes
    return table


def _listed(setting: Any) -> list[Any]:
    return list(setting) if pd.api.types.is_list_like(setting) else [setting]
