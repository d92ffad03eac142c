"""Multiple imputation by chained equations, with predictive mean matching.

Each incomplete column in turn is regressed on all the others. A gap then takes the
real value of a *donor*: a row of the same class whose prediction is near its own.
Donors keep a column's skew and its levels, and their class keeps any bend in its
relation to the outcome.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from logreg._types import Array
from logreg.errors import InputError
from logreg.fitting.parallel import ordered_map, threads
from logreg.formulas.sample import as_table, columns_of, numbers

DONORS = 5  # a gap draws from this many of its nearest rows
SWEEPS = 8  # enough for the columns to forget their random start
MOST_LEVELS = 100
RIDGE = 1e-6  # per row; it lets the predictors be redundant
JITTER = 1e-6  # breaks ties between donors at random, and not by rounding error


def impute(
    data: Any, outcome: str, copies: int = 20, seed: int = 0
) -> list[pd.DataFrame]:
    """Return copies of a table, each with other plausible values in its gaps.

    Fit each copy, and combine the fits with `pool`. The result is sound if the values
    are missing at random: their absence may depend on what is recorded, and on no more.

    Parameters
    ----------
    data : DataFrame
        Every column helps to predict the others, so leave out identifiers.
    outcome : str
        The column of classes that will be modelled. Its own gaps are left as they are.
    copies : int
        Use at least as many as the percentage of rows that have a gap.
    seed : int
        The same seed gives the same copies.

    Examples
    --------
    >>> from logreg import datasets
    >>> people = datasets.load_nhefs()[["died", "age", "sex", "income"]]
    >>> first, second = impute(people, "died", copies=2)
    >>> int(people["income"].isna().sum()), int(first["income"].isna().sum())
    (62, 0)
    """
    table = as_table(data)
    table = columns_of(table, [*table.columns, outcome])
    if not isinstance(copies, int | np.integer) or copies < 1:
        raise InputError(f"copies must be a whole number from 1 up, not {copies!r}.")
    classes = _codes(table[outcome])
    coded = {name: _coded(table[name]) for name in table if name != outcome}
    gaps = {name: table[name].isna().to_numpy() for name in coded}
    gaps = {name: gap for name, gap in gaps.items() if gap.any()}

    def filled(rng: np.random.Generator) -> pd.DataFrame:
        copy = table.copy()
        for name, rows in _chain(coded, gaps, classes, rng).items():
            copy[name] = table[name].array.take(rows)
        return copy

    with threads():
        return list(ordered_map(filled, np.random.default_rng(seed).spawn(copies)))


def _chain(
    coded: dict[Any, Array],
    gaps: dict[Any, Array],
    classes: Array,
    rng: np.random.Generator,
) -> dict[Any, Array]:
    """For each incomplete column, the row from which each cell takes its value."""
    blocks = [*coded.values(), _indicators(classes)]
    A = np.hstack(blocks)
    owner = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    own = {name: owner == j for j, name in enumerate(coded)}
    sources = {name: np.arange(len(A)) for name in gaps}

    def fill(name: Any, donors: Array) -> None:
        sources[name][gaps[name]] = donors
        A[np.ix_(gaps[name], own[name])] = coded[name][donors]

    for name, gap in gaps.items():
        fill(name, rng.choice(np.flatnonzero(~gap), gap.sum()))
    for _ in range(SWEEPS if len(gaps) > 1 else 1):
        for name, gap in gaps.items():
            # A bootstrap sample, so that the copies also differ by our doubt about
            # the regression and about the column's distribution.
            known = rng.choice(np.flatnonzero(~gap), (~gap).sum())
            predicted = _regression(A, own[name], known)
            fill(name, _match(predicted, known, np.flatnonzero(gap), classes, rng))
    return sources


def _regression(A: Array, target: Array, known: Array) -> Array:
    """Predict the target columns of every row from the rest, by least squares."""
    counts = np.bincount(known, minlength=len(A))  # a row drawn twice weighs double
    rows = A[counts > 0]
    rows *= np.sqrt(counts[counts > 0, None] / len(known))
    gram = rows.T @ rows + RIDGE * np.eye(len(target))
    weights = np.zeros((len(target), target.sum()))
    weights[~target] = np.linalg.solve(
        gram[np.ix_(~target, ~target)], gram[np.ix_(~target, target)]
    )
    return A @ weights


def _match(
    predicted: Array,
    known: Array,
    missing: Array,
    classes: Array,
    rng: np.random.Generator,
) -> Array:
    """A donor for each missing row."""

    def places(rows: Array) -> Array:
        return predicted[rows] + rng.normal(0, JITTER, (len(rows), predicted.shape[1]))

    donors = np.empty_like(missing)
    for k in np.unique(classes[missing]):
        takers, pool = classes[missing] == k, known[classes[known] == k]
        pool = pool if len(pool) else known
        tree = KDTree(places(pool), leafsize=32, balanced_tree=False)  # for speed
        ranks = np.arange(min(DONORS, len(pool))) + 1
        _, nearest = tree.query(places(missing[takers]), ranks)
        drawn = rng.integers(len(ranks), size=len(nearest))
        donors[takers] = pool[nearest[np.arange(len(nearest)), drawn]]
    return donors


def _coded(column: pd.Series) -> Array:
    """Standardised numbers or indicators, shape (n, k). The gaps hold anything."""
    known = column.dropna()
    if known.empty:
        message = f"'{column.name}' has no values to learn from. Leave it out."
        raise InputError(message, [column.name])
    if isinstance(known.dtype, pd.CategoricalDtype) or (
        known.infer_objects().dtype.kind not in "iuf"
    ):
        return _indicators(_codes(column))
    values, coded = numbers(known), np.zeros((len(column), 1))
    coded[column.notna(), 0] = (values - values.mean()) / (values.std() or 1)
    return coded


def _codes(column: pd.Series) -> Array:
    codes, levels = pd.factorize(column)
    if len(levels) > MOST_LEVELS:
        raise InputError(
            f"'{column.name}' has {len(levels):,} different values, and a category or "
            f"an outcome may have {MOST_LEVELS}. Leave out identifiers, and turn dates "
            "into numbers.",
            [column.name],
        )
    return codes


def _indicators(codes: Array) -> Array:
    return (codes[:, None] == np.unique(codes)).astype(float)
