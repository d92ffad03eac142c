"""Prove that an ordered model has a best fit, and reach it by Newton's method."""

from contextlib import suppress
from functools import partial

import numpy as np

from logreg._types import Array
from logreg.errors import ConvergenceError, SeparationError, listing
from logreg.fitting.design import Design
from logreg.fitting.likelihood import maximum_likelihood
from logreg.fitting.stopping import HUGE_SCORE, LOSS_TOLERANCE, SCORE_TOLERANCE
from logreg.fitting.units import in_safe_units
from logreg.formulas.encoding import Encoding
from logreg.formulas.estimation import CLASSES, estimate
from logreg.formulas.ordered_loss import OrderedObjective
from logreg.formulas.ordered_sample import OrderedSample
from logreg.formulas.sample import Sample
from logreg.solvers import Step, minimise, newton
from logreg.training import Training, fitting


def estimate_ordered(
    encoding: Encoding, sample: OrderedSample, A: Array
) -> tuple[Array, Array, float]:
    """Return the weights and cuts, a root of their covariance, and the mean loss."""
    d, design = A.shape[1] - 1, Design(A[:, 1:])
    design = in_safe_units(design, l2=0) if d else design
    objective = OrderedObjective(design.chunk(slice(0, len(A))), sample.y)
    if not _one_split_has_a_fit(encoding, sample, A):
        _refuse_separation(encoding, sample, objective)
    with np.errstate(under="ignore"):
        steps = newton(objective, objective.constant_model())
        result = minimise(steps, partial(_settled, objective), keep_path=False)
        if not result.converged:
            raise ConvergenceError.because(result.status)
        theta = result.theta + result.last.direction
        root = objective.information(theta).inverse_root()
    # Back to the columns' own units, where the cuts take up what was shifted.
    shift, scale = design.shift_and_scale
    both = np.column_stack([theta, root])
    both[:d] /= scale[:, None]
    both[d:] += shift @ both[:d]
    return both[:, 0], both[:, 1:], result.last.loss - result.last.decrement / 2


def _one_split_has_a_fit(encoding: Encoding, sample: OrderedSample, A: Array) -> bool:
    """Fit the most even split of the levels in two, which refuses dependent columns.

    Weights that separate the ordered levels separate every such split.
    """
    n, below = len(A), np.bincount(sample.y).cumsum()
    is_high = 1.0 * (sample.y > np.abs(below[:-1] - n / 2).argmin())
    split = Sample(sample.rows, is_high, np.ones(n), np.zeros(n), None, [0, 1], [], 0)
    with suppress(SeparationError, ConvergenceError):
        estimate(encoding, split, A, firth=False, robust=False)
        return True
    return False


def _refuse_separation(
    encoding: Encoding, sample: OrderedSample, objective: OrderedObjective
) -> None:
    """The levels are separated exactly when the loss's binary rows are."""
    B, is_above = objective.as_binary()
    B, names = B[:, :-1], encoding.names[1:]  # the engine's intercept is the last cut
    try:
        with fitting() as progress:
            data = Training.of(B, range(B.shape[1]), CLASSES, is_above, None)
            maximum_likelihood(data.problem, data.names, CLASSES, progress.watch)
    except SeparationError as error:
        columns = [names[j] for j in error.columns if j < len(names)]
        raise SeparationError(
            "No best fit exists, because of separation: in some or all of the rows, "
            f"the levels of '{encoding.formula.outcome.expr}' are put in order without "
            f"error by the {listing('column', columns)}, so larger coefficients always "
            "fit better. Merge a category whose rows are all at one end of the scale "
            "with another, or drop a term that gives the answer away.",
            columns,
            sample.levels,
        ) from None


def _settled(objective: OrderedObjective, step: Step) -> bool:
    """Stop when neither the loss nor any score or cut has anywhere left to go."""
    if step.decrement > LOSS_TOLERANCE * step.loss / len(objective.y):
        return False

    def on_scale(theta: Array) -> Array:
        w, cuts = objective.split(theta)
        return np.abs(np.append(objective.X @ w, cuts))

    slack = np.maximum(1, on_scale(step.theta) / HUGE_SCORE)
    return bool((on_scale(step.direction) <= SCORE_TOLERANCE * slack).all())
