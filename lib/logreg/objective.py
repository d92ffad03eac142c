"""The function that a fit minimises, with its gradient and Hessian."""

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg._types import Array
from logreg.hessian import InverseHessian
from logreg.losses import family_for
from logreg.matrix.chunks import Chunk
from logreg.matrix.design import Design, as_design


class Objective:
    """J = (Σ cross-entropy + (l2/2)‖W‖²) / n, for any number of classes.

    The parameters travel as one flat vector, `theta`. For two classes it is
    ``[w_1, …, w_d, b]``; for K classes it is K such rows, end to end.

    Parameters
    ----------
    X : array_like or sparse matrix of shape (n, d)
        The features, used in their own units.
    y : array_like of shape (n,)
        Class indices, from 0 to K − 1.
    l2 : float, default 0
        The strength of the penalty on W. The bias is not penalised.
    sample_weight : array_like of shape (n,), optional
        How many times each row counts; n in the formula is then their sum.
    n_classes : int, optional
        K, if y may lack the last class.

    Attributes
    ----------
    shape : tuple
        (C, d + 1), where C is the number of scores: 1 for two classes, else K.
    family : Bernoulli or Categorical
        The loss as a function of the scores.

    Examples
    --------
    >>> objective = Objective([[1.0], [2.0], [3.0]], [0, 1, 1])
    >>> loss, gradient = objective.value_and_gradient(objective.zeros())
    >>> round(loss, 4), gradient.round(4).tolist()
    (0.6931, [-0.6667, -0.1667])
    """

    def __init__(
        self,
        X: Any,
        y: ArrayLike,
        l2: float = 0.0,
        sample_weight: ArrayLike | None = None,
        n_classes: int | None = None,
    ) -> None:
        self.design = as_design(X)
        self.n, self.l2 = self.design.n, l2
        self.y = _checked_indices(y, self.n)
        self.n_classes = n_classes or max(int(self.y.max()) + 1, 2)
        self.family = family_for(self.n_classes)
        self.shape = (self.family.n_scores, self.design.d + 1)
        self.size = self.shape[0] * self.shape[1]
        weight = 1.0 if sample_weight is None else sample_weight
        self.weight = np.broadcast_to(np.asarray(weight, dtype=float), self.n)
        self.total_weight = float(
            self.n if sample_weight is None else self.weight.sum()
        )
        # The penalty is on the weights in X's own units, and spares the bias.
        self._unit = np.append(1 / self.design.column_scale, 0.0)
        self.ridge = (np.sqrt(l2) * self._unit) ** 2

    def zeros(self) -> Array:
        """Return the theta at which every weight and bias is 0."""
        return np.zeros(self.size)

    def unpack(self, theta: ArrayLike) -> tuple[Array, Array]:
        """Return W, shape (C, d), and b, shape (C,)."""
        Theta = np.reshape(theta, self.shape)
        return Theta[:, :-1], Theta[:, -1]

    def value(self, theta: ArrayLike) -> float:
        """Return J at theta."""
        return self.value_and_gradient(theta)[0]

    def gradient(self, theta: ArrayLike) -> Array:
        """Return the gradient of J at theta, a vector like theta."""
        return self.value_and_gradient(theta)[1]

    def value_and_gradient(self, theta: ArrayLike) -> tuple[float, Array]:
        """Return J and its gradient, from one pass over the data."""
        Theta = np.asarray(theta, dtype=float).reshape(self.shape)

        def sums(chunk: Chunk) -> tuple[float, Array]:
            y, weight = self.y[chunk.rows], self.weight[chunk.rows]
            Z = chunk.scores(Theta)
            losses = weight * self.family.loss(Z, y)
            residuals = weight[:, None] * self.family.residual(Z, y)
            return losses.sum(), chunk.transpose_times(residuals)

        loss, gradient = self.design.sum(sums, width=len(Theta))
        pull = self.ridge * Theta
        loss, gradient = loss + np.vdot(pull, Theta) / 2, gradient + pull
        return float(loss / self.total_weight), gradient.ravel() / self.total_weight

    def hessian(self, theta: ArrayLike) -> Array:
        """Return the matrix of J's second derivatives, shape (size, size)."""
        Theta = np.asarray(theta, dtype=float).reshape(self.shape)
        C, D = self.shape
        k, j = np.tri(C).nonzero()  # each pair of scores, once
        sign = np.where(k == j, 1.0, -1.0)  # between two classes curvature is negative

        def sums(chunk: Chunk) -> Array:
            curvature = self.family.curvature(chunk.scores(Theta))[:, k, j]
            return chunk.grams(self.weight[chunk.rows, None] * sign * curvature)

        blocks = self.design.sum(sums, width=max(C * C, self.design.copy_width))
        blocks *= sign[:, None, None]
        H = np.empty((self.size, self.size))
        H.reshape(C, D, C, D)[k, :, j] = H.reshape(C, D, C, D)[j, :, k] = blocks
        np.einsum("kjkj->kj", H.reshape(C, D, C, D))[:] += self.ridge
        H /= self.total_weight
        return H

    def newton_direction(self, theta: Array, gradient: Array) -> Array:
        """Solve H · direction = −gradient, with H the Hessian at theta."""
        Theta = theta.reshape(self.shape)
        # What the classes share feels only the penalty, and is undone in one step.
        shared = Theta - self.family.centre(Theta)
        rest = gradient - (self.ridge * shared).ravel() / self.total_weight
        return -InverseHessian(self, theta)(rest) - shared.ravel()

    def l1_thresholds(self, l1: float) -> Array:
        """Return t such that t @ abs(theta) is the term l1‖W‖₁ / n of J."""
        return np.tile(l1 / self.total_weight * self._unit, self.shape[0])

    def subset(self, rows: Array, counts: ArrayLike = 1.0) -> "Objective":
        """Return the estimate of J from some rows, each counted `counts` times."""
        weight = self.weight[rows] * np.asarray(counts)
        l2 = self.l2 * weight.sum() / self.total_weight
        design = self.design.take(rows)
        return Objective(design, self.y[rows], l2, weight, self.n_classes)

    def on(self, design: Design) -> "Objective":
        """Return the objective on another view of the same rows."""
        return Objective(design, self.y, self.l2, self.weight, self.n_classes)

    def in_float64(self) -> "Objective":
        """Return the same objective with its products in full precision."""
        exact = copy(self)
        exact.design = self.design.in_float64()
        return exact

    def constant_model(self) -> Array:
        """Return the best theta that has W = 0: it predicts each class's share."""
        logs = np.log(self.class_totals)
        b = logs[1] - logs[0] if self.shape[0] == 1 else logs - logs.mean()
        Theta = np.zeros(self.shape)
        Theta[:, -1] = b
        return Theta.ravel()

    @cached_property
    def class_totals(self) -> Array:
        """The weight of the rows in each class, shape (K,)."""
        totals = np.zeros(self.n_classes)
        for first in range(0, self.n, 2**16):  # in pieces, as bincount copies its input
            rows = slice(first, first + 2**16)
            totals += np.bincount(self.y[rows], self.weight[rows], self.n_classes)
        return totals


def _checked_indices(y: ArrayLike, n: int) -> Array:
    y = np.asarray(y)
    if y.shape != (n,):
        raise ValueError(f"X has {n} rows, so y must have shape ({n},), not {y.shape}.")
    if y.dtype.kind == "b" or (y.dtype.kind == "f" and np.all(y == y.round())):
        y = y.astype(np.intp)
    if y.dtype.kind not in "iu" or y.min() < 0:
        raise ValueError(
            "y must hold class indices 0, 1, 2, …; "
            "np.unique(y, return_inverse=True) makes them from labels."
        )
    return y
