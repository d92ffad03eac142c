"""L-BFGS for an L1 penalty, which is linear for as long as no weight changes sign."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from logreg._types import Array, LinearMap
from logreg.solvers.chord import Chord
from logreg.solvers.lasso import least_slope
from logreg.solvers.search import line_search
from logreg.solvers.second_order import two_loop
from logreg.solvers.step import Penalisable, Step


def orthant_lbfgs(
    objective: Penalisable,
    theta: Array,
    l1: float,
    preconditioner: LinearMap,
    memory: int = 10,
    start: tuple[float, Array] | None = None,
) -> Iterator[Step]:
    """Take L-BFGS steps, and stop at zero each weight that would cross it.

    Parameters
    ----------
    objective : Penalisable
        The smooth part of J, such as an `Objective`.
    theta : ndarray
        Where to start.
    l1 : float
        The strength of the penalty, which adds l1‖W‖₁ / n to J.
    preconditioner : callable
        A first guess at the inverse Hessian, as a function of a vector.
    memory : int, default 10
        How many past steps correct the first guess.
    start : tuple, optional
        The smooth part's value and gradient at theta, if they are known.

    Yields
    ------
    Step
        Its gradient includes the penalty's mean slope along its direction.
    """
    thresholds, passes = objective.l1_thresholds(l1), 0
    biases = thresholds == 0
    loss, gradient = start or objective.value_and_gradient(theta)
    history: deque[tuple[Array, Array]] = deque(maxlen=memory)
    while True:
        slope = least_slope(theta, gradient, thresholds)
        # A weight keeps to its side of zero; a zero may leave only downhill.
        sides = np.sign(theta - (theta == 0) * slope)
        first_guess = _on_face(preconditioner, (sides != 0) | biases, history)
        direction = -two_loop(slope, history, first_guess)
        for shrink in range(40):  # stopping some weights may turn a long step uphill
            target = theta + direction / 4**shrink
            target *= (target * sides > 0) | biases
            if slope @ (target - theta) < 0:
                break
        chord = Chord(objective, thresholds, theta, target)
        step = chord.step(loss, gradient, passes)
        yield step
        if (found := line_search(chord, step)) is None:
            return
        previous = gradient
        (theta, _, _, trials), (loss, gradient) = found, chord.latest
        passes += trials
        move, change = theta - step.theta, gradient - previous
        if move @ change > 0:
            history.append((move, change))


def _on_face(
    guess: LinearMap, face: Array, history: Sequence[tuple[Array, Array]]
) -> LinearMap:
    """Confine a guess at H⁻¹ to the face, scaled to the curvature last met."""
    scale = 0.3  # it overshoots when many overlapping columns all move at once
    if history:
        move, change = history[-1][0], face * history[-1][1]
        expected = change @ guess(change)
        scale = move @ history[-1][1] / expected if expected > 0 else scale
    return lambda vector: scale * face * guess(face * vector)
