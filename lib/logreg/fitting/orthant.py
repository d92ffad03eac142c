"""Steps under an L1 penalty, which is linear for as long as no weight changes sign.

So each step keeps to one *orthant*: a weight may reach zero but not cross it, and a
zero may leave only downhill (Andrew and Gao, 2007).
"""

from collections.abc import Callable

import numpy as np

from logreg._types import Array, LinearMap
from logreg.fitting.problem import Problem

# Each round fixes or frees a weight, so only rounding error could use them all up.
MOST_ROUNDS = 200
# The shares of the way to try, when the whole way would take weights across zero.
LENGTHS = [1, 1 / 4, 1 / 16, 0]
# From a step s, the quadratic's slope r there, and a mask of the weights that are
# free, go towards the minimum over those weights. Return the new s and r.
Solve = Callable[[Array, Array, Array], tuple[Array, Array]]


def movable(problem: Problem, theta: Array, slope: Array) -> Array:
    """Return the mask of parameters that are not held at zero by the penalty."""
    return (theta != 0) | (slope != 0) | (problem.thresholds == 0)


def orthant(theta: Array, slope: Array, thresholds: Array) -> Array:
    """Return the sign that each penalised weight must keep, and 0 for the others."""
    return np.sign(theta - (theta == 0) * slope) * (thresholds > 0)


def quadratic_step(
    H: LinearMap, solve: Solve, start: Array, slope: Array, signs: Array, allowed: Array
) -> Array:
    """Return the step s that minimises slope·s + sᵀHs/2 within the orthant.

    An active-set method (Nocedal and Wright, chapter 16): solve for the free weights,
    fix those that reach zero, and free those that would leave it.
    """
    s, r, free = np.zeros(len(start)), slope, allowed
    for _ in range(MOST_ROUNDS):
        target, r_target = solve(s, r, free)
        if target is s:
            break
        if not (crossed := (start + target) * signs < 0).any():
            s, r = target, r_target
            leaving = allowed & ~free & (r * signs < -1e-9 * np.abs(slope))
            if not leaving.any():
                break
            free = free | leaving
            continue
        # As far as the first crossing, the way is surely downhill. Going further, and
        # stopping each weight at zero, fixes many at once but may lead uphill.
        reach = np.divide(start + s, s - target, np.full(len(s), 2.0), where=crossed)
        for length in np.maximum(LENGTHS, first := reach.min()):
            trial = np.where(reach <= length, -start, s + length * (target - s))
            straight = length == first
            r_trial = r + length * (r_target - r) if straight else slope + H(trial)
            if straight or (trial - s) @ (r + r_trial) < 0:
                break
        s, r, free = trial, r_trial, free & (reach > length)
    return s


def recentred(problem: Problem, theta: Array) -> Array:
    """Shift each column's weights, for all classes alike, to the least penalty.

    No probability changes, so the loss has no curvature to guide such a move.
    """
    (C, D), Theta = problem.shape, theta.reshape(problem.shape)
    if C == 1 or not problem.l1:
        return theta
    # The best shift is a median: of the weights, and of the points at which the two
    # penalties' slopes would cancel between them.
    tilt = np.arange(-C, C + 1, 2)[:, None] / C * problem.thresholds[:D]
    stiffness = problem.ridge[:D] / problem.total_weight + 1e-200
    with np.errstate(over="ignore"):  # without L2 they lie at infinity
        points = Theta.mean(axis=0) * bool(problem.l2) + tilt / stiffness
    shift = np.median(np.vstack([Theta, points]), axis=0)
    return (Theta - shift).ravel() if shift[:-1].any() else theta
