"""Proximal Newton without the Hessian, for an L1 penalty on many weights.

Conjugate gradients solve with H through products alone, each of which is one pass
over X. Far from the optimum a rough solve will do, so they are cut short, or
*truncated* (Nocedal and Wright, section 7.1).
"""

from collections.abc import Iterator

import numpy as np

from logreg._types import Array, LinearMap, Matrix
from logreg.fitting import orthant
from logreg.fitting.blocks import damping
from logreg.fitting.design import Rounding, total
from logreg.fitting.preconditioner import Preconditioner
from logreg.fitting.problem import Problem
from logreg.fitting.stopping import LOSS_TOLERANCE, is_balanced
from logreg.objective import scores, weighted_sums
from logreg.solvers import Step, line_search

# The preconditioner is renewed once J has fallen by this factor.
STALE = 1.3
# How far, in log-odds, one weight's own slope may move a typical row in one step.
LONGEST_MOVE = 2.5
# Weights that overshoot zero by less than this share of the gain just stop there.
SLIGHT = 0.3
# Dependent columns give directions with less than this share of the guessed curvature.
FLAT = 1e-8
# A step may take so many products. From this many, a copy of its columns pays.
MOST_PRODUCTS, MANY_PRODUCTS = 100, 15


def truncated_newton(problem: Problem, theta: Array) -> Iterator[Step]:
    """Yield Newton's steps, each solved only as closely as is worth while."""
    exact, passes, products, made_at = problem.in_float64(), 0, 0, np.inf
    loss, slope = exact.value_and_gradient(theta)
    while True:
        if made_at > STALE * loss:
            guess, made_at = Preconditioner(problem, theta, slope=slope), loss
        free = np.flatnonzero(orthant.movable(problem, theta, slope))
        H = _hessian_product(problem, theta, slope, free, products >= MANY_PRODUCTS)
        direction = problem.zeros()
        direction[free], products = _rough_step(H, guess, free, theta, slope, loss)
        near = float(-slope @ direction) <= LOSS_TOLERANCE * loss
        sure = near and is_balanced(problem, loss, slope)
        step = Step(theta, loss, slope, direction, passes + products, reliable=sure)
        yield step
        if (found := line_search(exact, step)) is None:
            return
        theta, loss, slope, trials = found
        passes += products + trials + 1


def _rough_step(
    H: LinearMap,
    guess: Preconditioner,
    places: Array,
    theta: Array,
    gradient: Array,
    loss: float,
) -> tuple[Array, int]:
    """Return the step of the weights in these places, and the products that it took."""
    start, slope, products = theta[places], gradient[places], 0
    signs = orthant.orthant(start, slope, guess.problem.thresholds[places])
    pull = signs * np.abs(slope)

    def times(v: Array) -> Array:
        nonlocal products
        products += 1
        return H(v)

    def conjugate_gradients(s: Array, r: Array, free: Array) -> tuple[Array, Array]:
        inverse, previous = guess.on(places[free]), np.inf
        corrected, direction = np.zeros((2, len(s)))
        while products < MOST_PRODUCTS or not s.any():
            corrected[free] = inverse(r[free])
            left, gain = float(r @ corrected), max(-s @ (slope + r), 0)
            # So much of the gain is false, as it takes weights past zero.
            false_gain = -np.minimum(pull * (start + s), 0).sum()
            if left <= _tolerance(gain / loss, guess.problem.n) * gain:
                if 0 < false_gain < SLIGHT * gain:
                    s = np.where(signs * (start + s) < 0, -start, s)
                break
            if false_gain > left / 4:  # it is time to fix those weights
                break
            direction = left / previous * direction - corrected
            bent = times(direction)
            curvature = float(direction @ bent)
            stride = left / max(curvature, FLAT * left)
            s, r, previous = s + stride * direction, r + stride * bent, left
            if curvature < FLAT * left:  # no minimum lies this way, only a zero
                break
        return s, r

    every = np.ones(len(places), dtype=bool)
    s = orthant.quadratic_step(times, conjugate_gradients, start, slope, signs, every)
    return s, products


def _tolerance(gain: float, n: int) -> float:
    """Return the share of its gain that a solve may leave, given the gain over J."""
    # The closer the optimum, the better the quadratic, and the finer the solve.
    forcing = min(gain**0.5, 0.5)
    # What no row's score would notice need only be found roughly.
    return max(forcing, min(1e-11 / n / (gain + 1e-300), 0.02))


def _hessian_product(
    problem: Problem, theta: Array, slope: Array, free: Array, copy: bool
) -> LinearMap:
    """Return the product with H, a little damped, in the weights at those places."""
    Theta, n = theta.reshape(problem.shape), problem.total_weight
    score, column = np.divmod(free, problem.shape[1])
    extra = (
        problem.ridge[free] / n + damping(problem, slope[free], column) / LONGEST_MOVE
    )
    if copy and problem.X.can_copy((used := np.bincount(column) > 0)[:-1]):
        problem = problem.on_columns(np.flatnonzero(used[:-1])).copied()
        Theta, free = Theta[:, used], score * used.sum() + used.cumsum()[column] - 1
    Z = np.asfortranarray(np.vstack([*problem.map(lambda chunk: chunk.scores(Theta))]))
    binary, V = len(Theta) == 1, np.zeros(problem.shape)
    P = problem.family.curvature(Z)[:, 0] if binary else problem.family.probabilities(Z)
    curvature = problem.weight[:, None] * P

    def part(X: Matrix, rows: slice) -> Array:
        X = X if problem.dtype is float else Rounding(X)
        S = scores(X, V)
        if not binary:  # (diag(p) − p pᵀ) s, without forming the matrix
            S -= (P[rows] * S).sum(axis=1, keepdims=True)
        return weighted_sums(X, curvature[rows] * S).take(free)

    def times(v: Array) -> Array:
        V.put(free, v)
        return total(problem.X.map(part, len(V), problem.dtype)) / n + extra * v

    return times
