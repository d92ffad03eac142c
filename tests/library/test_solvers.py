"""Each solver reaches scikit-learn's optimum, and the driver reports honestly."""

from dataclasses import FrozenInstanceError, replace
from functools import partial
from itertools import chain, islice, pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from library.oracles import draw_labels
from logreg import Objective, solvers
from logreg.fitting import quasi_newton
from logreg.fitting.newton import newton
from logreg.fitting.preconditioner import Preconditioner
from logreg.fitting.problem import Problem
from logreg.fitting.stopping import Settled
from logreg.fitting.truncated_newton import truncated_newton

SMOOTH = {
    "gradient descent": lambda J: solvers.gradient_descent(J, J.zeros(), 2.0),
    "newton": lambda J: solvers.newton(J, J.zeros()),
    "newton from afar": lambda J: solvers.newton(J, 5.0 * np.arange(J.size)),
    "lbfgs": lambda J: solvers.lbfgs(J, J.zeros()),
    "preconditioned": lambda J: solvers.lbfgs(J, J.zeros(), partial(Preconditioner, J)),
    "the engine's newton": lambda J: newton(Problem.of(J), J.zeros(), []),
    "the engine's lbfgs": lambda J: quasi_newton.lbfgs(Problem.of(J), J.zeros()),
}


def problem(K=2):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 4))
    return X, draw_labels(X[:, :2] @ rng.normal(size=(2, K)), rng)


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize("solver", SMOOTH)
def test_smooth_solvers_descend_to_the_optimum(solver, K):
    X, y = problem(K)
    objective = Objective(X, y, l2=2)
    result = solvers.minimise(SMOOTH[solver](objective))
    peer = linear_model.LogisticRegression(C=1 / 2, solver="newton-cg", tol=1e-11)
    peer.fit(X, y)
    assert result.converged
    assert_allclose(result.theta, np.c_[peer.coef_, peer.intercept_].ravel(), atol=1e-6)
    for before, after in pairwise(result.path):
        assert after.loss <= before.loss + 1e-15
        assert after.passes > before.passes


@pytest.mark.parametrize("K", [2, 3])
def test_proximal_solvers_find_the_same_exact_zeros_as_saga(K):
    X, y = problem(K)
    objective = Objective(X, y)
    peer = linear_model.LogisticRegression(
        C=1 / 15, l1_ratio=1, solver="saga", tol=1e-10, random_state=0, max_iter=9999
    ).fit(X, y)
    with_l1, start = replace(Problem.of(objective), l1=15), objective.zeros()
    runs = [
        solvers.minimise(solvers.proximal_gradient(objective, start, 15, 2)),
        solvers.minimise(newton(with_l1, start, [])),
        solvers.minimise(truncated_newton(with_l1, start)),
    ]
    assert [run.status for run in runs] == ["converged"] * 3
    assert (peer.coef_ == 0).any()
    for step in (run.last for run in runs):
        W = objective.unpack(step.theta)[0]
        assert_allclose(W, peer.coef_, rtol=1e-4)
        assert_allclose(
            step.loss, objective.value(step.theta) + 15 * abs(W).sum() / 300
        )


def test_sgd_nears_the_optimum_and_repeats_with_its_seed():
    objective = Objective(*problem(), l2=2)
    best = solvers.minimise(SMOOTH["newton"](objective)).last.loss
    ends = [
        next(
            islice(solvers.sgd(objective, objective.zeros(), 4, 30, 2, seed), 300, None)
        )
        for seed in (0, 0, 1)
    ]
    assert ends[0].passes == 30
    assert objective.value(ends[0].theta) == pytest.approx(best, abs=1e-4)
    assert ends[0].theta.tolist() == ends[1].theta.tolist() != ends[2].theta.tolist()


def test_steps_cannot_be_changed_but_the_callers_start_can():
    objective = Objective(*problem())
    start = objective.zeros()
    step = next(solvers.newton(objective, start))
    start += 1
    assert not step.theta.any()
    with pytest.raises(ValueError, match="read-only"):
        step.theta[0] = 1
    with pytest.raises(FrozenInstanceError):
        step.loss = 0


def test_a_failed_line_search_is_a_stall():
    class WrongGradient:
        def value_and_gradient(self, theta):
            return float(theta @ theta), np.ones(1)

    assert solvers.minimise(solvers.lbfgs(WrongGradient(), [0.0])).status == "stalled"


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("rate", "status"), [(1e-6, "out of steps"), (1e3, "diverged")]
)
def test_a_bad_learning_rate_is_reported(rate, status):
    objective = Objective(*problem(), l2=1000)
    steps = solvers.gradient_descent(objective, objective.zeros(), rate)
    result = solvers.minimise(steps, max_steps=200, keep_path=False)
    assert (result.status, len(result.path)) == (status, 1)


def test_settled_is_not_fooled_by_units_or_by_an_unreliable_step():
    X, y = problem()
    objective = Objective(X * 1e-12, y)
    steps = solvers.newton(objective, objective.constant_model())
    result = solvers.minimise(steps, Settled(objective))
    assert solvers.small_gradient(result.path[0])
    usual = solvers.minimise(SMOOTH["newton"](Objective(X, y))).theta
    assert_allclose(result.theta[:-1] * 1e-12, usual[:-1], atol=1e-5)
    assert not Settled(objective)(replace(result.last, reliable=False))


def test_a_step_that_promised_too_little_does_not_keep_a_run_from_ending():
    objective = Objective(*problem())
    start, zeros = objective.zeros(), objective.zeros()
    stuck = solvers.Step(start, 1.0, zeros, zeros, 0, reliable=False)
    steps = chain([stuck], solvers.newton(objective, start))
    assert solvers.minimise(steps, Settled(objective), max_steps=10).converged
