"""Minimise a quadratic plus an L1 penalty: the inner problem of proximal Newton.

Once it is known which weights are zero and what signs the others have (a *face*),
the penalty is linear and one linear solve gives the minimum. So the work is to
find the face: admit the zeros whose slope beats the penalty, solve, and send back
to zero the weights that changed sign.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from logreg._types import Array
from logreg.solvers.proximal import soft_threshold


class Curvature(Protocol):
    """A Hessian H that can multiply a vector and solve on a face."""

    diagonal: Array
    is_exact: bool
    # How many solves it is worth spending on one face, and on how many faces.
    patience: int
    rounds: int

    def times(self, vector: Array) -> Array: ...

    def solve(self, face: Array, slope: Array, damping: float) -> tuple[Array, Array]:
        """Solve H x = slope on the face, with x zero elsewhere. Return x and H x."""


def least_slope(theta: Array, gradient: Array, thresholds: Array) -> Array:
    """Return the gradient with the L1 penalty's share; it is zero at the optimum."""
    at_zero = soft_threshold(gradient, thresholds)
    return np.where(theta == 0, at_zero, gradient + np.copysign(thresholds, theta))


@dataclass(frozen=True)
class _Point:
    x: Array
    gradient: Array  # of the quadratic alone


def minimise_quadratic(
    H: Curvature, theta: Array, gradient: Array, thresholds: Array
) -> tuple[Array, bool]:
    """Minimise g·s + sᵀHs/2 + thresholds·|x|, where s = x − theta.

    Returns x, and whether it is the minimum rather than just an improvement.
    """
    point, model = _Point(theta, gradient), _Model(H, thresholds)
    # Below this the slopes are rounding error, and no number of rounds would help.
    rounding = 1e-24 * float(thresholds @ np.abs(theta))
    goal = max(1e-8 * model.violation(point), rounding)
    rounds, damping = 0, 0.0
    while rounds < H.rounds and damping < 1e4 and model.violation(point) > goal:
        better = model.improve(point, damping, careful=False)
        if model.change(point, better) < 0:
            point, rounds, damping = better, rounds + 1, damping / 30
            continue
        better = model.improve(point, damping, careful=True)
        if model.change(point, better) < 0:
            point, rounds = better, rounds + 1
        # The face may be singular. Damped enough, a solve is a proximal gradient step.
        damping = max(100 * damping, 1e-6 if H.is_exact else 1e-2)
    return point.x, model.violation(point) <= goal


@dataclass(frozen=True)
class _Model:
    H: Curvature
    thresholds: Array

    def violation(self, point: _Point) -> float:
        slope = least_slope(point.x, point.gradient, self.thresholds)
        return float(slope @ (slope / self.H.diagonal))

    def moved(self, point: _Point, x: Array) -> _Point:
        return _Point(x, point.gradient + self.H.times(x - point.x))

    def change(self, old: _Point, new: _Point) -> float:
        smooth = (old.gradient + new.gradient) / 2 * (new.x - old.x)
        return float((smooth + self.thresholds * (np.abs(new.x) - np.abs(old.x))).sum())

    def improve(self, point: _Point, damping: float, careful: bool) -> _Point:
        """Solve on the face that the slopes suggest, shrinking it until signs agree.

        The bold way drops at once every weight that changed sign. The careful way
        only ever moves downhill, and so cannot fail.
        """
        slope = least_slope(point.x, point.gradient, self.thresholds)
        signs = np.where(point.x == 0, -np.sign(slope), np.sign(point.x))
        signs[self.thresholds == 0] = 0
        face = (signs != 0) | (self.thresholds == 0)
        for left in reversed(range(self.H.patience)):
            downhill = -(point.gradient + self.thresholds * signs)
            step, H_step = self.H.solve(face, downhill, damping)
            crossed = (point.x + step) * signs < 0
            if not crossed.any():
                return _Point(point.x + step, point.gradient + H_step)
            if careful:
                point = self.search(point, step, crossed)
                crossed &= point.x == 0
            else:
                # An exact solve gains nothing from a head start, and on a singular
                # face its step is too vast to subtract again.
                x = point.x if self.H.is_exact and left else point.x + step
                point = self.moved(point, np.where(crossed, 0, x))
            face = face & ~crossed
        return point

    def search(self, point: _Point, step: Array, crossed: Array) -> _Point:
        """Go along the step, stopping each weight at zero, as far as is downhill."""
        reach = np.full(len(step), np.inf)
        reach[crossed] = -point.x[crossed] / step[crossed]
        first = reach[reach > 0].min(initial=1.0)
        for length in [*(t for t in (1, 1 / 3, 0.1, 0.03, 0.01) if t > first), first]:
            trial = self.moved(
                point, np.where(reach <= length, 0, point.x + length * step)
            )
            if self.change(point, trial) < 0:
                return trial
        return point if (reach == 0).any() else trial
