"""Rough prices of the solvers' operations, in nanoseconds on an ordinary core.

They depend on the shape of the problem alone, never on a clock, so the same data
always takes the same path. They choose the route, and cannot change the answer.
"""

from logreg.objective import Objective

# The Hessian of this many parameters takes 0.5 GB.
LARGEST_HESSIAN = 8000


def pass_cost(objective: Objective) -> float:
    """Return the price of the loss and gradient."""
    C, design = objective.shape[0], objective.design
    per_entry = 2 * C if design.is_sparse else 0.7 + C / 8
    return 1e5 + design.n * (design.row_length * per_entry + 30 * C)


def hessian_cost(objective: Objective, n_columns: int | None = None) -> float:
    """Return the price of forming and solving the Hessian, of all or some columns."""
    C, D, design = objective.shape[0], n_columns or objective.shape[1], objective.design
    if C * D > LARGEST_HESSIAN:
        return float("inf")
    per_row = D * (2 + D / 50)
    if design.is_sparse:
        filled = min(design.row_length, D)
        per_row = min(per_row, 20 * filled * (1 + filled / 4))
    pairs = C * (C + 1) / 2
    solve = (C * D) ** 2 * (10 + C * D / 100)
    return pairs * (2e4 + design.n * (10 + per_row)) + solve


def affordable_rows(objective: Objective, width: int) -> int:
    """Return how many rows each class's block can have for a third of a pass."""
    per_row = 30 + width * (3 + width / 50)
    return int(pass_cost(objective) / 3 / objective.shape[0] / per_row)


def newton_is_cheap(objective: Objective, n_columns: int | None = None) -> bool:
    """Say whether the whole Hessian takes no more than a few milliseconds."""
    return hessian_cost(objective, n_columns) < 4e6
