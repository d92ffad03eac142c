"""A rough inverse of the Hessian on a face: the weights that are free to move."""

from itertools import pairwise

import numpy as np

from logreg._types import Array, LinearMap
from logreg.fitting.blocks import Block, estimate_blocks
from logreg.fitting.l1.working_set import WorkingSet
from logreg.objective import Objective

ROWS_PER_COLUMN = 8


class FaceBlocks:
    """The Hessian's block for each class, cut down to a working set."""

    def __init__(self, blocks: list[Block], working: WorkingSet) -> None:
        used = working.spread(np.ones(len(working.places))).reshape(len(blocks), -1)
        self.blocks = [b.part(u > 0) for b, u in zip(blocks, used, strict=True)]
        self.diagonal = np.concatenate([block.diagonal for block in self.blocks])
        edges = np.cumsum([0] + [len(block.diagonal) for block in self.blocks])
        self.parts = [slice(*ends) for ends in pairwise(edges)]

    def inverse(self, face: Array, extra: Array) -> LinearMap:
        """Invert the blocks on the face, with `extra` added to their diagonal."""
        inverses = [
            (block.inverse(face[part], extra[part]), part)
            for block, part in zip(self.blocks, self.parts, strict=True)
        ]
        return lambda slope: np.concatenate([f(slope[part]) for f, part in inverses])


class BlockStore:
    """The latest estimate of the blocks, made afresh when it has gone stale."""

    def __init__(self, objective: Objective) -> None:
        # Sparse columns seldom overlap, so their variances may be all that is needed.
        self.diagonal_only = objective.design.is_sparse
        self.source: Objective | None = None
        self.blocks: list[Block] = []
        self.loss = 0.0

    def distrust(self) -> None:
        """Make the next estimate a new one, and a full one."""
        self.diagonal_only, self.source = False, None

    def at(self, working: WorkingSet, theta: Array, loss: float) -> FaceBlocks:
        """Return an estimate made at or near theta."""
        source = working.source
        if source is not self.source or abs(self.loss - loss) > 0.05 * loss:
            at = working.spread(theta)
            self.blocks = list(
                estimate_blocks(source, at, ROWS_PER_COLUMN, self.diagonal_only)
            )
            self.source, self.loss = source, loss
        return FaceBlocks(self.blocks, working)
