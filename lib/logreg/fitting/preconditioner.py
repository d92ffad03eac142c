"""A cheap imitation of the inverse Hessian, for L-BFGS to start from.

Curvature between classes is left out, so each class has a block of its own, which
`logreg.fitting.blocks` estimates from a sample of the rows.
"""

import numpy as np

from logreg._types import Array
from logreg.fitting.blocks import estimate_blocks
from logreg.objective import Objective


class Preconditioner:
    """An estimate of H⁻¹ at theta. Call it on a gradient.

    Parameters
    ----------
    objective : Objective
        The function being minimised.
    theta : ndarray
        Where to estimate its curvature.
    rows_per_column : float, default 8
        The size of the sample behind each block, as a multiple of its width.

    Examples
    --------
    >>> objective = Objective([[1.0], [2.0], [3.0], [4.0]], [0, 1, 0, 1])
    >>> theta = objective.zeros()
    >>> Preconditioner(objective, theta)(objective.gradient(theta)).round(4).tolist()
    [-0.8, 2.0]
    """

    def __init__(
        self, objective: Objective, theta: Array, rows_per_column: float = 8
    ) -> None:
        self.theta, self.shape, self.family = theta, objective.shape, objective.family
        blocks = estimate_blocks(objective, theta, rows_per_column)
        self.inverses = [block.inverse() for block in blocks]  # one for each class

    def __call__(self, gradient: Array) -> Array:
        slopes = zip(self.inverses, gradient.reshape(self.shape), strict=True)
        moves = np.array([inverse(slope) for inverse, slope in slopes])
        # A move that all classes share would change no probability.
        return self.family.centre(moves).ravel()
