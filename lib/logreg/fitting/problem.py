"""The core's objective, summed over chunks, with the L1 penalty included."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from logreg._types import Array, Matrix
from logreg.fitting.design import Design, Outcome, Rounding, total
from logreg.objective import Examples, Objective
from logreg.solvers import soft_threshold

# With this share of its entries filled, a sparse chunk's Hessian is quicker dense.
DENSE_ENOUGH = 0.03


@dataclass(eq=False, repr=False)
class Problem(Objective):
    """J with both penalties, where X is a `Design`."""

    total_weight: float
    # A column that was divided by s has a weight s times as large, so the penalties
    # charge it 1 / s.
    charge: Array
    l2: float = 0.0
    l1: float = 0.0
    dtype: Any = float  # the precision of a pass's products

    @classmethod
    def of(cls, J: Objective) -> "Problem":
        """Return the engine's form of an objective."""
        if isinstance(J, Problem):
            return J
        X = Design(sparse.csr_array(J.X) if sparse.issparse(J.X) else J.X)
        charge = np.ones(X.shape[1])
        return cls(X, J.y, J.weight, J.offset, J.family, J.total_weight, charge, J.l2)

    @cached_property
    def charges(self) -> Array:
        """What the penalties count each parameter as."""
        return np.concatenate([self.charge, [0.0]] * self.shape[0])

    @cached_property
    def thresholds(self) -> Array:
        """The L1 penalty's slope on each parameter."""
        return self.l1_thresholds(self.l1)

    def value_and_gradient(self, theta: ArrayLike) -> tuple[float, Array]:
        """Return J and its subgradient of least size, which is zero at the optimum."""
        loss, gradient = super().value_and_gradient(theta)
        if not self.l1:
            return loss, gradient
        t, signs = self.thresholds, np.sign(theta)
        slope = soft_threshold(gradient, t * (signs == 0)) + t * signs
        return loss + float(t @ np.abs(theta)), slope

    def summed_loss(self, Theta: Array) -> tuple[float, Array]:
        """Add up the core's loss and gradient over the chunks."""
        return total(self.map(lambda chunk: chunk.summed_loss(Theta)))

    def summed_hessian(self, Theta: Array, used: Array) -> Array:
        """Add up the core's Hessian. Weights in unused columns must be zero."""
        kept, part = used.sum(axis=0) > 0, self.in_float64()
        if not kept.all():
            part = part.on_columns(np.flatnonzero(kept[:-1]))
            Theta, used = Theta[:, kept], used[:, kept]

        def hessian(chunk: Examples) -> Array:
            n, d = chunk.X.shape
            if self.X.is_sparse and chunk.X.nnz > DENSE_ENOUGH * n * d:
                chunk.X = chunk.X.toarray()
            return chunk.summed_hessian(Theta, used)

        width = max(len(Theta) ** 2, Theta.shape[1])
        return total(part.map(hessian, width, int(used.sum())))

    def map(
        self, work: Callable[..., Outcome], width: float = 1, side: int = 8
    ) -> Iterator[Outcome]:
        """Yield work(chunk) for each chunk of `Examples`, as `Design.map` does."""

        def on_chunk(X: Matrix, rows: slice) -> Outcome:
            X = X if self.dtype is float else Rounding(X)
            labelled = self.y[rows], self.weight[rows], self.offset[rows]
            return work(Examples(X, *labelled, self.family))

        return self.X.map(on_chunk, max(width, self.shape[0]), self.dtype, side)

    def on_rows(self, rows: Array) -> Self:
        """Return the problem on some of the rows."""
        weight, offset = self.weight[rows], self.offset[rows]
        part = replace(self, X=self.X.select(rows), y=self.y[rows], offset=offset)
        return replace(part, weight=weight, total_weight=weight.sum())

    def on_columns(self, columns: Array) -> Self:
        """Return the problem on some of the columns, given in order."""
        return replace(
            self, X=self.X.select(None, columns), charge=self.charge[columns]
        )

    def copied(self) -> Self:
        """Return the same problem with its X copied out, to be read many times."""
        return replace(self, X=self.X.copied(self.dtype))

    def in_float64(self) -> Self:
        """Return the same problem with its products in full precision."""
        return self if self.dtype is float else replace(self, dtype=float)
