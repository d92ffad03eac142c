"""Preconditioned L-BFGS, for when J is smooth and the Hessian is too costly."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from logreg._types import Array, LinearMap
from logreg.fitting.preconditioner import Preconditioner
from logreg.fitting.problem import Problem
from logreg.fitting.stopping import LOSS_TOLERANCE, is_balanced
from logreg.solvers import Step, line_search, two_loop

Pair = tuple[Array, Array]
# Each preconditioner's sample, in rows per column, and the steps that it must last.
# At first the curvature changes quickly, so estimates are rough and short-lived.
SCHEDULE = [(2, 3), (8, 4), (10, 7), (16, 12), (32, 20)]
# A longer history saves passes, so it may grow while it is small beside X.
LEAST_MEMORY, MOST_MEMORY = 12, 60


def lbfgs(problem: Problem, theta: Array, stage: int = 0) -> Iterator[Step]:
    """Yield steps, with preconditioners from this stage of the schedule on."""
    memory = int(problem.n * problem.X.row_length / problem.size / 100)
    history: deque[Pair] = deque(maxlen=min(max(memory, LEAST_MEMORY), MOST_MEMORY))
    loss, slope = problem.value_and_gradient(theta)
    passes = 0
    # A sparse X gets only a diagonal, with no sample to improve, so it skips stages.
    stages = SCHEDULE[1::2] if problem.X.is_sparse else SCHEDULE[stage:]
    for effort, lifetime in chain(stages, repeat(SCHEDULE[-1])):
        guess = Preconditioner(problem, theta, effort, slope)
        passes, left = passes + 1, list[float]()
        while not _is_stale(left, lifetime):
            direction = -_inverse_hessian(guess, history)(slope)
            left.append(-slope @ direction / max(loss, 1e-300))
            near, exact = left[-1] <= LOSS_TOLERANCE, problem.dtype is float
            sure = near and (guess.is_faithful or is_balanced(problem, loss, slope))
            step = Step(
                theta, loss, slope, direction, passes, guess.theta, sure & exact
            )
            yield step
            if (exact or not near) and (found := line_search(problem, step)):
                theta, loss, slope, trials = found
                passes += trials
                move, change = theta - step.theta, slope - step.gradient
                if move @ change > 0:
                    history.append((move, change))
            elif exact:
                return
            else:  # float32 can bring a fit close, but only float64 can finish it
                problem, passes = problem.in_float64(), passes + 1
                loss, slope = problem.value_and_gradient(theta)
        del guess  # never hold two at once


def _inverse_hessian(guess: LinearMap, history: Sequence[Pair]) -> LinearMap:
    """Scale the guess to the curvature that the latest move met, and correct it."""
    scale = 1.0
    if history and (expected := history[-1][1] @ guess(history[-1][1])) > 0:
        scale = history[-1][0] @ history[-1][1] / expected
    return lambda slope: two_loop(slope, history, lambda v: scale * guess(v))


def _is_stale(left: Sequence[float], lifetime: int) -> bool:
    """Say whether a preconditioner is old, and the end not yet in sight."""
    if len(left) < lifetime or not left[-1] > 0:
        return False
    # Will twelve more steps do, at the rate of the last four?
    in_sight = left[-1] * (left[-1] / max(left[-5:])) ** 3 < LOSS_TOLERANCE / 100
    return len(left) >= 2 * lifetime or not in_sight
