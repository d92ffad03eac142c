"""Which weights a step may move. Under an L1 penalty most stay at zero."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logreg._types import Array
from logreg.objective import Objective
from logreg.solvers.lasso import least_slope

# How far, in log-odds, one weight's own slope may move a typical row in one step.
LONGEST_MOVE = 10
# Keeps a solve finite where every row's curvature has underflowed.
FLAT = 1e-200


@dataclass(frozen=True)
class Candidates:
    """The parameters at the positions `kept`, and J's gradient in them."""

    objective: Objective
    kept: Array
    theta: Array
    gradient: Array  # of the smooth part
    thresholds: Array

    def where(self, chosen: Array) -> "Candidates":
        """Return some of these, given as a mask or as indices."""
        parts = self.kept, self.theta, self.gradient, self.thresholds
        return Candidates(self.objective, *(part[chosen] for part in parts))

    def within(self, margin: float) -> "Candidates":
        """Return the non-zeros, and the zeros whose slope is near to moving them."""
        near = np.abs(self.gradient) >= (1 - margin) * self.thresholds
        return self.where(np.flatnonzero(near | (self.theta != 0)))

    def keenest(self) -> "Candidates":
        """Return the non-zeros, and a limited number of the zeros keenest to move."""
        certain = (self.theta != 0) | (self.thresholds == 0)
        room = max(5 * int(certain.sum()), certain.sum() + 300)
        if room >= len(self.kept):
            return self
        urge = np.where(certain, np.inf, np.abs(self.slope) / self._rms)
        return self.where(np.sort(np.argpartition(-urge, room)[:room]))

    def spread(self, weights: Array) -> Array:
        """Return the whole theta that has these weights, and zeros elsewhere."""
        theta = np.zeros(self.objective.size)
        theta[self.kept] = weights
        return theta

    def promise(self, weights: Array) -> float:
        """Return the fall in J that the gradient promises for a move to the weights."""
        saved = self.thresholds @ (np.abs(self.theta) - np.abs(weights))
        return float(saved + self.gradient @ (self.theta - weights))

    def are_balanced(self, loss: float) -> bool:
        """Say whether every weight's slope is balanced by its penalty."""
        ridge = self.objective.ridge[self._column_of_each] / self.objective.total_weight
        # The most that the penalties pull on a weight that moves scores by about 1.
        pull = self.thresholds + ridge / self._rms
        rounding = 1e-10 * loss * self._rms
        balanced = np.abs(self.slope) <= 1e-4 * pull + rounding
        return bool(balanced[self.thresholds > 0].all())

    @cached_property
    def slope(self) -> Array:
        """The gradient with the penalty's share, which is zero at the optimum."""
        return least_slope(self.theta, self.gradient, self.thresholds)

    @cached_property
    def floor(self) -> Array:
        """The least curvature to assume, for a column whose rows have none left."""
        return np.abs(self.slope) * self.rms_of_nonzeros / LONGEST_MOVE + FLAT

    @cached_property
    def rms_of_nonzeros(self) -> Array:
        """The size of each parameter's column, over the rows where it is not zero."""
        return np.sqrt(self.objective.design.entries[1][self._column_of_each])

    @cached_property
    def columns(self) -> Array:
        """The columns that these parameters belong to, in order; the bias is last."""
        used = np.zeros(self.objective.shape[1], dtype=bool)
        used[self._column_of_each] = True
        return np.flatnonzero(used)

    @cached_property
    def _rms(self) -> Array:
        """The size of each parameter's column, over all the rows."""
        counts = self.objective.design.entries[0][self._column_of_each]
        return self.rms_of_nonzeros * np.sqrt(counts / self.objective.n) + 1e-150

    @cached_property
    def _column_of_each(self) -> Array:
        C, D = self.objective.shape
        return self.kept if C == 1 else self.kept % D
