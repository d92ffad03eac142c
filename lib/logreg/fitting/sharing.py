"""Share a weight among dependent columns as the penalty would.

If one column is a combination of others, only the penalty says how they share their
weight. When they are huge (a start, an end and a duration, in milliseconds), rounding
error in the gradient drowns the penalty: the scores are right, but not the weights.
"""

import numpy as np
from scipy import optimize

from logreg._types import Array
from logreg.fitting.collinearity import null_space
from logreg.fitting.stopping import SCORE_TOLERANCE, scores_stay
from logreg.objective import Objective

MOST_COLUMNS, SAMPLE_ROWS = 300, 2000


def with_least_penalty(
    objective: Objective, l1: float, theta: Array, mean_abs: Array
) -> Array:
    """Lower the penalty as far as can be done without moving a score.

    `mean_abs` gives each column's size in X's own units. Only the largest
    `MOST_COLUMNS` are examined.
    """
    if l1:  # beyond this size the stopping rule may take the penalty for rounding
        harmless = 1e8 * l1 / objective.total_weight
    else:  # rounding moves a weight by about eps × size² × √n / l2 of itself
        harmless = np.sqrt(1e-6 * objective.l2 / np.finfo(float).eps / objective.n**0.5)
    huge = mean_abs > harmless
    if np.count_nonzero(huge) < 2:
        return theta
    objective = objective.in_float64()
    largest = np.sort(np.argsort(-mean_abs)[:MOST_COLUMNS])
    columns = _dependent(objective, largest[mean_abs[largest] > 0], huge)
    while len(columns) > 1:
        theta = _shared(objective, l1, theta, columns)
        # The largest columns' tiny weights get lost among the rest, so go again.
        columns = columns[mean_abs[columns] > 1e4 * mean_abs[columns].min()]
    return theta


def _dependent(objective: Objective, columns: Array, huge: Array) -> Array:
    """Return those of the columns that cancel with a huge one, in a sample of rows."""
    rows = np.arange(0, objective.n, objective.n // SAMPLE_ROWS + 1)
    sample = objective.design.take_columns(columns).take(rows)
    null = null_space(sample, len(columns) + 1)
    if not null.size:
        return columns[:0]
    basis = np.linalg.qr(null * (sample.root_mean_squares[:, None] + 1e-150))[0][:-1]
    links = np.abs(basis @ basis[huge[columns]].T)
    return columns[(links > 1e-6).any(axis=1)]


def _shared(objective: Objective, l1: float, theta: Array, columns: Array) -> Array:
    """Return theta with its weights in these columns shared at the least penalty."""
    null = null_space(objective.design.take_columns(columns), len(columns) + 1)
    if not null.size:
        return theta
    unit = 1 / objective.design.column_scale[columns]  # the penalty is in X's units
    moves = unit[:, None] * null[:-1]
    Theta = theta.reshape(objective.shape).copy()
    for row in Theta:
        weights = unit * row[columns]
        amounts = _least_l1(weights, moves) if l1 else _least_l2(weights, moves)
        change = moves @ amounts
        shared = weights + change
        shared[np.abs(shared) < 1e-9 * (np.abs(moves) @ np.abs(amounts))] = 0
        if not l1 or _cheaper(shared, weights, l1, objective.l2):
            row[columns], row[-1] = shared / unit, row[-1] + null[-1] @ amounts
    # Columns that only nearly cancel may differ by something that the fit is using.
    unseen = scores_stay(objective, theta, Theta.ravel() - theta, SCORE_TOLERANCE / 5)
    return Theta.ravel() if unseen else theta


def _least_l2(weights: Array, moves: Array) -> Array:
    """Return the c that minimises ‖weights + moves @ c‖₂."""
    return np.linalg.lstsq(moves, -weights)[0]


def _least_l1(weights: Array, moves: Array) -> Array:
    """Return the c that minimises ‖weights + moves @ c‖₁."""
    (k, m), size = moves.shape, np.abs(weights).max() + 1e-300
    lengths = np.abs(moves).max(axis=0) + 1e-300
    # Write the new weights as u − v, with u and v not negative and their sum least.
    found = optimize.linprog(
        np.append(np.zeros(m), np.ones(2 * k)),
        A_eq=np.hstack([-moves / lengths, np.eye(k), -np.eye(k)]),
        b_eq=weights / size,
        bounds=[(None, None)] * m + [(0, None)] * (2 * k),
    )
    return found.x[:m] * size / lengths if found.success else np.zeros(m)


def _cheaper(new: Array, old: Array, l1: float, l2: float) -> bool:
    after, before = (l1 * np.abs(w).sum() + l2 / 2 * w @ w for w in (new, old))
    return bool(after < (1 - 1e-9) * before)
