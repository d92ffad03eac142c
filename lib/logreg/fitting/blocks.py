"""Estimate a block of the Hessian, Aᵀ diag(curvature) A, and solve with it.

Two savings make this cheap. The block comes from a sample of the rows, drawn in
proportion to their curvature (a sub-sampled Newton method). And only the *heavy*
columns, which have the most curvature, are in it: each of the others keeps just its
mean and its variance.
"""

from dataclasses import dataclass

import numpy as np

from logreg._types import Array
from logreg.fitting.costs import block_width, sample_size
from logreg.fitting.design import Design, entrywise, total
from logreg.fitting.linalg import TRUSTED_PIVOT, Cholesky
from logreg.fitting.orthant import movable
from logreg.fitting.parallel import ordered_map
from logreg.fitting.problem import Problem
from logreg.objective import Examples, gram, weighted_sums

# How far, in log-odds, one weight's own slope may move a typical row in one step.
LONGEST_MOVE = 10
# From this width float32 halves a block's cost, and above this pivot it is enough.
FLOAT32_WIDTH, FLOAT32_PIVOT = 256, 1e-4


@dataclass
class Block:
    """A `factor` for the `heavy` columns and the bias, and a diagonal for the rest."""

    heavy: Array
    factor: Cholesky
    means: Array
    inverse_variances: Array
    is_faithful: bool = False  # a plain sample of the Hessian, with every column

    def solve(self, slope: Array) -> Array:
        """Return the block's inverse times the slope."""
        # A light column is centred, so that moving it does not act as a bias too.
        move = (slope - self.means * slope[-1]) * self.inverse_variances
        move[self.heavy] = self.factor.solve(slope[self.heavy])
        move[-1] -= self.means @ move
        return move

    def part(self, columns: Array) -> "Block":
        """Return the block of some columns, in order and with the bias among them."""
        places = np.searchsorted(columns, self.heavy)
        kept = columns[places] == self.heavy
        light = self.means[columns], self.inverse_variances[columns]
        return Block(places[kept], self.factor.part(kept), *light)


def estimate_blocks(
    problem: Problem, theta: Array, slope: Array, contrasts: Array, effort: float
) -> list[Block]:
    """Return a block for each contrast, from `effort` rows for each of its columns."""
    D, width, n = problem.shape[1], block_width(problem), problem.total_weight
    curvatures, squares, sums = _curvatures(problem, theta, contrasts, width < D - 1)
    slopes = contrasts @ slope.reshape(problem.shape)
    least = n * damping(problem, slopes, slice(None)) / LONGEST_MOVE
    extra = np.maximum(problem.ridge[:D], least - squares)
    # Where the penalty outweighs the data, the diagonal is nearly the whole story.
    deserving = (squares > problem.ridge[:D] / 2) & (width > 0)
    if problem.l1:
        deserving &= movable(problem, theta, slope).reshape(problem.shape)

    def block(k: int) -> Block:
        heavy = np.flatnonzero(deserving[k, :-1])
        heavy = np.append(np.sort(heavy[np.argsort(-squares[k, heavy])[:width]]), D - 1)
        size = sample_size(problem, len(heavy), effort)
        for dtype in [np.float32, float] if len(heavy) > FLOAT32_WIDTH else [float]:
            matrix = _sampled_gram(problem.X, heavy, curvatures[k], size, dtype)
            # The sample may have missed the few rows in which a column is not zero.
            missed = squares[k, heavy] - matrix.diagonal()
            missed[missed < squares[k, heavy] / 6] = 0
            factor = Cholesky.of((matrix + np.diag(missed + extra[k, heavy])) / n)
            if factor.smallest_pivot > FLOAT32_PIVOT:
                break
        means = sums[k] / max(squares[k, -1], 1e-300)
        variances = squares[k] * (1 + 1e-7) - sums[k] * means + extra[k]
        light = variances > 1e-290
        light[heavy] = False
        inverses = n * light / np.where(light, variances, 1)
        sound = factor.smallest_pivot > TRUSTED_PIVOT and not missed.any()
        return Block(heavy, factor, means * light, inverses, sound and width == D - 1)

    return list(ordered_map(block, range(len(contrasts))))


def damping(problem: Problem, slopes: Array, columns: Array | slice) -> Array:
    """Return the curvature under which each weight's own step moves a row by 1.

    A column whose few rows are all fitted with confidence looks flat, and the step
    along it would be wild. This damping vanishes at the optimum.
    """
    mean_abs, mean_square = (sizes[columns] for sizes in problem.X.sizes)
    return np.abs(slopes) * mean_square / (mean_abs + 1e-300)


def _curvatures(
    problem: Problem, theta: Array, contrasts: Array, wide: bool
) -> tuple[Array, Array, Array]:
    """Return each row's curvature along each contrast, and its sums with A² and A."""
    U, by_row = problem.family.class_scores(contrasts), []

    def measure(chunk: Examples) -> tuple[Array, Array, Array]:
        P = chunk.family.probabilities(chunk.scores(theta.reshape(problem.shape))).T
        # The curvature along a contrast is its variance under the probabilities.
        variance = np.maximum(U**2 @ P - (U @ P) ** 2, 0) * chunk.weight
        squares = weighted_sums(entrywise(np.square, chunk.X), variance.T)
        sums = weighted_sums(chunk.X, variance.T) if wide else 0 * squares
        return variance.astype(np.float32), squares, sums

    squares = sums = np.zeros(1)
    for part in problem.map(measure, problem.X.row_length * problem.X.is_sparse):
        by_row.append(part[0])
        squares, sums = squares + part[1], sums + part[2]
    return np.hstack(by_row), squares, sums


def _sampled_gram(
    design: Design, heavy: Array, curvature: Array, size: float, dtype: type
) -> Array:
    if len(heavy) == 1:
        return np.full((1, 1), curvature.sum(dtype=float))
    rows, chances = sample_rows(curvature, size)
    weight: Array = (curvature[rows] / chances).astype(dtype)
    sample = design.select(rows, heavy[:-1])
    grams = sample.map(lambda X, part: gram(X, weight[part]), 1, dtype, len(heavy))
    return total(grams)


def sample_rows(importance: Array, size: float) -> tuple[Array, Array]:
    """Draw about `size` rows by their importance. Return them, and their chances."""
    if size >= len(importance):
        return np.arange(len(importance)), np.ones(len(importance))
    # A row of at least this importance is certain to be drawn.
    certain = np.float32(importance.sum(dtype=float) / size + 1e-37)
    draws = np.random.default_rng(0).random(len(importance), dtype=np.float32)
    rows = np.flatnonzero(certain * draws < importance)
    return rows, np.minimum(importance[rows] / certain, 1, dtype=float)
