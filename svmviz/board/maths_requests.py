"""What the maths page asks: its small board, and a line chosen by hand."""

from contextlib import suppress
from typing import Any

from svmviz.analysis.losses import logistic_regression
from svmviz.board.requests import Memory, Request
from svmviz.experiment.experiment import Experiment
from svmviz.model.errors import NoSolution, OneClass, TooLarge
from svmviz.scene import own_line_scene
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.scene.maths import numbered, stated_problem, with_rival
from svmviz.scene.own_line import Drag, Line, Place, follow, handles
from svmviz.solvers.run import Cancel
from svmviz.text import tr


class BoardRequest(Request):
    experiment: Experiment
    window: Window
    focus: Focus = Focus()


class MathsRequest(BoardRequest):
    logistic: bool = False

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        outcome = memory.solve(self.experiment, "auto", cancel)
        training, window = outcome.training, self.window
        scene = numbered(compose(outcome, window, self.focus, cancel), training, window)
        if self.logistic and not isinstance(outcome.result, OneClass):
            with suppress(NoSolution, TooLarge):  # the page says why there is none
                model = logistic_regression(stated_problem(training), self.experiment.C, cancel)
                scene = with_rival(scene, training, model, window, tr("logistic regression"))
        return {"scene": scene}


class LineRequest(BoardRequest):
    line: Line | None = None  # None asks for one to start from
    anchor: Place | None = None  # where on the line its handles are
    drag: Drag | None = None
    reveal: bool = False  # draw the optimum too

    def answer(self, memory: Memory, cancel: Cancel) -> dict[str, Any]:
        linear = self.experiment.model_copy(update={"kernel": "linear"})
        outcome = memory.solve(linear, "auto", cancel)
        training, best, window = outcome.training, outcome.solution, self.window
        if not len(training.y):
            return {"scene": compose(outcome, window, self.focus)}
        line, anchor = self.line or Line.opening(training, window), self.anchor
        if self.drag:
            line, anchor = follow(line, self.drag, training, window, anchor)
        own, grips = line.classifier(training), handles(line, training, window, anchor)
        scene = own_line_scene.line_scene(outcome, own, window, self.focus)
        if self.reveal and best:
            scene = with_rival(scene, training, best, window, tr("optimum"))
        least = own.margins.min()
        return {
            "scene": scene,
            "line": line,
            "handles": grips,
            "optimum": best and best.w is not None and Line.of(best.w, best.b),
            "canonical": 1 / least if least > 1e-9 else None,  # puts the least y·f at 1
            "remarks": own_line_scene.remarks(training, own, self.experiment.kernel),
            "verdict": own_line_scene.verdict(own, best),
            "comparison": own_line_scene.comparison(own, best),
            "points": own_line_scene.point_table(training, own, self.focus.selected),
        }
