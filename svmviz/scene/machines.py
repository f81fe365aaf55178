"""What the scenes of regression and of outlier detection share."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from svmviz.experiment.training import Training
from svmviz.model.arrays import Flags, Floats
from svmviz.model.machines import Machine
from svmviz.scene import notices
from svmviz.scene.field import Window
from svmviz.scene.parts import Mark, Scene, Stat
from svmviz.scene.readouts import split_objective
from svmviz.text import tr


@dataclass(frozen=True, eq=False)
class Standing:
    """Where each point stands toward the tube or the region."""

    support: Flags
    at_ceiling: Flags
    outside: Flags
    slack: Floats
    balanced: bool  # the KKT conditions hold

    @classmethod
    def of(cls, machine: Machine) -> Self:
        balanced = machine.status != "stopped"
        at_ceiling = abs(machine.beta) >= machine.ceiling
        # Below its ceiling a point has no slack at the optimum; what is left there is tolerance.
        outside = (machine.slack > 0) & (at_ceiling | (not balanced))
        slack = np.where(outside, machine.slack, 0.0)
        return cls(machine.beta != 0, at_ceiling, outside, slack, balanced)

    def marks(self) -> NDArray[np.uint8]:
        return self.support * np.uint8(Mark.SUPPORT) | self.at_ceiling * np.uint8(Mark.AT_CEILING)

    def support_stat(self) -> Stat:
        count = f"{np.count_nonzero(self.support)} / {len(self.support)}"
        meaning = tr("Points with α > 0. The model is built from these alone.")
        return Stat("support", count, tr("support vectors"), meaning)


def bare_scene(
    training: Training, machine: Machine, standing: Standing, window: Window, penalty: str
) -> Scene:
    """What both tasks show alike: status, rings, objective and caveats."""
    text, tone = notices.describe_status(machine.status)
    scene = Scene(
        box=window.box,
        status=machine.status,
        status_text=text,
        tone=tone,
        marks=standing.marks(),
        support=int(np.count_nonzero(standing.support)),
        objective=split_objective(machine.primal_objective, machine.norm_squared, penalty),
        notices=notices.status_caveats(training.experiment, machine.status),
    )
    if machine.b_interval and np.isfinite(machine.b_interval).all():
        ceiling = "C" if training.experiment.task == "regression" else "1"
        return replace(
            scene, notices=[*scene.notices, notices.loose_bias(machine.b_interval, ceiling)]
        )
    return scene
