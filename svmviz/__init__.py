"""Support vector machines that you can watch. Importing this package does not import Streamlit."""

from typing import TYPE_CHECKING, Any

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
from svmviz.model.machines import Novelty, Regression
from svmviz.model.multiclass import Multiclass
from svmviz.model.solution import Solution
from svmviz.solvers.fit import fit
from svmviz.solvers.multiclass import fit_multiclass
from svmviz.solvers.novelty import fit_novelty
from svmviz.solvers.regression import fit_regression
from svmviz.solvers.run import Cancel
from svmviz.solvers.sgd import SgdOptions

if TYPE_CHECKING:
    from svmviz.data.files.dataset import load
    from svmviz.figures.notebook import plot

__all__ = [
    "BeyondPrecision",
    "Cancel",
    "Cancelled",
    "Kernel",
    "Multiclass",
    "NoSolution",
    "NotConvex",
    "NotSeparable",
    "Novelty",
    "OneClass",
    "Regression",
    "SgdOptions",
    "Solution",
    "TooFewPoints",
    "TooLarge",
    "fit",
    "fit_multiclass",
    "fit_novelty",
    "fit_regression",
    "grid_search",
    "load",
    "plot",
]


def __getattr__(name: str) -> Any:
    """`load` needs pandas and `plot` needs Plotly, which are slow to import."""
    if name == "load":
        from svmviz.data.files.dataset import load

        return load
    if name == "plot":
        from svmviz.figures.notebook import plot

        return plot
    raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
