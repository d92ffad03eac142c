"""Penalised optima along a path of strengths, each fit starting from those before.

Under L1 most weights are zero, so a fit works on a copy of the columns that are in
use or nearly so (a *working set*), and then checks the optimality conditions of all
the others (Friedman, Hastie and Tibshirani, 2010).
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from logreg._types import Array
from logreg.fitting.design import total
from logreg.fitting.hessian import Hessian
from logreg.fitting.orthant import recentred
from logreg.fitting.problem import Problem
from logreg.fitting.routes import MOST_STEPS, Watch, descend, optimum_of
from logreg.fitting.sharing import with_least_penalty
from logreg.fitting.stopping import Settled
from logreg.solvers import minimise

# A zero whose slope is within this share of the penalty is likely to move soon.
MARGIN = 0.15


def penalised_optima(
    problem: Problem, penalties: Sequence[tuple[float, float]], watch: Watch
) -> Iterator[Array]:
    """Yield the optimum for each (l2, l1), given from the strongest to the weakest."""
    kept: list[Hessian] = []

    def solve(part: Problem, start: Array) -> Array:
        steps = watch(descend(part, start, kept))
        return optimum_of(minimise(steps, Settled(part), MOST_STEPS, keep_path=False))

    theta, slopes = problem.constant_model(), None
    recent: deque[tuple[float, Array]] = deque(maxlen=2)
    for l2, l1 in penalties:
        problem, position = replace(problem, l2=l2, l1=l1), np.log(l2 + l1)
        if len(recent) == 2 and position < recent[1][0] < recent[0][0]:
            # Follow the line through the last two optima, for at most their distance.
            (a, older), (b, _) = recent
            guess = theta + min((position - b) / (b - a), 1) * (theta - older)
            theta = guess * (guess * theta > 0) if l1 else guess
        if not l1:  # an L1 penalty may have left the classes' weights off centre
            theta = problem.family.centre(theta.reshape(problem.shape)).ravel()
        theta, slopes = _by_working_sets(problem, theta, slopes, solve)
        recent.append((position, theta))
        yield with_least_penalty(problem, recentred(problem, theta))


def _by_working_sets(
    problem: Problem, theta: Array, slopes: Array | None, solve: Callable[..., Array]
) -> tuple[Array, Array | None]:
    """Return the optimum, with each column's steepest slope there if that is known."""
    chosen, solved = np.abs(problem.unpack(theta)[0]).sum(axis=0) > 0, False
    while problem.l1 and problem.X.can_copy(chosen):
        if slopes is None:
            slopes = _steepest_slopes(problem, problem.in_float64(), theta)
        # A column wants to enter when its slope beats the penalty (equation 5.11).
        urge = slopes / problem.thresholds[: len(slopes)]
        urge[chosen] = 0
        if solved and urge.max() <= 1:
            return theta, slopes
        entering = np.flatnonzero(urge >= min(1 - MARGIN, urge.max()))
        # With more weights than rows the Hessian is singular, so few enter at once.
        room = max(problem.n // 3, np.count_nonzero(chosen), 20)
        chosen[entering[np.argsort(-urge[entering])[:room]]] = True
        if problem.X.can_copy(chosen):
            part = problem.in_float64().on_columns(np.flatnonzero(chosen)).copied()
            places = np.concatenate([chosen, [True]] * problem.shape[0])
            theta, solved = theta.copy(), True
            theta[places] = solve(part, theta[places])
            slopes = _steepest_slopes(problem, part, theta[places])
    return solve(problem, theta), None


def _steepest_slopes(problem: Problem, part: Problem, theta: Array) -> Array:
    """Return the loss's steepest slope in every column, at the theta of some part."""
    Z = np.vstack([*part.map(lambda chunk: chunk.scores(theta.reshape(part.shape)))])
    R = problem.weight[:, None] * problem.family.residual(Z, problem.y)
    sums = total(problem.X.map(lambda X, rows: X.T @ R[rows], R.shape[1]))
    return np.abs(sums).max(axis=1) / problem.total_weight
