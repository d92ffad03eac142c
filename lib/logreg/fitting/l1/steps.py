"""Proximal Newton: step to the minimum of a model of the loss, plus the L1 penalty."""

from collections.abc import Iterator

import numpy as np

from logreg._types import Array
from logreg.fitting.costs import hessian_cost, newton_is_cheap, pass_cost
from logreg.fitting.l1.candidates import Candidates
from logreg.fitting.l1.curvature import MOST_ITERATIONS, HessianProducts, WholeHessian
from logreg.fitting.l1.face import BlockStore
from logreg.fitting.l1.working_set import Excerpt
from logreg.fitting.stopping import LOSS_TOLERANCE
from logreg.objective import Objective
from logreg.solvers import Step, line_search, minimise
from logreg.solvers.chord import Chord
from logreg.solvers.lasso import Curvature, minimise_quadratic
from logreg.solvers.orthant import orthant_lbfgs

# A zero whose slope is within this share of the penalty is likely to move soon.
MARGIN = 0.25
# Searches start short, as the curvature changes quickly at first, and then lengthen.
FIRST_SEARCH, LONGEST_SEARCH = 3, 100
# The passes that an easy problem takes: to find the face, in one step, and to finish.
EASY_SEARCH, EASY_STEP, EASY_FINISH = 60, 40, 100


def proximal_newton(objective: Objective, theta: Array, l1: float) -> Iterator[Step]:
    """Yield steps towards the optimum, each of which moves only some of the weights.

    Parameters
    ----------
    objective : Objective
        The smooth part of J.
    theta : ndarray
        Where to start.
    l1 : float
        The strength of the penalty, which adds l1‖W‖₁ / n to J.

    Yields
    ------
    Step
        Its gradient includes the penalty's mean slope along its direction.
    """
    thresholds, positions = objective.l1_thresholds(l1), np.arange(objective.size)
    planner = _Planner(objective, l1)
    loss, gradient = objective.value_and_gradient(theta)
    while True:
        passes = planner.passes
        everything = Candidates(objective, positions, theta, gradient, thresholds)
        target, reliable = planner.target(everything, loss)
        chord = Chord(objective, thresholds, theta, _recentred(objective, target))
        step = chord.step(loss, gradient, passes, reliable)
        yield step
        if (found := line_search(chord, step)) is None:
            return
        (theta, _, _, trials), (loss, gradient) = found, chord.latest
        planner.passes += trials


def _recentred(objective: Objective, theta: Array) -> Array:
    """Shift each column's weights, for all classes alike, to where L1 is least.

    No probability changes, so the loss has no curvature to guide such a move.
    """
    C = objective.shape[0]
    if C > 1 and not objective.l2:
        theta = theta.copy()
        W = objective.unpack(theta)[0]  # a view
        crowded = np.flatnonzero(np.count_nonzero(W, axis=0) > C / 2)
        ordered = np.sort(W[:, crowded], axis=0)
        W[:, crowded] -= np.clip(0, ordered[(C - 1) // 2], ordered[C // 2])
    return theta


class _Planner:
    """Choose the target of each step.

    If few weights can move, the whole Hessian gives an exact Newton step. If many can,
    a search by L-BFGS first finds which should be non-zero, and then products with the
    Hessian give rough Newton steps.
    """

    def __init__(self, objective: Objective, l1: float) -> None:
        self.objective, self.l1 = objective, l1
        self.excerpt, self.blocks = Excerpt(objective), BlockStore(objective)
        self.passes = 0.0  # over the data, so far
        self.products = 0  # those of the passes that were products with the Hessian
        self.struggles = 0  # steps whose solves ran out of iterations
        # The length of the next search for the face, or 0 once it is found.
        self.search_steps = FIRST_SEARCH

    def target(self, everything: Candidates, loss: float) -> tuple[Array, bool]:
        """Return where to aim, and whether that is nearly all the way left to go."""
        likely = everything.within(MARGIN)
        moving = likely.within(0)
        keenest = moving.keenest()
        if self._can_afford_hessian(keenest):
            self.passes += 1
            target, exact = _minimum(WholeHessian(keenest), keenest)
            none_left_out = keenest is moving
            return target, (exact and none_left_out) or moving.are_balanced(loss)
        if self.search_steps and (found := self._by_search(likely, loss)) is not None:
            return found, False
        return self._by_products(moving, likely, loss), moving.are_balanced(loss)

    def _can_afford_hessian(self, moving: Candidates) -> bool:
        n_columns = -(-len(moving.kept) // self.objective.shape[0])  # for each class
        # The more that the other ways have cost, the better a whole Hessian looks.
        allowance = (8 if self.objective.design.is_sparse else 20) + self.passes / 12
        if self.struggles >= 2:  # products cannot resolve the flattest directions
            allowance = 10 * self.passes
        price = hessian_cost(self.objective, n_columns)
        cheap = newton_is_cheap(self.objective, n_columns)
        return cheap or price < allowance * pass_cost(self.excerpt.objective)

    def _by_search(self, likely: Candidates, loss: float) -> Array | None:
        """Run L-BFGS for a while, which revises the face at every pass."""
        # A copy made now will soon be out of date, so it has to save a lot.
        working = self.excerpt.working_set(likely, likely, saving=0.5)
        blocks = self.blocks.at(working, likely.theta, loss)
        guess = blocks.inverse(np.ones(len(likely.kept), dtype=bool), likely.floor)
        # Conjugate gradients finish sooner, unless the face is likely to be singular.
        easy = self.objective.shape[0] == 1 and self.passes < EASY_SEARCH
        enough = 1e-4 if easy else LOSS_TOLERANCE
        start = loss, likely.gradient
        result = minimise(
            orthant_lbfgs(working, likely.theta, self.l1, guess, start=start),
            lambda step: step.decrement < enough * step.loss,
            self.search_steps,
            keep_path=False,
        )
        unfinished = result.status == "out of steps"
        self.search_steps = (
            min(3 * self.search_steps, LONGEST_SEARCH) if unfinished else 0
        )
        self.passes += result.last.passes + 1
        # The last step, proposed but not yet tried, usually helps as well.
        for weights in (result.theta + result.last.direction, result.theta):
            if likely.promise(weights) > LOSS_TOLERANCE * loss:
                return likely.spread(weights)
        return None

    def _by_products(
        self, moving: Candidates, likely: Candidates, loss: float
    ) -> Array:
        """Minimise the quadratic roughly, without ever forming the Hessian."""
        working = self.excerpt.working_set(moving, likely, saving=0.2)
        blocks = self.blocks.at(working, moving.theta, loss)
        H = HessianProducts(working, moving, blocks, loss)
        if self.products > EASY_FINISH:
            H.stiffen(min((self.products - EASY_FINISH) / 200, 3))
        target, _ = _minimum(H, moving)
        if H.passes > EASY_STEP:
            self.blocks.distrust()
        self.struggles += H.passes > MOST_ITERATIONS
        self.passes, self.products = self.passes + H.passes, self.products + H.passes
        return target


def _minimum(H: Curvature, moving: Candidates) -> tuple[Array, bool]:
    """Return the theta that minimises the model, and whether it does so exactly."""
    x, exact = minimise_quadratic(H, moving.theta, moving.gradient, moving.thresholds)
    return moving.spread(x), exact
