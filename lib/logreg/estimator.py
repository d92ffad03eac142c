"""The estimator: logistic regression behind scikit-learn's interface."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from logreg import validation
from logreg._types import Array, Matrix
from logreg.errors import InputError, PenalisedFitError
from logreg.fitting.optimum import Optimum, maximum_likelihood, penalised_optimum
from logreg.fitting.progress import Progress
from logreg.inference import as_reported, wald_table
from logreg.losses import family_for
from logreg.matrix.chunks import Chunk
from logreg.matrix.design import Design
from logreg.matrix.parallel import threads
from logreg.matrix.units import column_sizes, fastest_precision, in_safe_units
from logreg.objective import Objective


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression for any number of classes.

    `fit` minimises J = (Σ cross-entropy + (l2/2)‖W‖² + l1‖W‖₁) / n. It returns the
    optimum or raises an error, and the columns of X need no scaling first.

    Parameters
    ----------
    l2 : float, default 0
        The strength of the L2 penalty, which is scikit-learn's 1/C.
    l1 : float, default 0
        The strength of the L1 penalty, which sets some weights to exactly 0.
        Neither penalty falls on the intercept.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The labels, sorted. With two, the score is the log-odds of the second.
    coef_ : ndarray of shape (1, d) for two classes, else (K, d)
        The weights. Without an L1 penalty, K rows sum to zero.
    intercept_ : ndarray of shape (1,) for two classes, else (K,)
        The biases; K of them sum to zero.
    class_totals_ : ndarray of shape (K,)
        The number of rows in each class, counting weights.
    n_features_in_ : int
        d, the number of columns.
    feature_names_in_ : ndarray of shape (d,)
        The columns' names, if X had them.
    n_iter_ : int
        The number of points that the solver visited.

    Examples
    --------
    >>> hours, result = [[1], [2], [3], [4]], ["fail", "pass", "fail", "pass"]
    >>> model = LogisticRegression().fit(hours, result)
    >>> model.coef_.round(3).tolist(), model.intercept_.round(3).tolist()
    ([[0.908]], [-2.27])
    >>> model.predict([[0], [5]]).tolist()
    ['fail', 'pass']
    """

    def __init__(self, l2: float = 0.0, l1: float = 0.0) -> None:
        self.l2 = l2
        self.l1 = l1

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the weights that minimise J.

        Parameters
        ----------
        X : array_like, DataFrame or sparse matrix of shape (n, d)
            The features. Do not add a column of ones.
        y : array_like of shape (n,)
            The labels, of any one type.
        sample_weight : array_like of shape (n,), optional
            How many times each row counts. A weight of 0 leaves a row out.

        Returns
        -------
        LogisticRegression
            The model itself. It keeps no reference to X.

        Raises
        ------
        SeparationError
            If there is no penalty and the classes are separated.
        CollinearityError
            If there is no penalty and some columns are dependent.
        InputError
            If a value is missing, there is only one class, and so on.
        ConvergenceError
            If floating point cannot pin the optimum down.
        """
        # A fit that fails must not leave an earlier one to be mistaken for it.
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        l2 = validation.checked_penalty("l2", self.l2)
        l1 = validation.checked_penalty("l1", self.l1)
        features = validation.checked_features(self, X, reset=True)
        names = validation.column_names(X, features.shape[1])
        with threads(), Progress() as progress, np.errstate(under="ignore"):
            objective, classes, unit, sizes = _objective(
                features, y, sample_weight, l2, names
            )
            if l1 or l2:
                theta = penalised_optimum(objective, l1 / unit, sizes, progress)
            else:
                optimum = maximum_likelihood(objective, names, classes, progress)
                self._record_uncertainty(objective, optimum, unit)
                theta = optimum.theta
        W, b = objective.design.to_own_units(theta.reshape(objective.shape))
        self.coef_ = W if l1 else objective.family.centre(W)
        self.intercept_ = objective.family.centre(b)
        self.classes_, self.class_totals_ = classes, objective.class_totals * unit
        self.n_iter_ = progress.steps
        return self

    def decision_function(self, X: Any) -> Array:
        """Return the scores z: shape (n,) for two classes, else (n, K)."""
        Z = self._from_scores(X, lambda Z: Z)
        return Z[:, 0] if Z.shape[1] == 1 else Z

    def predict_proba(self, X: Any) -> Array:
        """Return each class's probability, shape (n, K), in the order of `classes_`."""
        self._require_fit()
        return self._from_scores(X, family_for(len(self.classes_)).probabilities)

    def predict_log_proba(self, X: Any) -> Array:
        """Return the log of `predict_proba`, finite even where that rounds to 0."""
        self._require_fit()
        family, K = family_for(len(self.classes_)), len(self.classes_)

        def logs(Z: Array) -> Array:
            return -np.transpose([family.loss(Z, np.full(len(Z), k)) for k in range(K)])

        return self._from_scores(X, logs)

    def predict(self, X: Any) -> Array:
        """Return the most probable label for each row, shape (n,)."""
        self._require_fit()
        family = family_for(len(self.classes_))
        best = self._from_scores(X, lambda Z: family.class_scores(Z).argmax(axis=1))
        return self.classes_[best]

    def summary(self, level: float = 0.95) -> pd.DataFrame:
        """Tabulate an unpenalised fit, with standard errors and intervals.

        Parameters
        ----------
        level : float, default 0.95
            The confidence level of the intervals.

        Returns
        -------
        DataFrame
            Columns coef, std_err, z, p_value, ci_low, ci_high and odds_ratio, with
            the intercept first. For more than two classes the rows are
            (class, term), each class measured against the first.

        Examples
        --------
        >>> model = LogisticRegression().fit([[1], [2], [3], [4]], [0, 1, 0, 1])
        >>> model.summary()[["coef", "std_err"]].round(3)
                    coef  std_err
        intercept -2.270    2.934
        x0         0.908    1.085
        """
        self._require_no_penalty()
        default_names = [f"x{j}" for j in range(self.n_features_in_)]
        terms: Any = ["intercept", *getattr(self, "feature_names_in_", default_names)]
        coef = np.column_stack([self.intercept_, self.coef_])
        if len(coef) > 1:
            coef = coef[1:] - coef[0]
            levels = [self.classes_[1:].tolist(), terms]
            terms = pd.MultiIndex.from_product(levels, names=["class", "term"])
        return wald_table(coef.ravel(), self._std_err_, terms, level)

    @property
    def covariance_(self) -> Array:
        """The covariance of an unpenalised fit's estimates, ordered as `summary`."""
        self._require_no_penalty()
        return self._correlation_ * self._std_err_ * self._std_err_[:, None]

    @property
    def log_likelihood_(self) -> float:
        """The maximum of the log-likelihood, for an unpenalised fit."""
        self._require_no_penalty()
        return self._log_likelihood_

    def _record_uncertainty(
        self, objective: Objective, optimum: Optimum, unit: float
    ) -> None:
        total = objective.total_weight * unit
        root = as_reported(objective, optimum.inverse_hessian.root())
        lengths = np.hypot.reduce(root, axis=1)  # squares could overflow
        root /= lengths[:, None]
        self._std_err_, self._correlation_ = lengths / np.sqrt(total), root @ root.T
        self._log_likelihood_ = -optimum.loss * total

    def _from_scores(self, X: Any, convert: Callable[[Array], Array]) -> Array:
        self._require_fit()
        features = validation.checked_features(self, X, reset=False)
        Theta = np.column_stack([self.coef_, self.intercept_])

        def converted(chunk: Chunk) -> Array:
            with np.errstate(invalid="ignore", over="ignore"):
                Z = chunk.scores(Theta)
            if not np.isfinite(Z).all():
                raise FloatingPointError
            return convert(Z)

        try:
            parts = list(Design(features).map(converted, width=len(Theta)))
        except FloatingPointError:
            parts = []
        if not parts:
            names = validation.column_names(X, features.shape[1])
            validation.refuse_missing_features(features, names)
            raise InputError("X has values so large that a score overflows.")
        return np.ascontiguousarray(np.concatenate(parts))

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("This LogisticRegression is not fitted yet: call fit.")

    def _require_no_penalty(self) -> None:
        self._require_fit()
        if not hasattr(self, "_std_err_"):
            raise PenalisedFitError(
                "Standard errors and tests need a fit without a penalty. A penalty "
                "pulls the weights towards zero on purpose, so intervals around them "
                "would miss the truth more often than they claim. Fit with l2=0 and "
                "l1=0, or read coef_ and judge the model on held-out data."
            )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _objective(
    X: Matrix, y: Any, sample_weight: Any, l2: float, names: Sequence[Any]
) -> tuple[Objective, Array, float, Array]:
    """Return J in safe units, the classes, the unit of weight and column sizes."""
    labels = validation.checked_labels(y, X.shape[0])
    weight = validation.checked_weights(sample_weight, X.shape[0])
    design, unit = fastest_precision(Design(X)), 1.0
    sizes = column_sizes(design)
    if not np.isfinite(sizes).all():
        validation.refuse_missing_features(X, names)
    if weight is not None:
        if not weight.all():
            kept = np.flatnonzero(weight)
            design, labels, weight = design.take(kept), labels[kept], weight[kept]
            sizes = column_sizes(design)
        # Dividing weights and penalties by one number leaves J as it is.
        unit = float(np.ldexp(0.5, np.frexp(weight.max())[1]))
        weight = weight / unit
    classes, indices = validation.encode_labels(labels, weighted=weight is not None)
    design = in_safe_units(design, sizes, l2 / unit)
    objective = Objective(design, indices, l2 / unit, weight, len(classes))
    return objective, classes, unit, sizes
