"""Newton's method, proximal under L1, reusing a costly Hessian while it serves."""

from collections.abc import Iterator

import numpy as np

from logreg._types import Array
from logreg.fitting import costs, orthant
from logreg.fitting.hessian import Hessian
from logreg.fitting.problem import Problem
from logreg.fitting.stopping import LOSS_TOLERANCE, is_rounding_error
from logreg.solvers import Step, line_search

# An old Hessian is kept while each step leaves no more than this of the decrement.
CONTRACTION = 0.01
# After a step that promised this share of J, the next is likely to be the last.
CLOSE = 1e-5
# The whole Hessian is formed, needed or not, if it costs no more passes than this.
WHOLE_PASSES = 5
# Bisection has found every digit of a length by then.
MOST_TRIALS = 70


def newton(problem: Problem, theta: Array, kept: list[Hessian]) -> Iterator[Step]:
    """Yield Newton's steps. `kept` holds the latest Hessian, for the next run too."""
    problem, theta = problem.in_float64(), orthant.recentred(problem, theta)
    loss, slope = problem.value_and_gradient(theta)
    passes, enough, warm = 0, np.inf, bool(kept)
    # A Hessian that is to last should cover the weights that may yet enter.
    lasting = costs.is_worth_reusing(problem, problem.size, warm)
    whole = lasting and costs.in_passes(problem, problem.size) < WHOLE_PASSES
    while True:
        moving = orthant.movable(problem, theta, slope)
        count = int(np.count_nonzero(moving))
        close = enough < CONTRACTION * CLOSE * loss
        reuse = whole or costs.is_worth_reusing(problem, count, warm, close)
        direction, anchor = None, None
        if reuse and kept and kept[0].serves(problem, moving):
            direction, anchor = _step(problem, kept[0], theta, slope), kept[0].theta
        if direction is None or -slope @ direction > enough:
            kept.clear()  # never hold two at once
            kept.append(Hessian(problem, theta, None if whole else moving))
            direction, anchor = _step(problem, kept[0], theta, slope), None
            passes += 1
        direction *= _first_length(problem, -slope @ direction / max(loss, 1e-300))
        step = Step(theta, loss, slope, direction, passes, anchor)
        yield step
        found = _wolfe_search(problem, step)
        spent = found is None or step.decrement < LOSS_TOLERANCE**1.5 * loss
        if spent and is_rounding_error(problem, theta, slope):
            yield Step(theta, loss, slope, problem.zeros(), passes + 1)
            return
        if found is None:
            return
        theta, loss, slope, trials = found
        passes, enough = passes + trials, CONTRACTION * step.decrement


def _step(problem: Problem, H: Hessian, theta: Array, slope: Array) -> Array:
    if not problem.l1:
        return H.newton_step(slope)

    def solve(s: Array, r: Array, free: Array) -> tuple[Array, Array]:
        move = np.zeros(len(s))
        move[free] = -H.factor.part(free).solve(r[free])
        return s + move, r + H.factor.times(move)

    kept, step = H.solved_for, problem.zeros()
    start, g = theta[kept], slope[kept]
    signs = orthant.orthant(start, g, problem.thresholds[kept])
    free = orthant.movable(problem, theta, slope)[kept]
    step[kept] = orthant.quadratic_step(H.factor.times, solve, start, g, signs, free)
    return step


def _first_length(problem: Problem, promise: float) -> float:
    """Return how much of a step to try first, given its decrement as a share of J."""
    if promise > 100:
        # A row that is confidently wrong has slope but no curvature, and asks for
        # a step too long for any line search to come back from.
        return 1 / promise
    # Far from the optimum the curvature falls along the way, so a step falls short.
    return 1 if problem.l1 else 1 + min(promise, 1)


def _wolfe_search(
    problem: Problem, step: Step
) -> tuple[Array, float, Array, int] | None:
    """Search the line, and after a cut go on until the slope has halved.

    A row with huge features and no curvature is a wall that the Hessian cannot see.
    Steps that stop well short of it would creep up on it for ever.
    """
    if (found := line_search(problem, step)) is None or found[3] == 1:
        return found
    (near, loss, slope, trials), far = found, step.theta + step.direction
    while -slope @ step.direction > step.decrement / 2 and trials < MOST_TRIALS:
        middle, trials = (near + far) / 2, trials + 1
        there = problem.value_and_gradient(middle)
        if there[1] @ step.direction < 0:
            near, (loss, slope) = middle, there
        else:
            far = middle
    return near, loss, slope, trials
