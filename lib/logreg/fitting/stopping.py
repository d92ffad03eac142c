"""A stopping rule that the units of X cannot fool."""

from collections import deque

import numpy as np

from logreg._types import Array
from logreg.matrix.chunks import Chunk
from logreg.objective import Objective
from logreg.solvers import Step

# Moving a score by t changes a probability by at most about t of itself.
SCORE_TOLERANCE = 5e-5
LOSS_TOLERANCE = 1e-10


class Settled:
    """Stop when neither the loss nor any row's score has anywhere left to go.

    The loss alone is not enough: three rows among 300,000 barely touch it, yet
    may have a coefficient to themselves. Pass an instance to `minimise`, with a
    solver whose direction aims at the optimum, such as `newton`.

    Examples
    --------
    >>> from logreg.solvers import minimise, newton
    >>> objective = Objective([[1e-9], [2e-9], [3e-9], [4e-9]], [0, 1, 0, 1])
    >>> result = minimise(newton(objective, objective.zeros()), Settled(objective))
    >>> print(f"{result.theta[0]:.3g}")
    9.08e+08
    """

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.recent: deque[tuple[float, Array]] = deque(maxlen=30)

    def __call__(self, step: Step) -> bool:
        decrement = abs(step.decrement)
        # A solver that is creeping has further to go than its next step, so
        # count all the steps since it last halved its distance.
        self.recent.append((decrement, step.theta))
        while self.recent[0][0] > 5 * decrement:
            self.recent.popleft()
        if not (step.reliable and decrement <= LOSS_TOLERANCE * step.loss):
            return False
        change = step.theta - self.recent[0][1] + step.direction
        return scores_stay(
            self.objective, step.theta, change, SCORE_TOLERANCE, step.anchor
        )


def scores_stay(
    objective: Objective,
    theta: Array,
    change: Array,
    tolerance: float,
    anchor: Array | None = None,
) -> bool:
    """Say whether a change to theta moves no row's log-odds beyond the tolerance.

    `anchor` is where the curvature behind the change was measured, if not at theta.
    """

    def log_odds(chunk: Chunk, vector: Array) -> Array:
        Z = chunk.scores(vector.reshape(objective.shape))
        return np.abs(Z[:, 0]) if Z.shape[1] == 1 else np.ptp(Z, axis=1)

    def stays(chunk: Chunk) -> bool:
        moved, allowed = log_odds(chunk, change), tolerance
        if anchor is not None:
            # Since it was measured, a row's curvature can have fallen by
            # exp(-drift), and the step be too short by as much. L-BFGS corrects
            # some of that.
            drift = log_odds(chunk, theta - anchor)
            allowed = tolerance * np.exp(-np.maximum(drift - 3, 0))
        if (moved <= allowed).all():
            return True
        # A score in the thousands has fewer decimal places to give.
        slack = np.maximum(1, log_odds(chunk, theta) / 500)
        return bool((moved <= allowed * slack).all())

    return all(objective.design.map(stays, width=objective.shape[0]))
