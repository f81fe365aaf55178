"""What a program needs to know about the board's answer, whatever the task."""

from dataclasses import dataclass

import numpy as np

from svmviz.experiment.training import Training
from svmviz.figures.exports.code.shared import preparation
from svmviz.model.arrays import Floats
from svmviz.model.machines import Machine
from svmviz.model.multiclass import Multiclass
from svmviz.model.problem import Sample
from svmviz.model.solution import Solution

Fit = Solution | Multiclass | Machine


@dataclass(frozen=True, eq=False)
class Piece:
    """One of the SVMs that make up an answer."""

    problem: Sample
    weights: Floats  # the size of each point's coefficient
    score_size: float = 1.0  # about how large f is


def pieces(fit: Fit) -> list[Piece]:
    if isinstance(fit, Multiclass):
        return [piece for part in fit.parts for piece in pieces(part.solution)]
    if isinstance(fit, Machine):
        return [Piece(fit.problem, abs(fit.beta), float(np.ptp(fit.scores)) or 1.0)]
    assert fit.alpha is not None
    return [Piece(fit.problem, fit.alpha)]


def cancelled(training: Training, fit: Fit) -> float:
    """About how many times larger than f the terms are that cancel to give it."""
    centred, sizes = preparation(training)[0] == "centre", []
    for piece in pieces(fit):
        Z = piece.problem.X - (piece.problem.X.mean(axis=0) if centred else 0)
        farthest = Z[[np.argmax((Z**2).sum(axis=1))]]
        largest = abs(piece.problem.kernel(farthest, farthest).item())
        sizes.append(float(largest * piece.weights.sum() / piece.score_size))
    return max(sizes)
