"""The Hessian in the two forms that `logreg.solvers.lasso` can use."""

from itertools import combinations_with_replacement, pairwise

import numpy as np

from logreg._types import Array, LinearMap
from logreg.fitting.l1.candidates import Candidates
from logreg.fitting.l1.face import FaceBlocks
from logreg.fitting.l1.working_set import WorkingSet
from logreg.fitting.stopping import SCORE_TOLERANCE
from logreg.matrix.chunks import Chunk
from logreg.matrix.linalg import Cholesky, conjugate_gradients
from logreg.objective import Objective

MOST_ITERATIONS = 100


class WholeHessian:
    """The Hessian as a matrix, for when there are few parameters."""

    is_exact, patience, rounds = True, 20, 40

    def __init__(self, moving: Candidates) -> None:
        self.matrix = _hessian(moving)
        self.diagonal = np.maximum(self.matrix.diagonal(), moving.floor)
        np.fill_diagonal(self.matrix, self.diagonal)

    def times(self, vector: Array) -> Array:
        """Return H times the vector."""
        return self.matrix @ vector

    def solve(self, face: Array, slope: Array, damping: float) -> tuple[Array, Array]:
        """Solve H x = slope on the face, with x zero elsewhere. Return x and H x."""
        x = np.zeros(len(face))
        factor = Cholesky.of(self.matrix[face][:, face], damping + 1e-13)
        x[face] = factor.solve(slope[face])
        return x, self.times(x)


class HessianProducts:
    """The Hessian as an operation, one pass over the data for each product."""

    is_exact, patience, rounds = False, 2, 1

    def __init__(
        self, working: WorkingSet, moving: Candidates, blocks: FaceBlocks, loss: float
    ) -> None:
        self.working, self.moving, self.blocks = working, moving, blocks
        self.curvatures = _curvature_products(
            working.source, working.spread(moving.theta)
        )
        self.passes = 1
        self.diagonal = blocks.diagonal + moving.floor
        self.stiffness = 1e-10 * self.diagonal + moving.floor
        ridge = working.source.ridge
        self.ridge = ridge[working.places % len(ridge)]
        self.goal = self._goal(loss)

    def stiffen(self, strength: float) -> None:
        """Make small weights harder to move, in proportion to the slope that is left.

        A rough solve would otherwise fling many of them across zero, and stopping
        them there would undo the balance that the solve had found.
        """
        penalised = self.moving.thresholds > 0
        weights = self.moving.where(penalised)
        slope, thresholds = np.abs(weights.slope), weights.thresholds
        imbalance = slope.clip(max=1e6 * thresholds) / thresholds
        unsettled = min(np.sqrt((imbalance**2).sum() / max(len(imbalance), 1)), 1)
        size = np.abs(weights.theta) + slope / self.diagonal[penalised] + 1e-100
        self.stiffness[penalised] += strength * unsettled * thresholds / size

    def times(self, vector: Array) -> Array:
        """Return H times the vector."""
        objective, places = self.working.source, self.working.places
        V = self.working.spread(vector).reshape(objective.shape)
        self.passes += 1

        def product(chunk: Chunk) -> Array:
            return chunk.transpose_times(
                self.curvatures[chunk.rows.start](chunk.scores(V))
            )

        total = objective.design.sum(product, width=len(V)).ravel()[places]
        return (total + self.ridge * vector) / objective.total_weight

    def solve(self, face: Array, slope: Array, damping: float) -> tuple[Array, Array]:
        """Solve H x = slope roughly, by conjugate gradients. Return x and H x."""
        extra = self.stiffness + damping * self.diagonal
        x, H_x = conjugate_gradients(
            lambda vector: self.times(vector) + extra * vector,
            slope,
            self.blocks.inverse(face, extra),
            self.goal,
            MOST_ITERATIONS,
        )
        return x, H_x - extra * x

    def _goal(self, loss: float) -> float:
        """Return how much of the fall in loss a solve may leave behind."""
        moving = self.moving
        everywhere = np.ones(len(moving.kept), dtype=bool)
        fall = moving.slope @ self.blocks.inverse(everywhere, self.stiffness)(
            moving.slope
        )
        # The closer the optimum, the better the quadratic, and the more a solve gains.
        share = np.clip(3 * np.sqrt(abs(fall) / (loss + 1e-300)), 1e-6, 0.1)
        # Once no score would move noticeably, only enough is needed to show as much.
        softest = (self.diagonal / (moving.rms_of_nonzeros**2 + 1e-300)).min()
        unnoticed = softest * SCORE_TOLERANCE**2 / 100
        return max(share * fall, min(unnoticed, fall / 100))


def _hessian(moving: Candidates) -> Array:
    """Return the rows and columns of `Objective.hessian` that belong to `moving`.

    With many classes, each using its own few columns, that is a small part of it.
    """
    whole, columns = moving.objective, moving.columns
    narrow = whole.on(whole.design.take_columns(columns[:-1]))
    Theta = moving.spread(moving.theta).reshape(whole.shape)[:, columns]
    used = moving.spread(np.ones(len(moving.kept))).reshape(whole.shape)[:, columns] > 0
    parts = [slice(*ends) for ends in pairwise(np.append(0, used.sum(axis=1).cumsum()))]

    def sums(chunk: Chunk) -> Array:
        curvature = np.abs(narrow.family.curvature(chunk.scores(Theta)))
        H = np.empty((len(moving.kept), len(moving.kept)))
        for k, j in combinations_with_replacement(range(len(Theta)), 2):
            either = used[k] | used[j]
            weight = narrow.weight[chunk.rows] * curvature[:, k, j]
            gram = chunk.take_columns(np.flatnonzero(either[:-1])).gram(weight)
            if k != j:  # between two classes curvature is negative
                gram = -gram[used[k, either]][:, used[j, either]]
                H[parts[j], parts[k]] = gram.T
            H[parts[k], parts[j]] = gram
        return H

    H = narrow.design.sum(sums, max(len(Theta) ** 2, narrow.design.copy_width))
    H.flat[:: len(H) + 1] += np.broadcast_to(narrow.ridge, used.shape)[used]
    H /= narrow.total_weight
    return H


def _curvature_products(objective: Objective, theta: Array) -> dict[int, LinearMap]:
    """Return the product with each chunk's curvature, under the chunk's first row."""
    Theta, family = theta.reshape(objective.shape), objective.family

    def product(chunk: Chunk) -> tuple[int, LinearMap]:
        Z, weight = chunk.scores(Theta), objective.weight[chunk.rows]
        return chunk.rows.start, family.curvature_times(Z, weight)

    return dict(objective.design.map(product, width=len(Theta)))
