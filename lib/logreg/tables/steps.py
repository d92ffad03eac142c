"""Three small pipeline steps that scikit-learn lacks. Each learns in `fit` alone."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.extmath import safe_sparse_dot

from logreg._types import Array
from logreg.analysis.labels import as_text, respell, usual_spellings
from logreg.errors import TableError


class Respell(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Give categories that differ only in case or spaces their commonest spelling."""

    def fit(self, X: pd.DataFrame, y: Any = None) -> Self:
        self.feature_names_in_, self.n_features_in_ = X.columns.to_numpy(), X.shape[1]
        self.spellings_ = {name: usual_spellings(as_text(X[name])) for name in X}
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        return X.apply(lambda c: respell(as_text(c), self.spellings_[c.name]))


class DropReference(SelectorMixin, BaseEstimator):
    """Drop one category's commonest indicator, and any with under `fewest` rows.

    A full set of indicators adds up to 1, and so is collinear with the bias.
    """

    def __init__(self, fewest: int = 1) -> None:
        self.fewest = fewest

    def fit(self, X: Any, y: Any = None) -> Self:
        counts = np.asarray(X.sum(axis=0)).ravel()
        self.n_features_in_, self.reference_ = len(counts), int(counts.argmax())
        self.kept_ = counts >= self.fewest
        self.kept_[self.reference_] = False
        return self

    def transform(self, X: Any) -> Any:
        return X[:, self.kept_]  # unlike scikit-learn's, silent when none is kept

    def _get_support_mask(self) -> Array:
        return self.kept_


class DropSpareFlags(SelectorMixin, BaseEstimator):
    """Of the last `flags` columns, drop those that are rare or say nothing new.

    Two columns that are missing in the same rows would otherwise get equal flags.
    """

    def __init__(self, flags: int = 0, fewest: int = 1) -> None:
        self.flags, self.fewest = flags, fewest

    def fit(self, X: Any, y: Any = None) -> Self:
        n, d = X.shape
        counts = np.asarray(X.sum(axis=0)).ravel()
        is_flag = np.arange(d) >= d - self.flags
        common = is_flag & (np.minimum(counts, n - counts) >= self.fewest)
        self.n_features_in_, self.kept_ = d, ~is_flag
        gram = safe_sparse_dot(X.T, X, dense_output=True)
        left = gram - np.outer(counts, counts) / n  # as if the columns were centred
        # Take out each column in turn, and see what is left of the later ones.
        for j in np.flatnonzero(~is_flag | common) if common.any() else ():
            if left[j, j] > 1e-9 * gram[j, j]:
                self.kept_[j] = True
                left[j:, j:] -= np.outer(left[j, j:], left[j, j:] / left[j, j])
        if not self.kept_.any():
            raise TableError(
                "No feature is left: each column has the same value in nearly every "
                "row. Add rows, or a column that varies."
            )
        return self

    def _get_support_mask(self) -> Array:
        return self.kept_
