"""The design matrix, read a chunk of rows at a time so that X is never copied."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from logreg._types import Array, Matrix
from logreg.fitting.parallel import ordered_map

Outcome = TypeVar("Outcome")

# A chunk of this size stays in the cache between the two products of a pass.
CHUNK_BYTES = 2**22
MOST_CHUNK_ROWS = 2**14
# So many entries may be copied however small X is.
FEW_ENTRIES = 2**19
# With no more columns than this, leaving some out saves nothing.
FEW_COLUMNS = 50
# Sparse products are slow enough for two threads to share even so few entries.
SHARED_ENTRIES = 2**17


@dataclass(frozen=True, eq=False)
class Design:
    """The matrix ((X − shift) / scale)[rows, columns], for a dense or CSR array X.

    `logreg.fitting.units` chooses the shift and the scale, if any are needed.
    """

    X: Matrix
    units: tuple[Array, Array] | None = None
    rows: Array | None = None
    columns: Array | None = None
    _pieces: dict[Any, list[slice]] = field(default_factory=dict, init=False)
    _chunks: dict[Any, Matrix] = field(default_factory=dict, init=False)

    @cached_property
    def shape(self) -> tuple[int, int]:
        """(n, d), the numbers of rows and columns."""
        n = self.X.shape[0] if self.rows is None else len(self.rows)
        return n, self.X.shape[1] if self.columns is None else len(self.columns)

    @cached_property
    def is_sparse(self) -> bool:
        """Whether X is a sparse array."""
        return not isinstance(self.X, np.ndarray)

    @cached_property
    def row_length(self) -> float:
        """The mean number of stored entries in a row of X."""
        return max(self.X.size / self.X.shape[0], 1)

    @cached_property
    def shift_and_scale(self) -> tuple[Array, Array]:
        """What each of the d columns has been reduced by, and then divided by."""
        if self.units is None:
            return np.zeros(self.shape[1]), np.ones(self.shape[1])
        kept = slice(None) if self.columns is None else self.columns
        return self.units[0][kept], self.units[1][kept]

    @cached_property
    def sizes(self) -> tuple[Array, Array]:
        """The mean absolute value and the mean square of each column of [X, 1]."""
        dtype = np.float32 if np.can_cast(self.X.dtype, np.float32) else float
        with np.errstate(over="ignore", invalid="ignore"):
            mean_abs, mean_square = self.column_means(np.abs, np.square, dtype=dtype)
        return np.append(mean_abs, 1), np.append(mean_square, 1)

    def column_means(
        self, *functions: Callable[[Array], Array], dtype: Any = float
    ) -> Array:
        """Average, down each column, some functions that leave zero as it is."""

        def shares(X: Matrix, _: slice) -> Array:
            share = np.full(X.shape[0], 1 / self.shape[0], dtype=dtype)
            return np.array([entrywise(f, X).T @ share for f in functions], dtype=float)

        return total(self.map(shares, self.row_length, dtype))

    def select(
        self, rows: Array | None = None, columns: Array | None = None
    ) -> "Design":
        """Return the design of some rows and columns, given in order as indices."""
        if columns is not None and len(columns) == self.shape[1]:
            columns = None
        rows, columns = _within(self.rows, rows), _within(self.columns, columns)
        return replace(self, rows=rows, columns=columns)

    def copied(self, dtype: Any = float) -> "Design":
        """Return the same numbers copied out, to be read many times."""
        return Design(self.chunk(slice(0, self.shape[0]), dtype))

    def can_copy(self, columns: Array) -> bool:
        """Say whether a mask's columns are so small a part of X as to merit a copy."""
        sample = columns[self.X.indices[::97]] if self.is_sparse else columns
        most = 0.5 if self.X.size <= 2 * FEW_ENTRIES else 0.2
        return len(columns) > FEW_COLUMNS and bool(sample.sum() <= most * len(sample))

    def map(
        self,
        work: Callable[[Matrix, slice], Outcome],
        width: float = 1,
        dtype: Any = float,
        side: int = 8,
    ) -> Iterator[Outcome]:
        """Yield work(chunk, rows) for each chunk.

        The work makes `width` numbers a row, and perhaps a matrix of this `side`.
        """
        key = width, dtype, side
        if key not in self._pieces:
            self._pieces[key] = self._cut(*key)
        pieces = self._pieces[key]
        return ordered_map(lambda rows: work(self.chunk(rows, dtype), rows), pieces)

    def chunk(self, rows: slice, dtype: Any = float) -> Matrix:
        """Return consecutive rows, and keep them if that costs little memory."""
        key = rows.start, rows.stop, dtype
        if key in self._chunks:
            return self._chunks[key]
        if self.rows is not None:
            X = self.X[self.rows[rows]]
        else:
            X = _sparse_rows(self.X, rows) if self.is_sparse else self.X[rows]
        if self.columns is not None:
            X = X[:, self.columns] if self.is_sparse else X.take(self.columns, axis=1)
        if self.units is not None:
            X = _in_units(X, *self.shift_and_scale)
        if X.dtype != dtype:
            X = entrywise(lambda entries: entries.astype(dtype), X)
        if self._is_read_in_place(dtype) or self.X.size <= FEW_ENTRIES:
            self._chunks[key] = X
        return X

    def to_own_units(self, Theta: Array) -> tuple[Array, Array]:
        """Return the W and b that give X the scores that Theta gives the design."""
        shift, scale = self.shift_and_scale
        W = Theta[..., :-1] / scale
        return W, Theta[..., -1] - W @ shift

    def _cut(self, width: float, dtype: Any, side: int) -> list[slice]:
        n, d = self.shape
        if not self.is_sparse:
            width = max(width, self.row_length * np.dtype(dtype).itemsize / 8)
        elif not self._is_read_in_place(dtype):
            width = max(width, 2 * self.row_length)
        size = min(CHUNK_BYTES / 8 / width, MOST_CHUNK_ROWS)
        if self.is_sparse:
            size = min(size, max(n / 1.9, SHARED_ENTRIES / self.row_length))
        # A chunk should hold well over the d numbers, or the matrix, that it returns.
        size = max(size, 8 * d / self.row_length, 2 * side)
        count = 1 if size >= n else 2 * int(-(-n // (2 * size)))  # to share out evenly
        return [slice(n * i // count, n * (i + 1) // count) for i in range(count)]

    def _is_read_in_place(self, dtype: Any) -> bool:
        unchanged = self.rows is None and self.columns is None and self.units is None
        return unchanged and self.X.dtype == dtype


@dataclass
class Rounding:
    """A float32 chunk that rounds what it multiplies. NumPy would widen the chunk."""

    array: Array

    @property
    def T(self) -> "Rounding":
        """The transpose."""
        return Rounding(self.array.T)

    def __matmul__(self, other: Array) -> Array:
        # Arithmetic is many times slower on numbers that float32 can barely hold.
        return self.array @ (other * (np.abs(other) > 1e-20)).astype(np.float32)


class _Rows(sparse.csr_array):
    """A chunk that keeps its transpose, a view that is slow to make at every pass."""

    T = cached_property(sparse.csr_array.transpose)


def total(parts: Iterator[Any]) -> Any:
    """Add up arrays, or tuples of them, in order and in place."""
    whole = next(parts)
    for part in parts:
        if isinstance(whole, tuple):
            whole = tuple(a + b for a, b in zip(whole, part, strict=True))
        else:
            whole += part
    return whole


def entrywise(function: Callable[[Array], Array], X: Matrix) -> Matrix:
    """Apply a function that leaves zero as it is to a chunk of any kind."""
    if isinstance(X, Rounding):
        return Rounding(function(X.array))
    if isinstance(X, np.ndarray):
        return function(X)
    return sparse.csr_array((function(X.data), X.indices, X.indptr), X.shape)


def _within(outer: Array | None, inner: Array | None) -> Array | None:
    if outer is None or inner is None:
        return inner if outer is None else outer
    return outer[inner]


def _in_units(X: Matrix, shift: Array, scale: Array) -> Matrix:
    if isinstance(X, np.ndarray):
        X = X - shift
        X /= scale
        return X
    # Only columns that are mostly non-zero have a shift, so X stays sparse.
    X = X - sparse.csr_array(np.ones((X.shape[0], 1))) @ sparse.csr_array([shift])
    X.data /= scale[X.indices]
    return X


def _sparse_rows(X: Matrix, rows: slice) -> Matrix:
    """Return X[rows] for a CSR array, sharing its memory where slicing would copy."""
    starts = X.indptr[rows.start : rows.stop + 1]
    # SciPy copies a small view of a large array, unless it cannot see the large one.
    data, indices = (
        np.asarray(memoryview(array[starts[0] : starts[-1]]))[:]
        for array in (X.data, X.indices)
    )
    shape = (len(starts) - 1, X.shape[1])
    return _Rows((data, indices, starts - starts[0]), shape=shape)
