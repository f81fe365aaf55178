"""The primal QP, solved by cvxopt's interior-point method."""

import numpy as np

from svmviz.model.arrays import Floats
from svmviz.model.problem import Problem
from svmviz.model.qp import primal_qp
from svmviz.solvers.features import Features, features_of
from svmviz.solvers.interior import Estimate, NewtonStep, Point, feasible, minimise, typical_alpha
from svmviz.solvers.interior_snap import snapped
from svmviz.solvers.interior_system import NewtonSystem, fits
from svmviz.solvers.run import Answer, Run


def solve(problem: Problem, run: Run) -> Answer:
    """Minimise ½‖w‖² + Σ C·ξ subject to y·(Zw + b) ≥ 1 − ξ and ξ ≥ 0.

    Z is (m, r): the points, or their kernel features. The unknowns are p = [b, w, ξ], of length
    1 + r + m; a hard margin has no ξ. The multipliers of the first m constraints are α.
    """
    features = features_of(problem, run.cancel, fits)
    form = Primal(problem, features)
    estimate, steps = minimise(form, run)
    qp = form.qp
    del form  # frees its matrices before snapping builds others
    alpha = snapped(problem, features.Z, estimate, run.cancel)
    return Answer(
        alpha=feasible(problem, estimate.alpha) if alpha is None else alpha,
        function=features.function(estimate.w, estimate.offset),
        norm_squared=float(estimate.w @ estimate.w),
        iterations=steps,
        variables=qp.variables,
        constraints=qp.constraints,
    )


class Primal:
    """p = [b, w, ξ], and z = [α, μ]."""

    def __init__(self, problem: Problem, features: Features) -> None:
        self.problem, self.features = problem, features
        self.qp = primal_qp(problem, features.Z)
        self._system = NewtonSystem(features.Z)

    def start(self) -> Point:
        """w = 0 and b = 0, with ξ large enough to meet every constraint."""
        m, r = self.features.Z.shape
        alpha = typical_alpha(self.problem, self.features.Z)
        if self.problem.C is None:
            return Point(p=np.zeros(1 + r), nu=np.zeros(0), z=alpha, s=np.ones(m))
        p = np.concatenate([np.zeros(1 + r), np.full(m, 2.0)])
        z = np.concatenate([alpha, self.problem.costs - alpha])
        return Point(p=p, nu=np.zeros(0), z=z, s=self.qp.b_qp - self.qp.A.times(p))

    def estimate(self, point: Point) -> Estimate:
        m, r = self.features.Z.shape
        return Estimate(w=point.p[1 : 1 + r], offset=point.p[0], alpha=point.z[:m])

    def newton(self, ratio: Floats) -> NewtonStep:
        """Each ξ and μ appears beside one point only, so they are eliminated row by row."""
        y = self.problem.y
        m, r = self.features.Z.shape
        soft = self.problem.C is not None
        solve = self._system.factor(ratio[:m] + ratio[m:] if soft else ratio)

        def step(for_p: Floats, for_nu: Floats, for_z: Floats) -> tuple[Floats, Floats, Floats]:
            for_xi, for_alpha, for_mu = for_p[1 + r :], for_z[:m], for_z[m:]
            if soft:
                for_alpha = for_alpha - for_mu + ratio[m:] * for_xi
            b, w, u = solve(for_p[0], for_p[1 : 1 + r], -y * for_alpha)
            alpha = y * u
            if not soft:
                return np.concatenate(([b], w)), for_nu, alpha
            mu = -for_xi - alpha
            xi = -for_mu - ratio[m:] * mu
            return np.concatenate(([b], w, xi)), for_nu, np.concatenate((alpha, mu))

        return step
