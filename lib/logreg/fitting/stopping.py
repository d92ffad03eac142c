"""A stopping rule that the units of X cannot fool."""

from collections import deque

import numpy as np

from logreg._types import Array
from logreg.fitting.design import entrywise, total
from logreg.fitting.problem import Problem
from logreg.objective import Examples, Objective, scores, weighted_sums
from logreg.solvers import Step

# Moving a score by t changes a probability by at most about t of itself.
SCORE_TOLERANCE = 5e-5
LOSS_TOLERANCE = 1e-10
# A score beyond this has fewer decimal places to give, and no probability shows them.
HUGE_SCORE = 500
ROUNDING = 4 * np.finfo(float).eps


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
        self.problem = Problem.of(objective)
        self.recent: deque[tuple[float, Array]] = deque(maxlen=30)

    def __call__(self, step: Step) -> bool:
        decrement = abs(step.decrement)
        # A solver that is creeping has further to go than its next step, so
        # count all the steps since it last halved its distance.
        self.recent.append((decrement, step.theta))
        while max(promised for promised, _ in self.recent) > 5 * decrement:
            self.recent.popleft()
        if not (step.reliable and decrement <= LOSS_TOLERANCE * step.loss):
            return False
        change = step.theta - self.recent[0][1] + step.direction
        return scores_stay(
            self.problem, step.theta, change, SCORE_TOLERANCE, step.anchor
        )


def scores_stay(
    problem: Problem,
    theta: Array,
    change: Array,
    tolerance: float,
    anchor: Array | None = None,
) -> bool:
    """Say whether a change to theta moves no row's log-odds beyond the tolerance.

    `anchor` is where the curvature behind the change was measured, if not at theta.
    """

    def stays(chunk: Examples) -> bool:
        def widest(Z: Array) -> Array:
            return np.abs(Z[:, 0]) if Z.shape[1] == 1 else np.ptp(Z, axis=1)

        def by(vector: Array) -> Array:
            return scores(chunk.X, vector.reshape(problem.shape))

        moved, allowed = by(change), np.full(1, tolerance)
        if anchor is not None:
            # Since it was measured, a row's curvature can have fallen by
            # exp(-drift), and the step be too short by as much. The steps since
            # then correct some of that.
            drift = widest(by(theta - anchor))
            allowed = tolerance * np.exp(-np.maximum(drift - 3, 0))
        if (widest(moved) <= allowed).all():
            return True
        # A class that trails by thousands has fewer decimal places to give.
        Z, moved = map(chunk.family.class_scores, (by(theta), moved))
        leader = np.arange(len(Z)), Z.argmax(axis=1)
        slack = np.maximum(1, (Z[leader][:, None] - Z) / HUGE_SCORE)
        moved = (moved - moved[leader][:, None]) / slack
        return bool((widest(moved) <= allowed).all())

    return all(problem.map(stays))


def is_balanced(problem: Problem, loss: float, slope: Array) -> bool:
    """Say whether the slope left is slight beside the penalties' own pull.

    An estimate of the Hessian may overstate the curvature in some direction, and so
    hide a long way still to go. These optimality conditions need no Hessian.
    """
    if not (problem.l1 or problem.l2):
        return True  # an unpenalised fit is confirmed by the exact Hessian
    size = np.tile(problem.X.sizes[0], problem.shape[0])
    slope = np.maximum(np.abs(slope) - 1e-10 * loss * size, 0)[problem.charges > 0]
    if problem.l1:
        return bool((slope <= 1e-4 * problem.thresholds[problem.charges > 0]).all())
    # No direction of W curves less than the L2 penalty, which bounds the loss left.
    least = problem.ridge[problem.charges > 0] / problem.total_weight + 1e-200
    return bool((slope**2 / least).sum() / 2 <= 1e-9 * loss)


def is_rounding_error(problem: Problem, theta: Array, slope: Array) -> bool:
    """Say whether the slope is within its own rounding error, so no step can help."""
    Theta = theta.reshape(problem.shape)

    def error(chunk: Examples) -> Array:
        residuals = np.abs(chunk.family.residual(chunk.scores(Theta), chunk.y))
        # A score is only as exact as the terms that were added up to make it.
        sizes = entrywise(np.abs, chunk.X)
        terms = 1 + scores(sizes, np.abs(Theta)).max(axis=1, keepdims=True)
        return weighted_sums(sizes, chunk.weight[:, None] * residuals * terms)

    errors = total(problem.map(error)).max(axis=0) / problem.total_weight
    return bool((np.abs(slope).reshape(Theta.shape) <= ROUNDING * errors).all())
