"""What a lesson file may say. docs/lessons.md describes each key."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from svmviz.experiment.experiment import Experiment, Points
from svmviz.experiment.links import from_fields
from svmviz.experiment.schema import Coordinate, Value
from svmviz.experiment.view import Box, View
from svmviz.lessons.blocks import Blocks
from svmviz.lessons.goals import FIELD, Condition, known_measure
from svmviz.scene.own_line import Line
from svmviz.text import tr
from svmviz.text.catalogue import current_language

Place = tuple[Coordinate, Coordinate]
LabelledPlace = tuple[Coordinate, Coordinate, Literal[1, -1]]
PointNumber = Annotated[int, Field(ge=1)]

Tool = Literal["move", "place", "erase", "flip", "probe"]
Slider = Literal["C", "gamma", "epsilon", "nu"]
Setting = Literal["degree", "margin", "kernel", "standardise", "size", "rescale", "pair"]
Panel = Literal["hinge", "objective", "rows", "gram"]
BoardKind = Literal[
    "svm", "points", "line", "logistic", "lift", "votes", "blocks", "smo", "sgd", "stream"
]
Layer = Literal[
    "regions", "boundary", "margins", "support", "slack", "values", "wrong", "normal", "ghost"
]


def _quotes_measures(sentence: str) -> str:
    for name in FIELD.findall(sentence):
        known_measure(name)
    return sentence


def _is_condition(text: str) -> str:
    Condition.parse(text)
    return text


def _named(*names: str) -> BeforeValidator:
    """Let a short list stand for a table with these keys."""

    def convert(value: Any) -> Any:
        fits = isinstance(value, list) and len(value) == len(names)
        return dict(zip(names, value, strict=True)) if fits else value

    return BeforeValidator(convert)


class Worded[T](Value):
    """The same thing in each language. One is enough, and then serves for all."""

    en: T | None = None
    vi: T | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.en or self.vi):
            raise ValueError(tr("needs its text under “en” or “vi”"))
        return self

    def __call__(self) -> T:
        return getattr(self, current_language(), None) or self.en or self.vi  # type: ignore[return-value]


Sentence = Annotated[str, AfterValidator(_quotes_measures)]
Text = Worded[Sentence]
Conditions = tuple[Annotated[str, AfterValidator(_is_condition)], ...]
LineAsList = Annotated[Line, _named(*Line.model_fields)]


class Action(Value):
    """One way to meet the goal: Show me does it, and so does the test of the course."""

    set: dict[str, Any] = Field(default_factory=dict)
    move: Place | None = None  # where point A goes
    flip: bool = False  # change point A's class
    erase: tuple[PointNumber, ...] = ()
    add: tuple[LabelledPlace, ...] = ()
    select: PointNumber | None = None
    probe: Place | None = None
    line: LineAsList | None = None
    blocks: Blocks | None = None
    frame: int | None = Field(None, ge=0)


class Step(Value):
    title: Text
    start: dict[str, Any]  # the fields of a link
    points: tuple[LabelledPlace, ...] = ()
    stretch: Place | None = None  # a factor for each feature
    view: Annotated[Box, _named(*Box.model_fields)] | None = None
    hide: tuple[Layer, ...] = ("values", "normal")
    board: BoardKind = "svm"
    point: PointNumber | None = None  # the one that is labelled A
    probe: Place | None = None
    line: LineAsList | None = None
    controls: tuple[Literal[Tool, Slider, Setting, Panel], ...] = ()
    show: tuple[Annotated[str, AfterValidator(known_measure)], ...] = Field((), max_length=4)
    say: Text
    ask: Text | None = None
    choices: Worded[tuple[Sentence, ...]] | None = None
    right: int | None = Field(None, ge=1)
    task: Text
    goal: Conditions = Field(min_length=1)
    hint: Text | None = None
    explain: Text
    solve: Action
    proves: Conditions = ()  # what the words claim, checked once the step is solved
    more: str | None = Field(None, pattern=r"^(maths|kernels|tuning|solvers)(\?[\w=&.-]+)?$")

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        lists = [options for _, options in self.choices or () if options]
        if len({self.ask is None, self.choices is None, self.right is None}) > 1:
            raise ValueError(tr("“ask”, “choices” and “right” go together"))
        if any(len(options) < (self.right or 0) for options in lists):
            raise ValueError(tr("“right” must be the number of one of the choices"))
        numbers = [self.point or 0, self.solve.select or 0, *self.solve.erase]
        if max(numbers) > len(self.experiment.points):
            raise ValueError(tr("There is no point {number}", number=max(numbers)))
        if (self.solve.move or self.solve.flip) and not self.point:
            raise ValueError(tr("“move” and “flip” need a “point” to act on"))
        if (self.board == "line") != (self.line is not None):
            raise ValueError(tr("“line” and board = “line” go together"))
        if self.board in ("line", "blocks") and self.experiment.kernel != "linear":
            raise ValueError(tr("This board needs the linear kernel"))
        two_class = [self.solved_experiment.is_two_class, self.experiment.is_two_class]
        if ("pair" in self.controls or not all(two_class)) and (
            self.board != "svm" or {"rows", "gram"} & set(self.controls)
        ):
            raise ValueError(tr("This board or panel needs a two-class task"))
        return self

    def _prepared(self, fields: dict[str, Any]) -> Experiment:
        experiment = from_fields({"data": "empty"} | fields if self.points else fields)
        rows = [(k, x1, x2, int(y > 0)) for k, (x1, x2, y) in enumerate(self.points)]
        rows = rows or experiment.points.rows()
        across, up = self.stretch or (1, 1)
        stretched = [(k, across * x1, up * x2, label) for k, x1, x2, label in rows]
        return experiment.patched(points=Points.from_rows(stretched))

    @cached_property
    def experiment(self) -> Experiment:
        return self._prepared(self.start)

    @cached_property
    def solved_experiment(self) -> Experiment:
        action = self.solve
        experiment, rows = self._prepared(self.start | action.set), []
        for k, x1, x2, label in experiment.points.rows():
            if k + 1 == self.point:
                (x1, x2), label = action.move or (x1, x2), label ^ action.flip
            if k + 1 not in action.erase:
                rows.append((k, x1, x2, label))
        first = len(experiment.points)
        rows += [(first + k, x1, x2, int(y > 0)) for k, (x1, x2, y) in enumerate(action.add)]
        return experiment.patched(points=Points.from_rows(rows))

    @property
    def opening_view(self) -> View | None:
        return View(box=self.view) if self.view else None

    @property
    def point_id(self) -> int | None:
        return self.point and self.point - 1


class Lesson(Value):
    title: Worded[str]
    quiz: bool = False  # its steps are questions with hidden answers
    step: tuple[Step, ...] = Field(min_length=1, max_length=30)
