"""Rough prices of the solvers' operations, in nanoseconds on an ordinary core.

They depend on the shape of the problem alone, never on a clock, so the same data
always takes the same path. They choose the route, and cannot change the answer.
"""

from logreg.fitting.problem import Problem

# The Hessian of this many parameters takes 0.5 GB.
LARGEST_HESSIAN = 8000


def pass_cost(problem: Problem) -> float:
    """Return the price of the loss and gradient."""
    C, design = problem.shape[0], problem.X
    per_entry = 2 * C if design.is_sparse else 0.7 + C / 8
    return 1e5 + problem.n * (design.row_length * per_entry + 30 * C)


def hessian_cost(problem: Problem, size: int) -> float:
    """Return the price of forming and solving the Hessian of so many parameters."""
    if size > LARGEST_HESSIAN:
        return float("inf")
    C, design = problem.shape[0], problem.X
    D = min(size, problem.shape[1])
    per_row = D * (2 + D / 50)
    if design.is_sparse:
        filled = min(design.row_length, D)
        per_row = min(per_row, 20 * filled * (1 + filled / 4))
    solve = size**2 * (10 + size / 100)
    return C * (C + 1) / 2 * (2e4 + problem.n * (10 + per_row)) + solve


def in_passes(problem: Problem, size: int) -> float:
    """Return `hessian_cost` as a number of passes."""
    return hessian_cost(problem, size) / pass_cost(problem)


def newton_is_cheap(problem: Problem) -> bool:
    """Say whether Newton's method is likely to be quicker than L-BFGS."""
    # Correlated columns hinder orthant-wise steps, and few weights may need a Hessian.
    if problem.l1 and not problem.X.is_sparse and in_passes(problem, problem.size) < 20:
        return True
    return hessian_cost(problem, problem.size) < 4e6


def is_worth_reusing(
    problem: Problem, size: int, warm: bool, close: bool = False
) -> bool:
    """Say whether a Hessian costs more than the extra steps that an old one takes.

    From a warm start the curvature changes less, so those steps are fewer. Close to
    the end there are usually none.
    """
    return hessian_cost(problem, size) > ((1e5 if close else 1e6) if warm else 1e7)


def block_width(problem: Problem) -> int:
    """Return how many columns a block can hold and still be small beside X."""
    if problem.X.is_sparse:  # such columns seldom overlap, so the diagonal will do
        return 0
    affordable = (problem.n * problem.X.row_length / problem.shape[0] / 6) ** 0.5
    return int(min(problem.shape[1] - 1, max(affordable, 128), 2048))


def sample_size(problem: Problem, width: int, rows_per_column: float) -> float:
    """Return a block's rows: those asked for, or all that a third of a pass buys."""
    per_row = problem.shape[0] * (30 + width * (3 + width / 50))
    return max(rows_per_column * max(width, 250), pass_cost(problem) / 3 / per_row)
