"""Share a weight among dependent columns as the L2 penalty would.

If one column is a combination of others, only the penalty says how they share their
weight. When they are huge (a start, an end and a duration, in milliseconds), rounding
error in the gradient drowns the penalty: the scores are right, but not the weights.
"""

import numpy as np

from logreg._types import Array
from logreg.fitting.collinearity import null_space
from logreg.fitting.stopping import SCORE_TOLERANCE, scores_stay
from logreg.objective import Objective
from logreg.solvers import Step

MOST_COLUMNS, SAMPLE_ROWS = 100, 2000


def with_least_penalty(objective: Objective, theta: Array, sizes: Array) -> Array:
    """Return the theta with these scores that has the least penalty.

    `sizes` holds each column's mean absolute value, in X's own units.
    """
    # Rounding moves a weight by about eps × size² × √n / l2 of itself.
    harmless = np.sqrt(1e-6 * objective.l2 / np.finfo(float).eps / objective.n**0.5)
    if np.count_nonzero(sizes > harmless) < 2:
        return theta
    columns = np.sort(np.argsort(-sizes)[:MOST_COLUMNS])
    design = objective.design.in_float64().take_columns(columns)
    sample = design.take(np.arange(0, design.n, design.n // SAMPLE_ROWS + 1))
    if not null_space(sample).size or not (null := null_space(design)).size:
        return theta
    kept = np.append(columns, objective.design.d)
    root = np.sqrt(objective.ridge[kept])[:, None]
    weights = theta.reshape(objective.shape)[:, kept].T
    change = np.zeros(objective.shape)
    change[:, kept] = -(null @ np.linalg.lstsq(root * null, root * weights)[0]).T
    # Columns that only nearly cancel may differ by something that the fit is using.
    step = Step(theta, 0.0, np.zeros(0), change.ravel(), 0)
    exact = objective.in_float64()
    unseen = scores_stay(exact, step, step.direction, SCORE_TOLERANCE / 5)
    return theta + step.direction if unseen else theta
