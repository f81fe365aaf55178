"""Support vector machines that you can watch. Importing this package does not import Streamlit."""

from svmviz.analysis.grid import grid_search
from svmviz.analysis.validation import TooFewPoints
from svmviz.model.errors import (
    BeyondPrecision,
    Cancelled,
    NoSolution,
    NotConvex,
    NotSeparable,
    OneClass,
    TooLarge,
)
from svmviz.model.kernels import Kernel
from svmviz.model.solution import Solution
from svmviz.solvers.fit import fit
from svmviz.solvers.run import Cancel
from svmviz.solvers.sgd import SgdOptions

__all__ = [
    "BeyondPrecision",
    "Cancel",
    "Cancelled",
    "Kernel",
    "NoSolution",
    "NotConvex",
    "NotSeparable",
    "OneClass",
    "SgdOptions",
    "Solution",
    "TooFewPoints",
    "TooLarge",
    "fit",
    "grid_search",
]
