"""Linear algebra for symmetric positive matrices that may be nearly singular."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.linalg import blas, lapack

from logreg._types import Array, LinearMap


class Cholesky:
    """Solve H x = b through H = S Rᵀ R S, where S makes the diagonal 1.

    Attributes
    ----------
    smallest_pivot : float
        The smallest share of a column's square that the earlier columns leave
        unexplained. A solve keeps about 16 + log10(smallest_pivot) digits.
    """

    def __init__(self, R: Array, scale: Array, smallest_pivot: float) -> None:
        self.R, self.scale, self.smallest_pivot = R, scale, smallest_pivot

    @classmethod
    def of(cls, H: Array, jitter: float = 0.0) -> "Cholesky":
        """Factor H, adding as little to its diagonal as lets that succeed."""
        scale = np.sqrt(H.diagonal())
        scale[scale == 0] = 1.0
        intact = True
        while True:
            unit = H / scale
            unit /= scale[:, None]
            unit.flat[:: len(H) + 1] += jitter
            R, failed = lapack.dpotrf(unit.T, overwrite_a=True, clean=False)
            if not failed or jitter > 1:
                return cls(R, scale, float(R.diagonal().min() ** 2) if intact else 0.0)
            jitter, intact = max(30 * jitter, 1e-14), False

    @classmethod
    def of_root(cls, root: Array) -> "Cholesky":
        """Factor H = rootᵀ root without forming it, which keeps twice the digits."""
        scale = np.linalg.norm(root, axis=0)
        scale[scale == 0] = 1.0
        # The floor stops rounding error from being read as a direction.
        R = stacked_qr([root / scale, 1e-12 * np.eye(len(scale))])
        return cls(np.asfortranarray(R), scale, float((R.diagonal() ** 2).min()))

    def solve(self, b: Array) -> Array:
        """Return H⁻¹ b."""
        halfway = blas.dtrsv(self.R, b / self.scale, trans=1)
        return blas.dtrsv(self.R, halfway) / self.scale

    def inverse_root(self) -> Array:
        """Return a matrix L for which H⁻¹ = L Lᵀ."""
        return np.triu(lapack.dtrtri(self.R)[0]) / self.scale[:, None]


def stacked_qr(blocks: Iterable[Array]) -> Array:
    """Return the triangular factor R of the blocks stacked one above another."""
    R: Any = None
    for block in blocks:
        R = np.linalg.qr(block if R is None else np.vstack([R, block]), mode="r")
    return R


def conjugate_gradients(
    times: LinearMap, b: Array, precondition: LinearMap, goal: float, limit: int
) -> tuple[Array, Array]:
    """Solve H x = b from products with H, and return x and H x.

    It stops when the error, as it would show in xᵀHx, seems to have fallen tenfold
    and to be down to the goal. What `precondition` leaves at zero stays zero in x.
    """
    x, residual = np.zeros_like(b), b
    direction = precondition(residual)
    size = residual @ direction
    goal, longest = min(goal, size / 10), 1.0
    for _ in range(limit):
        # A long stride betrays a flat direction, where a small residual hides much.
        if size * longest <= goal:
            break
        bent = times(direction)
        curvature = direction @ bent
        if not curvature > 0:
            break
        stride = size / curvature
        x, residual = x + stride * direction, residual - stride * bent
        longest = max(longest, stride)
        corrected = precondition(residual)
        size, previous = residual @ corrected, size
        direction = corrected + size / previous * direction
    return x, b - residual
