"""The reasons why a problem can have no answer."""

from typing import Any

import numpy as np

from svmviz.model.arrays import Floats, Indices


class NoSolution(Exception):
    """The input is valid, but it has no SVM."""

    # With several classes, the labels of the part that failed: positive, then negative or None.
    part: tuple[Any, Any] | None = None


class OneClass(NoSolution):
    """There are not two classes to separate."""


class NotSeparable(NoSolution):
    """No hard margin exists.

    `witness` has one weight per row, summing to 1 within each class. The two weighted means are
    the same point of the feature space, so that point lies in both convex hulls.
    """

    def __init__(self, message: str, witness: Floats) -> None:
        super().__init__(message)
        self.witness = witness

    @property
    def rows(self) -> Indices:
        """The points that are responsible."""
        return np.flatnonzero(self.witness)


class NotConvex(NoSolution):
    """The kernel is indefinite on these points, and the method needs a convex problem."""


class BeyondPrecision(NoSolution):
    """An answer may exist, but float64 cannot find or confirm it."""


class TooLarge(ValueError):
    """The chosen method cannot hold a problem of this size."""


class Cancelled(Exception):
    """The caller no longer wants the answer."""
