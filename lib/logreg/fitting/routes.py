"""Choose a method for a problem, and where to start."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from logreg._types import Array
from logreg.errors import ConvergenceError
from logreg.fitting import costs
from logreg.fitting.blocks import sample_rows
from logreg.fitting.hessian import Hessian
from logreg.fitting.newton import newton
from logreg.fitting.problem import Problem
from logreg.fitting.quasi_newton import lbfgs
from logreg.fitting.truncated_newton import truncated_newton
from logreg.solvers import Result, Step, minimise

# Passes steps on, perhaps counting them or showing them to a person.
Watch = Callable[[Iterable[Step]], Iterator[Step]]
MOST_STEPS = 2000
# The cheaper methods give way to Newton's once they have cost as much as the Hessians
# that it would need. It needs more while weights are still entering and leaving, which
# goes on until about this share of J is left to lose.
HESSIANS, UNSETTLED_HESSIANS, NEARLY_SETTLED = 1.5, 4, 1e-9
# They keep on while so few passes leave no more than this share of the decrement.
FEW_PASSES, RAPID = 30, 0.1


def descend(problem: Problem, theta: Array, kept: list[Hessian]) -> Iterator[Step]:
    """Yield steps from theta towards the optimum, by the cheapest method."""
    spent, size, left = 0.0, problem.size, 0.0
    if not costs.newton_is_cheap(problem):
        for step in _without_hessian(problem, theta):
            yield step
            rapid = step.decrement < RAPID * left and step.passes < spent + FEW_PASSES
            theta, spent, left = step.theta, step.passes, step.decrement
            size = int(np.count_nonzero(theta)) + 1 if problem.l1 else size
            unsettled = problem.l1 and left > NEARLY_SETTLED * step.loss
            needed = UNSETTLED_HESSIANS if unsettled else HESSIANS
            budget = max(FEW_PASSES, needed * costs.in_passes(problem, size))
            if spent > budget and not rapid:
                break
    if size <= costs.LARGEST_HESSIAN:
        for step in newton(problem, theta, kept):
            yield replace(step, passes=spent + step.passes) if spent else step


def _without_hessian(problem: Problem, theta: Array) -> Iterator[Step]:
    if problem.l1:
        return truncated_newton(problem, theta)
    if problem.unpack(theta)[0].any():  # a warm start is nearly there
        return lbfgs(problem, theta, 2)
    rough = _from_a_sample(problem, theta)
    return lbfgs(problem, theta) if rough is None else lbfgs(problem, rough, 1)


def optimum_of(result: Result) -> Array:
    """Return the end of the last step of a run, which must have converged."""
    if not result.converged:
        raise ConvergenceError.because(f"the solver's status is {result.status!r}")
    return result.theta + result.last.direction


def _from_a_sample(problem: Problem, theta: Array) -> Array | None:
    """Return a rough fit to a sample, or None if the rows are too few to spare."""
    n, d = problem.X.shape
    size = min(max(n // 12, 12 * d), n // 6)
    if size < max(10 * d, 4000):
        return None
    # Every class gets an equal share of the sample, and its weight back afterwards.
    importance = (1 / problem.class_totals).astype(np.float32)[problem.y]
    importance *= problem.weight
    rows, chances = sample_rows(importance, size)
    sample = problem.on_rows(rows).copied()
    # Fewer rows overfit sooner, so the penalty is raised and not thinned with them.
    weight, l2 = sample.weight / chances * (size / n), 4 * problem.l2
    sample = replace(sample, weight=weight, total_weight=weight.sum(), l2=l2)
    # There is no point in fitting a sample more closely than it fits the whole.
    enough, steps = sample.size / sample.n / 30, lbfgs(sample, theta)
    return minimise(steps, lambda s: s.decrement < enough * s.loss, 9, False).theta
