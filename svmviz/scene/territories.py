"""The region that each class wins, outlined more finely than the grid that it is sampled on."""

import numpy as np

from svmviz.experiment.training import Scaling
from svmviz.model.arrays import Flags, Floats, Indices
from svmviz.model.multiclass import Multiclass
from svmviz.scene.contours import outlines
from svmviz.scene.field import Grid, Window, sample_all
from svmviz.scene.parts import Paths

TIED = -1


def _nearness(machine: Multiclass, scores: Floats, winner: Indices) -> Floats:
    """On either side of a border, the size of the score that changes sign across it.

    Signed by who wins, this crosses 0 where that score does, which puts the border between nodes.
    """
    height, width = winner.shape
    flat, won = scores.reshape(len(scores), -1), winner.ravel()
    sizes = np.ones(height * width)
    for stride in (width, 1):
        first = np.flatnonzero(won[:-stride] != won[stride:])
        first = first[(stride != 1) | (first % width != width - 1)]
        here, there = flat[:, first], flat[:, first + stride]
        along = np.arange(len(first))
        if machine.strategy == "ovr":
            ours, theirs = here.argmax(axis=0), there.argmax(axis=0)
            before, after = (side[ours, along] - side[theirs, along] for side in (here, there))
        else:
            # Of several contests that change hands here, the one between the two winners decides.
            sides = np.array([[part.positive, part.negative] for part in machine.parts])[..., None]
            involved = ((sides == won[first]) | (sides == won[first + stride])).sum(axis=1)
            contest = (((here >= 0) != (there >= 0)) * (1 + involved)).argmax(axis=0)
            before, after = here[contest, along], there[contest, along]
        sizes[first], sizes[first + stride] = abs(before) + 1e-300, abs(after) + 1e-300
    return sizes.reshape(height, width)


def _traced(grid: Grid, own: Flags, sizes: Floats) -> Paths:
    # Only the rectangle around the region needs to be traced.
    rows, columns = (np.flatnonzero(own.any(axis=axis)) for axis in (1, 0))
    up, across = (slice(max(0, found[0] - 1), found[-1] + 2) for found in (rows, columns))
    values = np.where(own[up, across], sizes[up, across], -sizes[up, across])
    return outlines(Grid(grid.xs[across], grid.ys[up], values), [0])[0]


def territories(machine: Multiclass, window: Window, scaling: Scaling) -> dict[int, Paths]:
    """By index into the machine's classes. TIED comes last, and lies over the others."""
    grids = sample_all([part.solution.function for part in machine.parts], window, scaling)
    scores = np.array([grid.values for grid in grids])
    standings = machine.standings(scores)
    leads = standings == standings.max(axis=0)
    winner, tied = leads.argmax(axis=0), leads.sum(axis=0, dtype=np.int8) > 1
    sizes = _nearness(machine, scores, winner)
    owned = {index: winner == index for index in range(len(leads))}
    regions = {index: _traced(grids[0], own, sizes) for index, own in owned.items() if own.any()}
    if tied.any():
        sizes = _nearness(machine, scores, np.where(tied, TIED, winner))
        regions[TIED] = _traced(grids[0], tied, sizes)
    return regions
