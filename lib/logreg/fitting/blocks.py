"""Estimate the Hessian's block for one class, Aᵀ diag(p(1 − p)) A, and invert it.

Two savings make this cheap. The block is estimated from a sample of the rows,
mostly those that the model is unsure of. And only the columns with the most
curvature are in it: each of the others keeps just its mean and its variance.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg._types import Array
from logreg.fitting.costs import affordable_rows
from logreg.matrix.chunks import Chunk
from logreg.matrix.linalg import Cholesky
from logreg.matrix.parallel import ordered_map
from logreg.objective import Objective


@dataclass(frozen=True)
class InverseBlock:
    """The inverse of a `Block`, as a function of a vector."""

    heavy: Array
    factor: Cholesky
    means: Array
    inverse_variances: Array
    is_faithful: bool

    def __call__(self, slope: Array) -> Array:
        # A light column is centred, so that moving it does not act as a bias too.
        move = (slope - self.means * slope[-1]) * self.inverse_variances
        move[self.heavy] = self.factor.solve(slope[self.heavy])
        move[-1] -= self.means @ move
        return move


@dataclass(frozen=True)
class Block:
    """One class's Hessian: a `matrix` for the `heavy` columns, the bias last."""

    heavy: Array
    matrix: Array
    diagonal: Array
    means: Array
    # Whether the matrix is a plain sample, and holds every column that matters.
    is_faithful: bool

    def part(self, columns: Array) -> "Block":
        """Return the block of the columns that a mask keeps, the bias among them."""
        kept = columns[self.heavy]
        places = np.flatnonzero(columns)
        heavy = np.searchsorted(places, self.heavy[kept])
        return Block(
            heavy,
            self.matrix[kept][:, kept],
            self.diagonal[places],
            self.means[places],
            self.is_faithful,
        )

    def inverse(
        self, free: Array | None = None, extra: Array | None = None
    ) -> InverseBlock:
        """Invert the block, or its part on the columns `free` with `extra` diagonal."""
        heavy, matrix, diagonal = self.heavy, self.matrix, self.diagonal
        light = diagonal > 1e-290
        light[heavy] = False
        if free is not None and extra is not None:
            kept = free[heavy]
            heavy, light, diagonal = heavy[kept], light & free, diagonal + extra
            matrix = matrix[kept][:, kept] + np.diag(extra[heavy])
        variances = diagonal * (1 + 1e-7) - self.diagonal[-1] * self.means**2
        inverse = light / np.where(light, np.abs(variances), 1)
        factor = Cholesky.of(matrix)
        return InverseBlock(
            heavy, factor, self.means * light, inverse, self.is_faithful
        )


def estimate_blocks(
    objective: Objective,
    theta: Array,
    rows_per_column: float,
    diagonal_only: bool = False,
) -> Iterator[Block]:
    """Yield a block for each score, each from so many rows for each of its columns."""
    width = 0 if diagonal_only else block_width(objective)
    Theta = theta.reshape(objective.shape)
    curvatures = np.empty((len(Theta), objective.n), dtype=np.float32)
    # Means are needed only by columns that are left out for lack of room.
    wide = width < objective.design.d

    def sums(chunk: Chunk) -> tuple[Array, Array]:
        variance = objective.family.variance(chunk.scores(Theta))
        variance *= objective.weight[chunk.rows, None]
        curvatures[:, chunk.rows] = variance.T
        squares = chunk.apply(np.square).transpose_times(variance)
        return squares, chunk.transpose_times(variance) if wide else 0 * squares

    design = objective.design
    squares, totals = design.sum(sums, max(len(Theta), design.copy_width))

    def block(k: int) -> Block:
        heavy = _heavy_columns(objective, squares[k], width)
        size = int(rows_per_column * max(len(heavy), 250))
        size = max(size, affordable_rows(objective, len(heavy)))
        matrix = np.zeros((1, 1))  # for the bias alone, the sum of squares says it all
        if width:
            matrix = _sampled_gram(objective, heavy, curvatures[k], size)
        # The sample may have missed the few rows in which a column is not zero.
        missed = squares[k, heavy] - matrix.diagonal()
        missed[missed < squares[k, heavy] / 6] = 0
        matrix.flat[:: len(heavy) + 1] += missed + objective.ridge[heavy]
        matrix /= objective.total_weight
        diagonal = (squares[k] + objective.ridge) / objective.total_weight
        means = totals[k] / max(squares[k, -1], 1e-300)
        return Block(heavy, matrix, diagonal, means, not (wide or missed.any()))

    return ordered_map(block, range(len(Theta)))


def block_width(objective: Objective) -> int:
    """Return how many columns a block can hold and still be small beside X."""
    design = objective.design
    entries = design.n * design.row_length
    share = 100 if design.is_sparse else 6  # entries of X for each entry of a block
    affordable = np.sqrt(entries / objective.shape[0] / share)
    return int(min(design.d, max(affordable, 128), 2048))


def _heavy_columns(objective: Objective, squares: Array, width: int) -> Array:
    heaviest = np.argpartition(-squares[:-1], width - 1)[:width]
    # Where the penalty outweighs the data, the diagonal is nearly the whole story.
    heaviest = heaviest[squares[heaviest] > objective.ridge[heaviest] / 2]
    return np.append(np.sort(heaviest), objective.design.d)


def _sampled_gram(
    objective: Objective, heavy: Array, curvature: Array, size: int
) -> Array:
    rows, weight = sample_rows(curvature, size)
    sample = objective.design.take(rows).take_columns(heavy[:-1])
    return sample.sum(lambda chunk: chunk.gram(weight[chunk.rows]))


def sample_rows(importance: Array, size: int) -> tuple[Array, Array]:
    """Draw rows in proportion to their importance, and say how much each stands for."""
    if size >= len(importance):
        return np.arange(len(importance)), importance.astype(float)
    certain = np.flatnonzero(importance > importance.sum() / size)
    rows, amounts = [certain], [importance[certain].astype(float)]
    rest = importance.sum(dtype=float) - amounts[0].sum()
    share = max(
        rest / max(size - len(certain), 1), 1e-6 * importance.sum() / size, 1e-44
    )
    rng = np.random.default_rng(0)
    for first in range(0, len(importance), 2**15):  # in pieces, to save memory
        piece = importance[first : first + 2**15].astype(float)
        piece[certain[(first <= certain) & (certain < first + len(piece))] - first] = 0
        running = np.cumsum(piece) / share
        # One draw from each share of the total, so that row order cannot mislead.
        marks = np.arange(running[-1]) + rng.random(int(np.ceil(running[-1])))
        rows.append(first + np.searchsorted(running, marks[marks < running[-1]]))
        amounts.append(np.full(len(rows[-1]), share))
    return np.concatenate(rows), np.concatenate(amounts)
