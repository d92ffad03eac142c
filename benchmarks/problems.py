"""The problems that `fitting.py` times. All but the real tables are seeded draws."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from scipy import ndimage, sparse, special
from sklearn import datasets
from sklearn.feature_extraction.text import CountVectorizer

import logreg


@dataclass(frozen=True)
class Problem:
    """A row of the table."""

    title: str
    make: Callable[[], tuple[Any, np.ndarray]]
    # The peer to try first; a quick one lets slow ones be dropped sooner.
    favourite: str
    l2: float = 1.0
    l1: float = 0.0
    # Peers that only run out the clock, where that would add minutes.
    hopeless: tuple[str, ...] = ()


def mnist() -> tuple[np.ndarray, np.ndarray]:
    X, y, _, _ = logreg.datasets.load_mnist()
    return X.astype(np.float32) / 255, y


def garments(n: int = 60_000) -> tuple[np.ndarray, np.ndarray]:
    """Draw 28 × 28 images of ten filled shapes, in three families that look alike.

    Unlike MNIST's thin strokes, half of the pixels are inked, neighbours are strongly
    correlated, and some classes overlap a great deal while others never do.
    """
    rng = np.random.default_rng(0)

    def smooth(count: int, width: float) -> np.ndarray:
        noise = rng.standard_normal((count, 28, 28), dtype=np.float32)
        field = ndimage.gaussian_filter(noise, (0, width, width))
        return field / field.std()

    family = np.array([0, 0, 0, 0, 0, 1, 1, 1, 2, 2])
    middle = 1.5 - np.hypot(*np.indices((28, 28)) - 13.5) / 8
    outlines = middle + 0.7 * smooth(3, 4)[family] + 0.07 * smooth(10, 3)
    y = rng.integers(10, size=n)
    inside = special.expit(12 * (outlines[y] + 0.35 * smooth(n, 3)))
    shade = rng.uniform(0.3, 0.9, (n, 1, 1)) * (1 + 0.2 * smooth(n, 0.8))
    pixels = np.round(255 * np.clip(inside * shade, 0, 1)).reshape(n, -1)
    return pixels.astype(np.float32) / 255, y


def labels(scores: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draw labels from the scores, stretched to a standard deviation of 2."""
    z = 2 * (scores - scores.mean()) / scores.std()
    return (rng.random(len(z)) < special.expit(z)).astype(int)


def table(
    n: int, d: int, messy: bool, used: int | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Draw normal columns. Messy ones are correlated, uncentred and unscaled."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, d))
    if messy:
        lags = np.abs(np.subtract.outer(np.arange(d), np.arange(d)))
        X = X @ np.linalg.cholesky(0.9**lags).T
    y = labels(X @ (rng.standard_normal(d) * (rng.permutation(d) < (used or d))), rng)
    if messy:
        X += rng.uniform(-3, 3, d)
        X *= 10 ** rng.uniform(-1, 3, d)
    return X, y


def word_counts(
    n: int = 22_000, d: int = 15_000
) -> tuple[sparse.csr_array, np.ndarray]:
    """Draw documents of about 80 words on 20 topics, with Zipf's law for the words."""
    rng = np.random.default_rng(0)
    topics = rng.lognormal(0, 0.8, (20, d)) / np.arange(3, d + 3)
    lengths = rng.lognormal(4.3, 0.5, n).astype(int) + 1
    document = np.repeat(np.arange(n), lengths).astype(np.int32)
    topic = rng.integers(20, size=n)[document]
    word = np.empty_like(document)
    for t, weights in enumerate(topics):
        word[topic == t] = rng.choice(d, (topic == t).sum(), p=weights / weights.sum())
    X = sparse.csr_array((np.ones(len(word)), (document, word)), shape=(n, d))
    w = rng.standard_normal(d) * np.minimum(1, np.arange(1, d + 1) / 200) ** 0.5
    return X, labels(2 * (X @ w), rng)


def addresses() -> tuple[sparse.csr_array, np.ndarray]:
    """Count every word of chapter 9's passages; the label is 1 from 1900 on."""
    passages = logreg.datasets.load_addresses()
    X = sparse.csr_array(CountVectorizer().fit_transform(passages["text"]), dtype=float)
    return X, (passages["year"] >= 1900).to_numpy(dtype=int)


def word_pairs() -> tuple[sparse.csr_array, np.ndarray]:
    """Mark the words and pairs of words in the passages; the label is 1 from 1951."""
    passages = logreg.datasets.load_addresses()
    marks = CountVectorizer(ngram_range=(1, 2), min_df=2, binary=True)
    X = sparse.csr_array(marks.fit_transform(passages["text"]), dtype=float)
    return X, (passages["year"] > 1950).to_numpy(dtype=int)


def sparse_l1(
    data: str, make: Callable[[], tuple[Any, np.ndarray]], l1: float
) -> Problem:
    return Problem(f"`l1={l1}`, {data}", make, "scikit-learn liblinear", l2=0, l1=l1)


NEWTON_CG, CHOLESKY = "scikit-learn newton-cg", "scikit-learn newton-cholesky"
PROBLEMS = {
    "mnist": Problem(
        "MNIST, 60,000 × 784, ten classes, float32",
        mnist,
        NEWTON_CG,
        hopeless=(CHOLESKY, "scikit-learn saga"),
    ),
    "images": Problem(
        "Drawn shapes, 60,000 × 784, ten classes, float32",
        garments,
        NEWTON_CG,
        hopeless=(CHOLESKY, "scikit-learn saga", "scikit-learn lbfgs", "PyTorch LBFGS"),
    ),
    "messy": Problem(
        "1,000,000 × 50, correlated and unscaled",
        partial(table, 10**6, 50, messy=True),
        CHOLESKY,
    ),
    "clean": Problem(
        "1,000,000 × 50, independent and standardised",
        partial(table, 10**6, 50, messy=False),
        "scikit-learn lbfgs",
    ),
    "cancer": Problem(
        "Breast cancer, 569 × 30",
        partial(datasets.load_breast_cancer, return_X_y=True),
        CHOLESKY,
    ),
    "wine": Problem(
        "Wine, 178 × 13, three classes",
        partial(datasets.load_wine, return_X_y=True),
        CHOLESKY,
    ),
    "words": Problem("Sparse word counts, 22,000 × 15,000", word_counts, NEWTON_CG),
    "l1-messy": Problem(
        "`l1=100`, 50,000 × 200, correlated and unscaled",
        partial(table, 50_000, 200, messy=True, used=20),
        "glum irls-cd",
        l2=0,
        l1=100,
    ),
    "l1-clean": Problem(
        "`l1=100`, 50,000 × 200, independent and standardised",
        partial(table, 50_000, 200, messy=False, used=20),
        "glum irls-cd",
        l2=0,
        l1=100,
    ),
    "l1-words": sparse_l1("the sparse word counts", word_counts, 1),
    "l1-more-words": sparse_l1(
        "sparse word counts, 100,000 × 40,000", partial(word_counts, 100_000, 40_000), 1
    ),
    "l1-addresses": sparse_l1("word counts of 10,260 real passages", addresses, 1),
    "l1-strong": sparse_l1("the same passages", addresses, 5),
    "l1-weak": sparse_l1("the same passages", addresses, 0.3),
    "l1-pairs": replace(
        sparse_l1("their words and pairs of words", word_pairs, 1),
        hopeless=("glum irls-cd",),  # its dense Hessian would take 29 GB
    ),
}
