"""Search along a line although the L1 penalty has corners."""

from dataclasses import dataclass, field

import numpy as np

from logreg._types import Array
from logreg.solvers.step import Smooth, Step


@dataclass
class Chord:
    """J with the penalty drawn straight from theta to a target, so that it is smooth.

    The straight line lies above the penalty, so what lowers this lowers J.

    Attributes
    ----------
    latest : tuple
        The loss and gradient, without the penalty, at the last point tried, which
        after `line_search` is the point that it accepted.
    """

    objective: Smooth
    thresholds: Array
    theta: Array
    target: Array
    latest: tuple[float, Array] = field(init=False)

    def __post_init__(self) -> None:
        sizes, self.run = np.abs(self.theta), self.target - self.theta
        rise = np.abs(self.target) - sizes
        self.penalty = float(self.thresholds @ sizes)
        self.slope = self.thresholds * (rise / (self.run + (self.run == 0)))

    def step(
        self, loss: float, gradient: Array, passes: float, reliable: bool = False
    ) -> Step:
        """Return the step towards the target, given the smooth part at theta."""
        loss, gradient = loss + self.penalty, gradient + self.slope
        return Step(self.theta, loss, gradient, self.run, passes, reliable=reliable)

    def value_and_gradient(self, theta: Array) -> tuple[float, Array]:
        """Return the loss and gradient with the straightened penalty."""
        loss, gradient = self.latest = self.objective.value_and_gradient(theta)
        penalty = self.penalty + float(self.slope @ (theta - self.theta))
        return loss + penalty, gradient + self.slope
