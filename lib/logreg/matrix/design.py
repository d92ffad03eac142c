"""The design matrix, read a chunk of rows at a time so that X is never copied."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from logreg._types import Array, Matrix
from logreg.matrix.chunks import Chunk, some_columns, sparse_rows, with_entries
from logreg.matrix.parallel import ordered_map

Outcome = TypeVar("Outcome")

# A chunk of this size stays in the cache between the two products of a pass.
CHUNK_BYTES = 2**22
MOST_CHUNK_ROWS = 2**14
# So many entries may be copied however small X is.
FEW_ENTRIES = 2**19


@dataclass(frozen=True, eq=False)
class Design:
    """The matrix A = [(X − shift) / scale, 1].

    Attributes
    ----------
    X : ndarray or CSR array of shape (n, d)
        The user's numbers, of any numeric type.
    shift, scale : ndarray of shape (d,), optional
        A change of units. See `logreg.matrix.units`.
    precision : dtype
        The type in which dense products run.
    kept_rows, kept_columns : ndarray of indices, optional
        The part of X to use, if not all of it.
    """

    X: Matrix
    shift: Array | None = None
    scale: Array | None = None
    precision: type = np.float64
    kept_rows: Array | None = None
    kept_columns: Array | None = None

    @cached_property
    def n(self) -> int:
        """The number of rows."""
        return self.X.shape[0] if self.kept_rows is None else len(self.kept_rows)

    @cached_property
    def d(self) -> int:
        """The number of columns, not counting the column of ones."""
        return self.X.shape[1] if self.kept_columns is None else len(self.kept_columns)

    @cached_property
    def is_sparse(self) -> bool:
        """Whether X is a sparse array."""
        return sparse.issparse(self.X)

    @cached_property
    def row_length(self) -> float:
        """The mean number of stored entries in a row of X."""
        return self.X.size / max(self.X.shape[0], 1)

    @cached_property
    def copy_width(self) -> int:
        """The `width` to give `map` for work that copies the chunk's entries."""
        # With very many columns it is each chunk's result that fills the memory.
        narrow = self.is_sparse and self.d < 2**17
        return int(2 * self.row_length) + 1 if narrow else 1

    def take(self, rows: Array) -> "Design":
        """Return the design of some of the rows."""
        kept = rows if self.kept_rows is None else self.kept_rows[rows]
        return replace(self, kept_rows=kept)

    def take_columns(self, columns: Array) -> "Design":
        """Return the design of some of the columns, and the column of ones."""
        if len(columns) == self.d:
            return self
        kept = columns if self.kept_columns is None else self.kept_columns[columns]
        return replace(self, kept_columns=kept)

    def gathered(self) -> "Design":
        """Return the same design with its rows copied out, to be read many times."""
        if self.kept_rows is None:
            return self
        return replace(self, X=self.X[self.kept_rows], kept_rows=None)

    def copy_columns(self, columns: Array) -> "Design":
        """Return the design of some columns, copied out to be read many times."""
        X = some_columns(self.X, columns)
        if self.shift is None or self.scale is None:
            return replace(self, X=X)
        return replace(self, X=X, shift=self.shift[columns], scale=self.scale[columns])

    def stored(self, columns: Array) -> float:
        """Return how many entries are stored in some of the columns."""
        return (
            self.entries[0][columns].sum() if self.is_sparse else self.n * len(columns)
        )

    def can_spare(self, entries: float) -> bool:
        """Say whether a copy of so many entries would be small beside X."""
        return entries <= max(self.n * self.row_length / 5, FEW_ENTRIES)

    def in_float64(self) -> "Design":
        """Return the same design with its products in full precision."""
        full = self.precision is np.float64
        return self if full else replace(self, precision=np.float64)

    def map(
        self, work: Callable[[Chunk], Outcome], width: int = 1
    ) -> Iterator[Outcome]:
        """Yield work(chunk) for each chunk, if work makes `width` numbers a row."""
        size = max(min(self._chunk_rows, CHUNK_BYTES // (8 * width)), 16)
        if size >= self.n:
            return iter([work(self._whole)])
        count = 2 * -(-self.n // (2 * size))  # an even number shares out evenly
        edges = [self.n * i // count for i in range(count + 1)]
        pieces = list(map(slice, edges, edges[1:]))
        return ordered_map(lambda rows: work(self.chunk(rows)), pieces)

    def sum(self, work: Callable[[Chunk], Any], width: int = 1) -> Any:
        """Add up work(chunk), an array or a tuple of them, in a fixed order."""
        parts = self.map(work, width)
        total = next(parts)
        for part in parts:
            if isinstance(total, tuple):
                total = tuple(a + b for a, b in zip(total, part, strict=True))
            else:
                total += part
        return total

    def chunk(self, rows: slice) -> Chunk:
        """Return consecutive rows, in the design's units and precision."""
        if (rows.start, rows.stop) in self._sparse_chunks:
            return self._sparse_chunks[rows.start, rows.stop]
        if self.kept_rows is not None:
            X = self.X[self.kept_rows[rows]]
        else:
            X = sparse_rows(self.X, rows) if self.is_sparse else self.X[rows]
        if self.kept_columns is not None:
            X = some_columns(X, self.kept_columns)
        chunk = Chunk(self._converted(X), rows)
        if self._keeps_chunks:
            self._sparse_chunks[rows.start, rows.stop] = chunk
        return chunk

    def to_own_units(self, Theta: Array) -> tuple[Array, Array]:
        """Return the W and b that give X the scores that Theta gives A."""
        W, b = Theta[..., :-1].copy(), Theta[..., -1].copy()
        if self.shift is None or self.scale is None:
            return W, b
        W /= self.scale
        return W, b - W @ self.shift

    @cached_property
    def column_shift(self) -> Array:
        """What has been subtracted from each of the d columns."""
        return self._of_kept_columns(self.shift, default=0.0)

    @cached_property
    def column_scale(self) -> Array:
        """What each of the d columns has been divided by."""
        return self._of_kept_columns(self.scale, default=1.0)

    @cached_property
    def root_mean_squares(self) -> Array:
        """The size of each of the d + 1 columns."""
        squares = self.sum(
            lambda chunk: chunk.apply(np.square).column_sums(), self.copy_width
        )
        return np.sqrt(squares / self.n)

    @cached_property
    def entries(self) -> tuple[Array, Array]:
        """For each of the d + 1 columns, its non-zeros' number and mean square."""

        def sums(chunk: Chunk) -> tuple[Array, Array]:
            counts = chunk.apply(lambda x: (x != 0).astype(x.dtype)).column_sums()
            return counts, chunk.apply(np.square).column_sums()

        counts, squares = self.sum(sums, self.copy_width)
        return counts, squares / np.maximum(counts, 1)

    def _of_kept_columns(self, values: Array | None, default: float) -> Array:
        if values is None:
            return np.full(self.d, default)
        return values if self.kept_columns is None else values[self.kept_columns]

    def _converted(self, X: Matrix) -> Matrix:
        if self.shift is None or self.scale is None:
            if self.is_sparse and X.dtype != float:  # astype would copy the indices
                return with_entries(X, X.data.astype(float))
            return X.astype(self.precision, copy=False)
        shift = self.column_shift
        if not self.is_sparse:
            X = np.subtract(X, shift, dtype=float)
            X /= self.column_scale
            return X
        # Only columns that are mostly non-zero have a shift, so X stays sparse.
        ones = sparse.csr_array(np.ones((X.shape[0], 1)))
        X = X - ones @ sparse.csr_array(shift[None, :])
        if (self.column_scale != 1).any():
            X.data /= self.column_scale[X.indices]
        return X

    @cached_property
    def _chunk_rows(self) -> int:
        if self.is_sparse:
            # Sparse products are slow enough for two threads to share a small X,
            # so a chunk holds just over half of it.
            most = 2**20 if self._is_read_in_place else 2**18
            share = np.clip(self.n * self.row_length / 1.9, 2**17, most)
        else:
            share = CHUNK_BYTES / np.dtype(self.precision).itemsize
        rows = int(share / max(self.row_length, 1))
        # Each chunk returns d numbers a class, so it should hold well over d entries.
        return max(
            min(rows, MOST_CHUNK_ROWS), int(8 * self.d / max(self.row_length, 1))
        )

    @cached_property
    def _whole(self) -> Chunk:
        return self.chunk(slice(0, self.n))

    @cached_property
    def _is_read_in_place(self) -> bool:
        changes = self.kept_rows, self.kept_columns, self.shift
        return all(change is None for change in changes) and self.X.dtype == float

    @cached_property
    def _keeps_chunks(self) -> bool:
        """Sparse chunks are slow to make, so they are kept if they cost no memory."""
        free = self._is_read_in_place or self.can_spare(self.X.size)
        return self.is_sparse and self.kept_rows is None and free

    @cached_property
    def _sparse_chunks(self) -> dict[tuple[int, int], Chunk]:
        return {}


def as_design(X: Any) -> Design:
    """Wrap a table of numbers, in its own units."""
    if isinstance(X, Design):
        return X
    X = sparse.csr_array(X) if sparse.issparse(X) else np.asarray(X)
    if X.ndim != 2:
        raise ValueError(f"X must have shape (n, d), not {X.shape}.")
    return Design(X)
