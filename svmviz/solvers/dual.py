"""The dual QP, solved by cvxopt's interior-point method."""

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.model.problem import Problem
from svmviz.model.qp import dual_qp
from svmviz.solvers.features import Features, features_of
from svmviz.solvers.interior import Estimate, NewtonStep, Point, feasible, minimise, typical_alpha
from svmviz.solvers.interior_snap import snapped
from svmviz.solvers.interior_system import NewtonSystem, fits
from svmviz.solvers.run import Answer, Run


def solve(problem: Problem, run: Run) -> Answer:
    """Maximise W(α) = Σα − ½ ΣΣ α[i]α[j]·y[i]y[j]·K[i, j] subject to 0 ≤ α ≤ C and Σαy = 0.

    α is (m,). K is held as ZZᵀ with Z (m, r), which is far smaller unless γ is large. The
    multiplier of Σαy = 0 is the bias.
    """
    features = features_of(problem, run.cancel, fits)
    form = Dual(problem, features)
    estimate, steps = minimise(form, run)
    qp = form.qp
    del form  # frees its matrices before snapping builds others
    alpha = snapped(problem, features.Z, estimate, run.cancel)
    function, norm_squared = None, None
    if alpha is None:  # every α looks free, so the usual rule for b would mislead
        alpha = feasible(problem, estimate.alpha)
        function = features.function(estimate.w, estimate.offset)
        norm_squared = float(estimate.w @ estimate.w)
    return Answer(
        alpha=alpha,
        function=function,
        norm_squared=norm_squared,
        iterations=steps,
        variables=qp.variables,
        constraints=qp.constraints,
    )


class Dual:
    """p = α, ν = [b], and z = [each point's distance beyond its margin, ξ]."""

    def __init__(self, problem: Problem, features: Features) -> None:
        self.problem, self.features = problem, features
        self.qp = dual_qp(problem, features.Z)
        self._system = NewtonSystem(features.Z)

    def start(self) -> Point:
        """A feasible α, so that W(α) is a lower bound from the first step."""
        alpha = typical_alpha(self.problem, self.features.Z)
        s = self.qp.b_qp - self.qp.A.times(alpha)
        return Point(p=alpha, nu=np.zeros(1), z=np.ones(len(s)), s=s)

    def estimate(self, point: Point) -> Estimate:
        w = (point.p * self.problem.y).dot(self.features.Z)
        return Estimate(w=w, offset=point.nu[0], alpha=point.p)

    def newton(self, ratio: Floats) -> NewtonStep:
        """A is made of ±I, so eliminating z only adds a diagonal to H."""
        y, A = self.problem.y, self.qp.A
        m, r = self.features.Z.shape
        stiffness = 1 / ratio
        solve = self._system.factor(stiffness.reshape(-1, m).sum(axis=0))

        def step(for_p: Floats, for_nu: Floats, for_z: Floats) -> tuple[Floats, Floats, Floats]:
            for_alpha = for_p + A.transposed_times(stiffness * for_z)
            b, _, u = solve(-for_nu[0], np.zeros(r), y * for_alpha)
            alpha = y * u
            return alpha, np.array([b]), stiffness * (A.times(alpha) - for_z)

        return step
