"""Choose units in which the arithmetic of a fit loses no digits.

Newton's method does not care about units, but floating point does: a timestamp
has its information in its last digits, and the square of 1e200 overflows.
"""

from dataclasses import replace

import numpy as np

from logreg._types import Array
from logreg.matrix.chunks import Chunk
from logreg.matrix.design import Design

# Below this many entries float32 saves no time worth having.
FLOAT32_FROM = 2**22


def column_sizes(design: Design) -> Array:
    """Return each column's mean absolute value; not finite if any entry is not."""

    def share(chunk: Chunk) -> Array:
        rows = chunk.X.shape[0]
        fraction = np.full(rows, 1 / design.n, dtype=chunk.X.dtype)
        return (fraction @ chunk.apply(np.abs).X).astype(float)

    with np.errstate(invalid="ignore"):
        return design.sum(share, design.copy_width)


def fastest_precision(design: Design) -> Design:
    """Use float32 products for a large dense X whose values float32 holds exactly."""
    X = design.X
    if design.is_sparse or X.size < FLOAT32_FROM or not np.can_cast(X.dtype, "f4"):
        return design
    return replace(design, precision=np.float32)


def in_safe_units(design: Design, sizes: Array, l2: float) -> Design:
    """Return the design with far-off columns shifted and extreme ones rescaled.

    Ordinary data is left as it is, so that a pass reads X where it lies.
    """
    rough = design.precision is np.float32
    middle, spread = _middle_and_spread(design)
    far_off = np.abs(middle) / (16 if rough else 256) > spread
    # A column far smaller than the penalty must not blow the penalty up.
    sizes = np.where(sizes > 0, np.maximum(sizes, 1e-50 * np.sqrt(l2)), 1)
    exponent = np.frexp(sizes)[1]
    extreme = np.abs(exponent) > (24 if rough else 60)
    if not (far_off.any() or extreme.any()):
        return design
    shift = np.where(far_off, middle, 0.0)
    scale = np.ldexp(1.0, np.where(extreme, exponent - 1, 0))  # exact to divide by
    return replace(design, shift=shift, scale=scale, precision=np.float64)


def _middle_and_spread(design: Design) -> tuple[Array, Array]:
    """Return each column's median and the range of its middle half, from a sample.

    A mean would not do: one wild value drags it away from all the other rows.
    """
    rows = np.linspace(0, design.n - 1, min(design.n, 63)).astype(int)
    sample = design.X[rows if design.kept_rows is None else design.kept_rows[rows]]
    columns: Array | slice = slice(None)
    if design.is_sparse:
        filled = np.bincount(sample.indices, minlength=design.d)
        columns = np.flatnonzero(filled > len(rows) / 2)
        sample = sample[:, columns].toarray()
    ordered = np.sort(sample, axis=0).astype(float)
    middle, spread = np.zeros(design.d), np.zeros(design.d)
    middle[columns] = ordered[len(rows) // 2]
    quarter = len(rows) // 4
    spread[columns] = ordered[-1 - quarter] / 2 - ordered[quarter] / 2
    # A mostly-ones indicator has no middle half to speak of, yet is harmless.
    flat = (spread[columns] == 0) & (np.abs(ordered[len(rows) // 2]) <= 1)
    spread[columns] += flat * (ordered[-1] / 2 - ordered[0] / 2)
    return middle, spread
