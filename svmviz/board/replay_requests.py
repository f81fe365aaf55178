"""Requests for recorded runs."""

from typing import Any

from pydantic import Field

from svmviz.board.requests import Memory, Request, SceneRequest
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.recordings import Mode, recording
from svmviz.experiment.schema import Value
from svmviz.experiment.training import Method
from svmviz.scene.replay import curves, frame_scene
from svmviz.solvers.run import Cancel


class CurvesRequest(Request):
    experiment: Experiment
    method: Method
    mode: Mode

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        return {"curves": curves(recording(self.experiment, self.method, self.mode, cancel))}


class Moment(Value):
    method: Method
    mode: Mode
    index: int = Field(ge=0)


class ReplayableRequest(SceneRequest):
    """The live optimum or, given a moment, one frame of a recording."""

    moment: Moment | None = None

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        if not (self.moment and self.window):
            return super().answer(memory, cancel)
        frames = recording(self.experiment, self.moment.method, self.moment.mode, cancel)
        frame = frames[min(self.moment.index, len(frames) - 1)]
        return {"scene": frame_scene(frame, self.moment.mode, self.window, self.focus)}
