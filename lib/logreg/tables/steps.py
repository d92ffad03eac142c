"""Three small pipeline steps that scikit-learn lacks. Each learns in `fit` alone."""

from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import linalg, sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.feature_selection import SelectorMixin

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
        self.n_features_in_, self.kept_ = d, ~is_flag
        common = np.flatnonzero(
            is_flag & (np.minimum(counts, n - counts) >= self.fewest)
        )
        if len(common):
            gram = X.T @ X
            gram = gram.toarray() if sparse.issparse(gram) else gram
            gram = gram - np.outer(counts, counts) / n  # as if the columns were centred
            # The part of the flags that the other columns do not explain.
            others, cross = gram[~is_flag][:, ~is_flag], gram[~is_flag][:, common]
            left = gram[common][:, common] - cross.T @ linalg.pinvh(others) @ cross
            for j, column in enumerate(common):
                if left[j, j] > 1e-6 * gram[column, column]:
                    self.kept_[column] = True
                    left = left - np.outer(left[j], left[j]) / left[j, j]
        if not self.kept_.any():
            raise TableError(
                "No feature is left: each column has the same value in nearly every "
                "row. Add rows, or a column that varies."
            )
        return self

    def _get_support_mask(self) -> Array:
        return self.kept_
