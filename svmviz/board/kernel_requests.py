"""What the kernels page asks: its boards, and the figures that follow them."""

from typing import Any, Literal

import numpy as np
import orjson
import plotly.graph_objects as go

from svmviz.analysis.feature_maps import Lift
from svmviz.analysis.similarity import SortedGram, Votes
from svmviz.board.maths_requests import BoardRequest
from svmviz.board.requests import Memory, Request
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.schema import Coordinate
from svmviz.experiment.training import Training
from svmviz.figures.kernels import gram_figure
from svmviz.figures.lift import lift_figure, surface_figure
from svmviz.scene.compose import Focus, compose
from svmviz.scene.kernel_notes import gram_note, lift_note, surface_note
from svmviz.scene.lift import Lifted
from svmviz.scene.palette import Theme
from svmviz.scene.parts import Card
from svmviz.scene.votes import far_place, tally, with_votes
from svmviz.solvers.run import Cancel


class LiftRequest(BoardRequest):
    lift: Lift

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        above = Lifted.of(self.experiment, self.lift, cancel)
        return {"scene": above.scene(self.window, self.focus)}


def _shown(figure: go.Figure | None, note: Card) -> dict[str, Any]:
    return {"figure": figure and orjson.loads(figure.to_json(validate=False)), "note": note}


class FigureRequest(Request):
    experiment: Experiment
    view: Literal[Lift, "surface", "gram"]
    theme: Theme

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        if self.view == "gram":
            training = Training.of(self.experiment)
            gram = SortedGram.of(self.experiment.kernel_function, training.Z, training.y)
            figure = gram_figure(gram, training, self.theme) if gram else None
            return _shown(figure, gram_note(gram, training))
        if self.view == "surface":
            outcome = memory.solve(self.experiment, "auto", cancel)
            return _shown(surface_figure(outcome, self.theme), surface_note(outcome))
        above = Lifted.of(self.experiment, self.view, cancel)
        return _shown(lift_figure(above, self.theme), lift_note(above))


class VotesRequest(BoardRequest):
    place: tuple[Coordinate, Coordinate] | None = None  # None is the middle of the points

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        outcome = memory.solve(self.experiment, "auto", cancel)
        training, solution = outcome.training, outcome.solution
        scene = compose(outcome, self.window, Focus(selected=self.focus.selected))
        if solution is None:
            return {"scene": scene, "note": surface_note(outcome)}
        place = np.array(self.place or training.X.mean(axis=0))
        scaled = training.scaling.to_model(place)
        votes = Votes.at(solution, scaled)
        with np.errstate(over="ignore", invalid="ignore"):
            score = float(solution.function(scaled[None])[0])
            scene = with_votes(scene, training, votes, place, self.window)
        places = {"place": place, "far": far_place(training)}
        return {"scene": scene, **places, **tally(training, votes, score)}
