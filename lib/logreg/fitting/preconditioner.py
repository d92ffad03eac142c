"""A cheap imitation of the inverse Hessian, for the cheaper methods to start from.

It is block Jacobi with a coarse space: one block of the Hessian for each class, and
one for each way of splitting the classes into groups that are seldom confused, such
as shoes and shirts. Without those, a move that a whole group shares looks far
stiffer than it is.
"""

from itertools import pairwise

import numpy as np
from scipy import linalg

from logreg._types import Array, LinearMap
from logreg.fitting.blocks import estimate_blocks
from logreg.fitting.problem import Problem
from logreg.objective import Objective

# A split gets a block if the classes' own blocks overstate its curvature this much.
OVERSTATED = 3
SAMPLE_ROWS = 2000


class Preconditioner:
    """An estimate of H⁻¹ at theta. Call it on a gradient.

    Each block's sample has `rows_per_column` rows for each of its columns. The
    `slope` at theta, if given, restrains steps along columns with no curvature.

    Examples
    --------
    >>> objective = Objective([[1.0], [2.0], [3.0], [4.0]], [0, 1, 0, 1])
    >>> theta = objective.zeros()
    >>> Preconditioner(objective, theta)(objective.gradient(theta)).round(4).tolist()
    [-0.8, 2.0]
    """

    def __init__(
        self,
        objective: Objective,
        theta: Array,
        rows_per_column: float = 8,
        slope: Array | None = None,
    ) -> None:
        self.problem = problem = Problem.of(objective)
        self.theta, slope = theta, problem.zeros() if slope is None else slope
        self.contrasts = U = _contrasts(problem, theta)
        self.blocks = estimate_blocks(problem, theta, slope, U, rows_per_column)
        self.is_faithful = len(U) == 1 and self.blocks[0].is_faithful

    def __call__(self, gradient: Array) -> Array:
        slopes = self.contrasts @ gradient.reshape(self.problem.shape)
        moves = [block.solve(g) for block, g in zip(self.blocks, slopes, strict=True)]
        # A move that all classes share would change no probability.
        return self.problem.family.centre(self.contrasts.T @ moves).ravel()

    def on(self, free: Array) -> LinearMap:
        """Return the estimate for the parameters at these positions alone."""
        C, D = self.problem.shape
        ends = pairwise(np.searchsorted(free, D * np.arange(C + 1)))
        parts = [slice(*pair) for pair in ends]
        pairs = [(self.blocks[k].part(free[i] % D), i) for k, i in enumerate(parts)]
        return lambda g: np.concatenate([block.solve(g[i]) for block, i in pairs])


def _contrasts(problem: Problem, theta: Array) -> Array:
    """Return the patterns across the C scores that get a block, shape (blocks, C)."""
    own = np.eye(problem.shape[0])
    if len(own) < 4 or problem.l1:
        return own
    rows = np.random.default_rng(0).permutation(problem.n)[:SAMPLE_ROWS]
    sample, Theta = problem.on_rows(np.sort(rows)), theta.reshape(problem.shape)
    P = problem.family.probabilities(
        np.vstack([*sample.map(lambda c: c.scores(Theta))])
    )
    # The curvature between classes is the Laplacian of who is confused with whom.
    links = (sample.weight * P.T) @ P * (1 - own) + 1e-12
    degrees = np.diag(links.sum(axis=1))
    shares, patterns = linalg.eigh(degrees - links, degrees)
    splits = patterns.T[1:][shares[1:] < 1 / OVERSTATED]
    splits = splits - splits.mean(axis=1, keepdims=True)
    return np.vstack([own, splits / np.linalg.norm(splits, axis=1, keepdims=True)])
