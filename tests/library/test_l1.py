"""L1 fits with too many weights for the whole Hessian, and the pieces behind them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import linear_model
from sklearn.feature_extraction.text import CountVectorizer

from library.oracles import draw_labels, score_error, word_counts
from logreg import LogisticRegression, Objective, datasets
from logreg.fitting.l1.candidates import Candidates
from logreg.fitting.l1.curvature import WholeHessian
from logreg.fitting.l1.working_set import Excerpt
from logreg.matrix.linalg import conjugate_gradients

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("penalty", [{"l1": 0.7}, {"l1": 4}, {"l1": 1, "l2": 1}])
@pytest.mark.parametrize("K", [2, 3, 4])
def test_word_counts(K, penalty):
    X, y = word_counts(3000, 1800 // (K - 1), K)
    weight = np.random.default_rng(0).integers(0, 3, len(y)).astype(float)
    model = LogisticRegression(**penalty).fit(X, y, weight)
    assert 0 < np.count_nonzero(model.coef_) < model.coef_.size
    assert score_error(model, X, y, weight) < 5e-5


@pytest.fixture(scope="module")
def addresses():
    passages = datasets.load_addresses()
    return CountVectorizer().fit_transform(passages["text"]), passages["year"] >= 1900


def test_real_text_agrees_with_liblinear(addresses):
    X, y = addresses
    model = LogisticRegression(l1=3).fit(X, y)
    # liblinear penalises the bias; a large scale all but lifts the penalty.
    peer = linear_model.LogisticRegression(
        C=1 / 3,
        l1_ratio=1,
        solver="liblinear",
        intercept_scaling=1e4,
        tol=1e-7,
        max_iter=1000,
        random_state=0,
    ).fit(X, y)
    assert_allclose(
        model.predict_proba(X), peer.predict_proba(X), rtol=1e-4, atol=1e-10
    )


def test_a_weak_penalty_on_real_text_pins_down_tiny_probabilities(addresses):
    # Rare words that share their one doubtful passage make all but flat directions.
    X, y = addresses
    model = LogisticRegression(l1=0.3).fit(X, y)
    order = np.random.default_rng(0).permutation(X.shape[1])
    shuffled = LogisticRegression(l1=0.3).fit(X[:, order], y)
    P, Q = model.predict_proba(X), shuffled.predict_proba(X[:, order])
    assert P.min() < 1e-12
    assert_allclose(P, Q, rtol=1e-4, atol=1e-16)
    assert model.n_iter_ < 30


def some_parameters(K, layout):
    rng = np.random.default_rng(K)
    X = rng.normal(size=(200, 30)) * (rng.random((200, 30)) < 0.3)
    y = draw_labels(rng.normal(size=(200, K)), rng)
    objective = Objective(layout(X), y, l2=0.5, sample_weight=rng.random(200))
    thresholds = objective.l1_thresholds(1)
    used = (rng.random(objective.size) < 0.3 / K) | (thresholds == 0)
    theta = used * rng.normal(size=objective.size)
    gradient, positions = objective.gradient(theta), np.arange(objective.size)
    everything = Candidates(objective, positions, theta, gradient, thresholds)
    return everything, everything.where(used)


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("K", [2, 4])
def test_the_hessian_of_some_parameters_is_part_of_the_whole(K, layout):
    everything, some = some_parameters(K, layout)
    expected = some.objective.hessian(everything.theta)[np.ix_(some.kept, some.kept)]
    np.fill_diagonal(expected, np.maximum(expected.diagonal(), some.floor))
    assert_allclose(WholeHessian(some).matrix, expected, atol=1e-14)


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("K", [2, 4])
def test_an_excerpt_gives_the_same_loss_and_grows_back_when_it_must(K, layout):
    everything, some = some_parameters(K, layout)
    objective = everything.objective
    excerpt = Excerpt(objective)
    for moving, is_copy in (some, True), (everything, False):
        working = excerpt.working_set(moving, moving, saving=0.2)
        loss, gradient = working.value_and_gradient(moving.theta)
        assert (working.source is not objective) == is_copy
        assert loss == pytest.approx(objective.value(everything.theta), rel=1e-12)
        assert_allclose(gradient, moving.gradient, atol=1e-14)


def test_conjugate_gradients_keep_to_the_face():
    rng = np.random.default_rng(0)
    A, b, face = rng.normal(size=(40, 12)), rng.normal(size=12), np.arange(12) % 3 > 0
    H = A.T @ A
    x, product = conjugate_gradients(H.dot, b, lambda r: face * r, 1e-24, 100)
    assert_allclose(x[face], np.linalg.solve(H[face][:, face], b[face]))
    assert not x[~face].any()
    assert_allclose(product, H @ x)
