"""J as a function of a few of its parameters, with all the others at zero."""

from dataclasses import dataclass

import numpy as np

from logreg._types import Array
from logreg.fitting.l1.candidates import Candidates
from logreg.objective import Objective


@dataclass(frozen=True)
class WorkingSet:
    """The objective `source`, in only the parameters at the positions `places`."""

    source: Objective
    places: Array

    def spread(self, vector: Array) -> Array:
        """Return the vector as a theta of the source."""
        theta = np.zeros(self.source.size)
        theta[self.places] = vector
        return theta

    def value_and_gradient(self, theta: Array) -> tuple[float, Array]:
        """Return J and its gradient."""
        loss, gradient = self.source.value_and_gradient(self.spread(theta))
        return loss, gradient[self.places]

    def l1_thresholds(self, l1: float) -> Array:
        """Return t such that t @ abs(theta) is the L1 term of J."""
        return self.source.l1_thresholds(l1)[self.places]


class Excerpt:
    """A copy of the columns of X that are in use, while that saves time."""

    def __init__(self, whole: Objective) -> None:
        self.whole = self.objective = whole
        self.columns = np.arange(whole.shape[1])

    def working_set(
        self, moving: Candidates, likely: Candidates, saving: float
    ) -> WorkingSet:
        """Serve the parameters that are moving.

        A new copy, which holds the likely ones too, must save this share of a pass.
        """
        whole, design = self.whole, self.whole.design
        if not np.isin(moving.columns, self.columns, kind="table").all():
            self.objective, self.columns = whole, np.arange(whole.shape[1])
        # Besides its entries, a column costs a pass about as much as four more.
        old, new = (
            design.stored(columns[:-1]) + 4 * len(columns)
            for columns in (self.columns, likely.columns)
        )
        if new < (1 - saving) * old and design.can_spare(
            design.stored(likely.columns[:-1])
        ):
            self.objective, self.columns = whole, likely.columns  # free the old copy
            self.objective = whole.on(design.copy_columns(self.columns[:-1]))
        score, column = np.divmod(moving.kept, whole.shape[1])
        position = np.empty(whole.shape[1], dtype=np.intp)
        position[self.columns] = np.arange(len(self.columns))
        return WorkingSet(self.objective, score * len(self.columns) + position[column])
