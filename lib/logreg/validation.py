"""Check what a user passes to the estimator, and say plainly what is wrong."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import column_or_1d, validate_data

from logreg._types import Array, Matrix
from logreg.errors import InputError, listing
from logreg.matrix.chunks import Chunk, with_entries
from logreg.matrix.design import Design


def checked_penalty(name: str, strength: Any) -> float:
    """Return a penalty's strength as a float."""
    if not isinstance(strength, Real) or not 0 <= float(strength) < np.inf:
        raise InputError(f"{name} must be a finite number ≥ 0, not {strength!r}.")
    return float(strength)


def column_names(X: Any, d: int) -> Sequence[Any]:
    """Return what to call each column in a message: its name, or its position."""
    return list(X.columns) if hasattr(X, "columns") else range(d)


def checked_features(model: BaseEstimator, X: Any, reset: bool) -> Matrix:
    """Return X as a numeric array or a CSR array, without a copy where possible.

    With `reset` the model records X's columns; without, they must match the record.
    """
    if isinstance(X, pd.DataFrame):
        _refuse_text_columns(X)
    elif isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(float), np.nan)
    ready = type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "biuf"
    try:
        X = validate_data(
            model,
            X,
            reset=reset,
            skip_check_array=bool(ready),
            accept_sparse="csr",
            ensure_all_finite=False,
        )
    except ValueError as error:
        raise InputError(str(error).strip().rstrip(".") + ".") from None
    if sparse.issparse(X):
        X = sparse.csr_array(X)
        if X.dtype.kind != "f":  # astype would also sort the entries, which is slow
            X = with_entries(X, X.data.astype(float))
        return X
    return X if X.dtype.kind in "biuf" else X.astype(float)


def _refuse_text_columns(X: pd.DataFrame) -> None:
    names = []
    for position, (name, dtype) in enumerate(X.dtypes.items()):
        if dtype.kind in "biufc":
            continue
        column = X.iloc[:, position].dropna()
        if dtype.kind in "mM" or pd.to_numeric(column, errors="coerce").isna().any():
            names.append(name)
    if names:
        raise InputError(
            f"X must hold numbers, but there is text or a date in "
            f"{listing('column', names)}. Turn categories into indicator columns "
            "with pd.get_dummies(X, drop_first=True), and dates into numbers.",
            columns=names,
        )


def refuse_missing_features(X: Matrix, names: Sequence[Any]) -> None:
    """Raise InputError if X holds NaN or infinity, saying where."""
    faults = {"a missing value (NaN)": np.isnan, "an infinite value": np.isinf}
    for fault, test in faults.items():
        rows, positions = _find(X, test)
        if rows:
            columns = [names[j] for j in positions]
            raise InputError(
                f"X has {fault} in {listing('row', rows)} (counting from 0), "
                f"{listing('column', columns)}. Drop those rows or fill them in.",
                columns=columns,
                rows=rows,
            )


def _find(X: Matrix, test: Callable[[Array], Array]) -> tuple[list[int], list[int]]:
    """Return the rows and the columns that hold an entry that passes the test."""

    def hits(chunk: Chunk) -> Array:
        rows, columns = chunk.apply(test).X.nonzero()
        return np.array([chunk.rows.start + rows, columns])

    rows, columns = np.concatenate(list(Design(X).map(hits)), axis=1)
    return np.unique(rows).tolist(), np.unique(columns).tolist()


def checked_weights(sample_weight: Any, n: int) -> Array | None:
    """Return one finite, non-negative weight for each row, or None."""
    if sample_weight is None:
        return None
    try:
        weight = np.asarray(sample_weight, dtype=float)
    except (TypeError, ValueError):
        raise InputError("sample_weight must hold numbers, none missing.") from None
    if weight.ndim == 0:
        weight = np.full(n, weight)
    if weight.shape != (n,):
        raise InputError(
            f"X has {n:,} rows, so sample_weight must have shape ({n},), "
            f"not {weight.shape}."
        )
    for bad, fault in (
        (~np.isfinite(weight), "missing or infinite"),
        (weight < 0, "negative"),
    ):
        if rows := np.flatnonzero(bad).tolist():
            raise InputError(
                f"sample_weight is {fault} in {listing('row', rows)} (counting from "
                "0). A weight is the number of times that a row counts.",
                rows=rows,
            )
    if not weight.any():
        raise InputError("Every sample weight is zero, so there is nothing to fit.")
    return weight


def checked_labels(y: Any, n: int) -> Array:
    """Return one label for each row, with none missing."""
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if labels.dtype.kind == "c":
        raise InputError("Complex data not supported: y must hold class labels.")
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = column_or_1d(labels, warn=True)
    if labels.shape != (n,):
        raise InputError(
            f"X has {n:,} rows, so y should be a 1d array of {n:,} labels, "
            f"but its shape is {labels.shape}."
        )
    # NumPy turns a NaN in a list of strings into the string "nan".
    as_given = labels.dtype.kind == "U" and not isinstance(y, np.ndarray)
    missing = pd.isna(np.asarray(y, dtype=object).ravel() if as_given else labels)
    if rows := np.flatnonzero(missing | np.ma.getmask(y)).tolist():
        raise InputError(
            f"y has a missing value (NaN) in {listing('row', rows)} (counting from 0). "
            "Drop the rows that have no label.",
            rows=rows,
        )
    return labels


def encode_labels(labels: Array, weighted: bool) -> tuple[Array, Array]:
    """Return the sorted classes, and each label's index among them."""
    classes = _distinct(labels)
    if len(classes) < 2:
        where = " among the rows of positive weight" if weighted else ""
        raise InputError(
            f"y has only one class{where}, {classes.tolist()[0]!r}. "
            "A classifier needs examples of at least two.",
            classes=classes.tolist(),
        )
    _refuse_continuous(classes, len(labels))
    if len(classes) == 2:
        return classes, (labels == classes[1:]).view(np.uint8)
    indices = np.searchsorted(classes, labels)
    return classes, indices.astype(np.min_scalar_type(len(classes)))


def _distinct(labels: Array) -> Array:
    if labels.dtype.kind in "biuf":
        ends = np.array([labels.min(), labels.max()])
        if ends[0] < ends[1] and ((labels == ends[0]) | (labels == ends[1])).all():
            return ends  # two classes, found without sorting
    if labels.dtype != object:
        return np.unique(labels)
    try:
        return np.fromiter(sorted(set(labels)), dtype=object)
    except TypeError:
        kinds = " and ".join(sorted({type(label).__name__ for label in labels}))
        raise InputError(
            f"Unknown label type: y holds labels of type {kinds}, which cannot be "
            "put in order. Use one type, for example with y.astype(str)."
        ) from None


def _refuse_continuous(classes: Array, n: int) -> None:
    values = classes.tolist()
    if not all(isinstance(value, int | float) for value in values):
        return
    if np.inf in map(abs, values):
        raise InputError("y has an infinite value, which cannot be a class label.")
    fractional = len(values) > 2 and any(value % 1 for value in values)
    if fractional or len(values) > max(n / 2, 20):
        raise InputError(
            f"Unknown label type: y looks continuous, with {len(values):,} different "
            f"numbers in {n:,} rows. Logistic regression predicts classes. Use a "
            "regression model, or y.astype(str) if these really are class labels."
        )
