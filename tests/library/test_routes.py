"""Each route that buys speed is pinned by the work that it leaves to be done.

A count of passes, unlike a time, is the same on every machine, give or take rounding.
"""

from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.feature_extraction.text import CountVectorizer

import logreg
from library.oracles import draw_labels, word_counts
from logreg import LogisticRegression
from logreg.fitting import hessian, penalised, truncated_newton
from logreg.fitting.design import Rounding
from logreg.objective import Examples


@pytest.fixture
def work(monkeypatch):
    """Count the entries that gradients and products read, and the Hessians."""
    counts = Counter()

    def count(owner, name, measure):
        plain = getattr(owner, name)

        def counted(*arguments):
            counts.update(measure(*arguments))
            return plain(*arguments)

        monkeypatch.setattr(owner, name, counted)

    def entries(chunk, _):
        rough = isinstance(chunk.X, Rounding)
        return {
            "float32" if rough else "float64": (
                chunk.X.array if rough else chunk.X
            ).size
        }

    count(Examples, "summed_loss", entries)
    count(penalised, "_steepest_slopes", lambda *_: {"checks": 1})
    count(hessian.Hessian, "__init__", lambda *_: {"Hessians": 1})
    count(
        truncated_newton,
        "weighted_sums",
        lambda X, _: {"products": X.size, "rows": X.shape[0]},
    )
    return counts


def table(n, d, used=20):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
    y = draw_labels(X[:, :used] @ rng.normal(size=(used, 2)) / 3, rng)
    top = abs(X.T @ (y - y.mean())).max()
    return X, y, np.geomspace(top, top / 100, 30)


def test_a_small_fit_takes_a_few_lengthened_newton_steps(work):
    LogisticRegression(l2=1).fit(*load_breast_cancer(return_X_y=True))
    assert work["Hessians"] <= 8


def test_many_rows_start_from_a_sample_and_need_no_hessian(work):
    X, y, _ = table(300_000, 20)
    LogisticRegression(l2=1).fit(X, y)
    assert (work["Hessians"], work["float64"] / X.size < 5.5) == (0, True)


def test_images_in_two_groups_take_few_passes_and_most_in_float32(work):
    rng = np.random.default_rng(0)
    y = rng.integers(6, size=22_000)
    looks = 0.2 * rng.normal(size=(2, 200))[y // 3] + rng.normal(size=(6, 200))[y] / 20
    X = (looks + rng.normal(size=looks.shape)).astype(np.float32)
    LogisticRegression(l2=1).fit(X, y)
    assert work["Hessians"] == 0
    assert work["float32"] / X.size < 45
    assert work["float64"] / X.size < 12


def test_word_counts_under_l2_need_only_a_diagonal(work):
    X, y = word_counts(8000, 5000, 2)
    LogisticRegression(l2=1).fit(X, y)
    assert (work["Hessians"], work["float64"] / X.size < 50) == (0, True)


def test_word_counts_under_l1_need_only_products_with_the_hessian(work):
    X, y = word_counts(8000, 5000, 2)
    LogisticRegression(l1=1).fit(X, y)
    assert (work["Hessians"], work["float64"] / X.size < 16) == (0, True)
    assert 0 < work["products"] / X.size < 90


def test_long_solves_read_only_the_pairs_of_words_that_are_in_use(work):
    passages = logreg.datasets.load_addresses()
    pairs = CountVectorizer(ngram_range=(1, 2), min_df=2, binary=True)
    X = pairs.fit_transform(passages["text"])
    LogisticRegression(l1=1).fit(X, passages["year"] > 1950)
    assert work["products"] / X.size < 0.75 * work["rows"] / X.shape[0]


def test_correlated_pixels_under_l1_settle_in_a_few_steps():
    X, y, _, _ = logreg.datasets.load_mnist()
    model = LogisticRegression(l1=3).fit(X[:1500] / 255, y[:1500])
    assert model.n_iter_ < 20


@pytest.mark.parametrize("l1", [10, 20])
def test_a_fit_that_is_converging_rapidly_is_left_to_finish(work, l1):
    passages = logreg.datasets.load_addresses()
    X = CountVectorizer().fit_transform(passages["text"])
    LogisticRegression(l1=l1).fit(X, passages["year"] >= 1900)
    assert work["Hessians"] == 0


def test_a_weak_l1_penalty_on_text_falls_back_on_a_few_hessians(work):
    X, y = word_counts(1500, 1500, 2)
    LogisticRegression(l1=1e-4).fit(X, y)
    assert 0 < work["Hessians"] <= 8


def test_a_wide_path_reads_all_of_x_about_once_a_strength(work):
    X, y, l1 = table(200, 3000)
    logreg.penalty_path(X, y, l1=l1)
    assert work["checks"] < 1.2 * len(l1)
    assert work["float64"] / X.size < 0.25 * len(l1)
    assert work["Hessians"] < 2.7 * len(l1)


def test_a_tall_path_reuses_its_hessians(work):
    X, y, l1 = table(20_000, 50)
    logreg.penalty_path(X, y, l1=l1)
    assert work["float64"] / X.size < 4.5 * len(l1)
    assert work["Hessians"] < 0.8 * len(l1)
