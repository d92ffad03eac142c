"""Find columns that repeat what the others say."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg._types import Array
from logreg.errors import CollinearityError, listing
from logreg.fitting.costs import LARGEST_HESSIAN
from logreg.matrix.design import Design
from logreg.matrix.linalg import Cholesky, stacked_qr

# A combination of columns that cancels to this share of their size counts as zero.
CANCELLED = 1e-9
CURE = "or add a penalty, as in LogisticRegression(l2=1)."


def refuse_dependent_columns(design: Design, names: Sequence[Any]) -> None:
    """Raise CollinearityError unless the columns and the intercept are independent."""
    if design.n <= design.d:
        raise CollinearityError(
            f"X has {design.d:,} columns and only {design.n:,} rows, so its columns "
            "are linearly dependent (collinear) and no one set of weights is best. "
            f"Use fewer columns, {CURE}"
        )
    if columns := [names[j] for j in constant_columns(design)]:
        raise CollinearityError(
            f"X is constant in {listing('column', columns)}. A constant is collinear "
            "with the intercept, which the model adds itself, so no one set of "
            f"weights is best. Drop every constant column, {CURE}",
            columns,
        )
    if design.d < LARGEST_HESSIAN:
        involved = null_space(design)[:-1].any(axis=1)
        if columns := [names[j] for j in np.flatnonzero(involved).tolist()]:
            raise CollinearityError(
                f"X is collinear in {listing('column', columns)}: at least one is a "
                "constant plus multiples of the others, so no one set of weights is "
                "best. Drop a redundant column (one indicator from each full set, "
                f"for example), {CURE}",
                columns,
            )


def constant_columns(design: Design) -> Array:
    """Return the columns that vary by no more than rounding error.

    The design must be in safe units, in which such a column is shifted to zero.
    """
    rounding = np.finfo(float).eps * _offsets(design)
    return np.flatnonzero(design.root_mean_squares <= rounding)


def null_space(design: Design, most: int = 32) -> Array:
    """Return up to `most` combinations v of the columns with A v = 0, as columns."""
    gram = design.sum(lambda chunk: chunk.gram(np.ones(chunk.X.shape[0])))
    factor = Cholesky.of(gram)
    if factor.smallest_pivot > 1e-7:
        return np.empty((len(gram), 0))
    # AᵀA has squared away half of the digits. It can only point to suspects, which
    # repeated solving brings to the fore; A itself must say how well they cancel.
    norms = factor.scale
    suspects = np.random.default_rng(0).normal(size=(len(gram), min(len(gram), most)))
    for _ in range(3):
        solved = [factor.solve(norms * suspect) * norms for suspect in suspects.T]
        suspects = np.linalg.qr(np.transpose(solved))[0]
    left_over = design.map(lambda c: stacked_qr([c.scores(suspects.T / norms)]), most)
    _, sizes, rotation = np.linalg.svd(stacked_qr(left_over))
    sizes = np.pad(sizes, (0, len(rotation) - len(sizes)))
    combinations = suspects @ rotation.T
    # Each stored value is itself rounded, in proportion to its size before any shift.
    eps = 2.0**-23 if design.X.dtype == np.float32 else 2.0**-52
    rounding = eps * (1 + _offsets(design) * np.sqrt(design.n) / norms)
    noise = np.linalg.norm(rounding[:, None] * combinations, axis=0)
    cancelled = (sizes < np.maximum(noise, CANCELLED)) & (sizes < 1e-4)
    null = combinations[:, cancelled]
    null[np.abs(null) < np.clip(100 * sizes[cancelled], 1e-7, 1e-3)] = 0
    return null / norms[:, None]


def _offsets(design: Design) -> Array:
    """Return how far each column of A was shifted, in A's units."""
    return np.append(np.abs(design.column_shift) / design.column_scale, 0)
