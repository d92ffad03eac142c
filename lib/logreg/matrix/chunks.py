"""A few rows of the design matrix A = [X, 1], and the products that they enter.

The last column of A is all ones and carries the bias. It is never stored.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import sparse

from logreg._types import Array, Matrix


class Chunk:
    """The rows `rows` of a design matrix; `X` holds them, dense or sparse.

    Products run in the precision of `X`, and results are float64.
    """

    def __init__(self, X: Matrix, rows: slice) -> None:
        self.X, self.rows = X, rows
        self.is_sparse = not isinstance(X, np.ndarray)

    @cached_property
    def _transposed(self) -> Matrix:
        return self.X.T

    def scores(self, Theta: Array) -> Array:
        """Return A Thetaᵀ, shape (rows, C), for Theta of shape (C, d + 1)."""
        W, b = Theta[:, :-1], Theta[:, -1]
        if not self.is_sparse:
            W = W.astype(self.X.dtype, copy=False)
        # With each class's scores together in memory, sums over classes are fast.
        return np.add(self.X @ W.T, b, order="F")

    def transpose_times(self, R: Array) -> Array:
        """Return Rᵀ A, shape (C, d + 1), for R of shape (rows, C)."""
        product = np.empty((R.shape[1], self.X.shape[1] + 1))
        product[:, -1] = R.sum(axis=0)
        product[:, :-1] = (self._transposed @ self._rounded(R)).T
        return product

    def column_sums(self) -> Array:
        """Return the sum of each column of A, shape (d + 1,)."""
        return self.transpose_times(np.ones((self.X.shape[0], 1)))[0]

    def gram(self, weight: Array) -> Array:
        """Return Aᵀ diag(weight) A, shape (d + 1, d + 1), for weights ≥ 0."""
        root = self._rounded(np.sqrt(weight))
        size = self.X.shape[1] + 1
        product = np.empty((size, size))
        if self.is_sparse:
            data = root.repeat(np.diff(self.X.indptr))
            data *= self.X.data
            scaled = with_entries(self.X, data)
            product[:-1, :-1] = _sparse_gram(scaled)
        else:
            scaled = self.X * root[:, None]
            product[:-1, :-1] = scaled.T @ scaled
        product[-1, :-1] = product[:-1, -1] = root @ scaled
        product[-1, -1] = weight.sum()
        return product

    def grams(self, weights: Array) -> Array:
        """Return `gram` of each column of weights, shape (columns, d + 1, d + 1)."""
        rows, d = self.X.shape
        if rows * d > 2**13 or self.is_sparse:
            return np.array([self.gram(weight) for weight in weights.T])
        # With so few entries it is the number of calls that costs, so batch them.
        A, stack = self.dense, weights.T[:, None, :]
        batches = [(A.T * stack[i : i + 32]) @ A for i in range(0, len(stack), 32)]
        return np.concatenate(batches)

    def take_columns(self, columns: Array) -> "Chunk":
        """Return the chunk of some columns of X, given in order."""
        return Chunk(some_columns(self.X, columns), self.rows)

    def apply(self, function: Callable[[Array], Array]) -> "Chunk":
        """Apply to every entry a function that leaves zero as it is."""
        if self.is_sparse:
            return Chunk(with_entries(self.X, function(self.X.data)), self.rows)
        return Chunk(function(self.X), self.rows)

    @property
    def dense(self) -> Array:
        """A itself, shape (rows, d + 1)."""
        X = self.X.toarray() if self.is_sparse else self.X
        A = np.ones((len(X), X.shape[1] + 1), order="F")
        A[:, :-1] = X
        return A

    def _rounded(self, values: Array) -> Array:
        if self.is_sparse or self.X.dtype == np.float64:
            return values
        # Arithmetic is many times slower on numbers that float32 can barely hold.
        return (values * (np.abs(values) > 1e-15)).astype(self.X.dtype)


def _sparse_gram(X: Matrix) -> Array:
    n, d = X.shape
    if X.nnz <= 0.03 * n * d:
        return (X.T @ X).toarray()
    # BLAS is quicker here, on slabs of rows that are small enough to make dense.
    gram, step = np.zeros((d, d)), max(2**18 // d, d)
    for first in range(0, n, step):
        slab = sparse_rows(X, slice(first, first + step)).toarray()
        gram += slab.T @ slab
    return gram


def some_columns(X: Matrix, columns: Array) -> Matrix:
    """Return X[:, columns] for columns in order, without a copy if that is all of X."""
    if len(columns) == X.shape[1]:
        return X
    return X.take(columns, axis=1) if isinstance(X, np.ndarray) else X[:, columns]


def with_entries(X: Matrix, data: Array) -> Matrix:
    """Return a CSR array that holds other numbers in the same places as X."""
    return sparse.csr_array((data, X.indices, X.indptr), X.shape)


def sparse_rows(X: Matrix, rows: slice) -> Matrix:
    """Return X[rows] for a CSR array, sharing its memory where slicing would copy."""
    starts = X.indptr[rows.start : rows.stop + 1]
    # SciPy copies a small view of a large array, unless it cannot see the large one.
    data, indices = (
        np.asarray(memoryview(array[starts[0] : starts[-1]]))[:]
        for array in (X.data, X.indices)
    )
    shape = (len(starts) - 1, X.shape[1])
    return sparse.csr_array((data, indices, starts - starts[0]), shape=shape)
