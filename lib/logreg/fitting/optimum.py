"""Reach the optimum and show that it has been reached, or say why not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg._types import Array
from logreg.errors import ConvergenceError, InputError
from logreg.fitting.collinearity import refuse_dependent_columns
from logreg.fitting.costs import LARGEST_HESSIAN, newton_is_cheap
from logreg.fitting.default import default_steps, safe_newton
from logreg.fitting.l1.steps import proximal_newton
from logreg.fitting.progress import Progress
from logreg.fitting.separation import (
    Separation,
    margins,
    separation_along,
    separation_by_one_column,
)
from logreg.fitting.separation_program import Undecided, find_separation
from logreg.fitting.sharing import with_least_penalty
from logreg.fitting.stopping import Settled, scores_stay
from logreg.hessian import TRUSTED_PIVOT, InverseHessian
from logreg.objective import Objective
from logreg.solvers import Result, Step, minimise

MOST_STEPS = 2000
# Newton's method seldom needs more steps than this unless the classes are separated.
USUAL_STEPS = 15


@dataclass(frozen=True)
class Optimum:
    """An unpenalised minimum, with what standard errors and tests need."""

    theta: Array
    loss: float
    inverse_hessian: InverseHessian


def penalised_optimum(
    objective: Objective, l1: float, mean_abs: Array, progress: Progress
) -> Array:
    """Minimise J with a penalty, which guarantees that a minimum exists."""
    if l1:
        objective = objective.in_float64()
        steps = proximal_newton(objective, objective.constant_model(), l1)
    else:
        steps = default_steps(objective)
    result = minimise(progress.watch(steps), Settled(objective), MOST_STEPS, False)
    return with_least_penalty(objective, l1, _final_theta(result), mean_abs)


def maximum_likelihood(
    objective: Objective, names: Sequence[Any], labels: Array, progress: Progress
) -> Optimum:
    """Minimise J without a penalty, when there may be many minima or none."""
    exact = objective.in_float64()
    refuse_dependent_columns(exact.design, names)
    if not newton_is_cheap(exact) and (found := separation_by_one_column(exact)):
        raise found.error(names, labels)
    steps = _for_a_while(progress.watch(default_steps(objective)), exact)
    result = minimise(steps, Settled(objective), keep_path=False)
    if exact.size > LARGEST_HESSIAN:
        found = separation_along(exact, result.theta)
        raise found.error(names, labels) if found else _too_many_parameters(exact)
    if result.converged and (optimum := _proved(exact, _final_theta(result))):
        return optimum
    outcome = _after_suspicion(exact, result.last, progress)
    if isinstance(outcome, Separation):
        raise outcome.error(names, labels)
    return outcome


def _after_suspicion(
    objective: Objective, step: Step, progress: Progress
) -> Optimum | Separation:
    """Find out why a fit has not settled, and finish it if that can be done."""
    progress.say("looking for separation")
    steps, exists = progress.watch(safe_newton(objective, step.theta)), True
    try:
        if found := find_separation(objective, step):
            return found
    except Undecided:
        steps, exists = _for_a_while(steps, objective), False
    result = minimise(steps, Settled(objective), MOST_STEPS, keep_path=False)
    if not exists and (found := separation_along(objective, result.theta)):
        return found
    if optimum := _proved(objective, _final_theta(result), exists):
        return optimum
    raise _no_answer("separation could not be ruled out")


def _for_a_while(steps: Iterator[Step], objective: Objective) -> Iterator[Step]:
    """Pass steps on until there is reason to suspect separation."""
    # Any row on the wrong side would cost more than this.
    all_right = np.log(2) * objective.weight.min() / objective.total_weight
    left = float(USUAL_STEPS)
    for step in steps:
        yield step
        left -= 1 if step.anchor is None else 1 / 4  # L-BFGS takes smaller steps
        if step.loss < all_right or left < -USUAL_STEPS:
            return
        # Under separation a Newton step always moves some score by 1 or more.
        if left <= 0 and not scores_stay(
            objective, step.theta, step.direction, 0.9, step.anchor
        ):
            return


def _proved(objective: Objective, theta: Array, exists: bool = False) -> Optimum | None:
    """Confirm theta with the exact Hessian, which standard errors need anyway.

    If an exact Newton step moves every score by less than 1, an optimum exists.
    """
    for _ in range(3):
        loss, gradient = objective.value_and_gradient(theta)
        inverse = InverseHessian(objective, theta)
        start, direction = theta, -inverse(gradient)
        theta = start + direction
        if scores_stay(objective, start, direction, 1e-5):
            # Rows fitted to the last digit can hide a direction from a poor Hessian.
            sound = exists or inverse.factor.smallest_pivot > TRUSTED_PIVOT
            if sound or _moderate(objective, theta):
                return Optimum(theta, loss, inverse)
            break
        if not scores_stay(objective, start, direction, 0.1):
            break
    return None


def _moderate(objective: Objective, theta: Array) -> bool:
    Theta = theta.reshape(objective.shape)
    return max(objective.design.map(lambda c: margins(objective, c, Theta).max())) < 20


def _too_many_parameters(objective: Objective) -> InputError:
    return InputError(
        f"This model has {objective.size:,} parameters. Without a penalty the limit is "
        f"{LARGEST_HESSIAN:,}, as the whole Hessian is needed to rule out separation "
        "and collinear columns. Add a penalty, as in LogisticRegression(l2=1), and "
        "there is no limit."
    )


def _final_theta(result: Result) -> Array:
    if not result.converged:
        raise _no_answer(f"the solver's status is {result.status!r}")
    return result.theta + result.last.direction


def _no_answer(reason: str) -> ConvergenceError:
    return ConvergenceError(
        f"The fit could not show that it had converged ({reason}), so it gives no "
        "answer. The classes are probably all but separated, or some columns all but "
        "dependent. A larger l2 cures both."
    )
