"""Points and settings: the one value that a link, an undo step and a request all carry."""

import operator
import string
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from svmviz.data.presets import PRESETS, Preset
from svmviz.experiment.schema import Coordinate, Value
from svmviz.model.arrays import Floats, Indices
from svmviz.model.kernels import Kernel
from svmviz.solvers.sgd import MAX_STEP, SgdOptions
from svmviz.text import tr

MAX_POINTS = 5000
MAX_CLASSES = 10
OWN_DATA = "own"  # the source of points that came from the user's file
LIMITS: dict[str, tuple[Any, Any]] = {
    "C": (1e-6, 1e9),
    "gamma": (1e-12, 1e6),
    "degree": (1, 10),
    "coef0": (-100.0, 100.0),
    "epsilon": (0.0, 1e15),
    "nu": (1e-4, 1.0),
    "holdout": (0.0, 0.5),
    "step": (1e-9, MAX_STEP),
    "epochs": (1, 1000),
    "batch": (1, MAX_POINTS),
    "shuffle": (0, 2**32 - 1),
}

KernelName = Literal["linear", "poly", "rbf", "sigmoid"]
PointId = Annotated[int, Field(ge=0, le=2**31)]
ClassNumber = Annotated[int, Field(ge=0, le=MAX_CLASSES - 1)]
Name = Annotated[str, Field(max_length=80)]
Row = tuple[int, float, float, int]  # id, x₁, x₂, class


def _limited(name: str, default: float | None) -> Any:
    low, high = LIMITS[name]
    return Field(default, ge=low, le=high)


class Points(Value):
    """Parallel columns. A point keeps its id through every edit."""

    ids: tuple[PointId, ...] = Field((), max_length=MAX_POINTS)
    x1: tuple[Coordinate, ...] = Field((), max_length=MAX_POINTS)
    x2: tuple[Coordinate, ...] = Field((), max_length=MAX_POINTS)
    classes: tuple[ClassNumber, ...] = Field((), max_length=MAX_POINTS)

    @model_validator(mode="after")
    def _columns_agree(self) -> Self:
        lengths = {len(self.ids), len(self.x1), len(self.x2), len(self.classes)}
        if len(lengths) > 1 or not all(map(operator.lt, self.ids, self.ids[1:], strict=False)):
            raise ValueError(tr("needs rising ids, each with two coordinates and a class"))
        return self

    @classmethod
    def of(cls, X: Floats, classes: Indices) -> Self:
        x1, x2 = X.T.tolist()
        return cls(ids=tuple(range(len(X))), x1=x1, x2=x2, classes=classes.tolist())

    @classmethod
    def from_rows(cls, rows: list[Row]) -> Self:
        return cls.model_validate(
            dict(zip(cls.model_fields, zip(*rows, strict=True), strict=False))
        )

    def rows(self) -> list[Row]:
        return list(zip(self.ids, self.x1, self.x2, self.classes, strict=True))

    def __len__(self) -> int:
        return len(self.ids)


class Source(Value):
    """The preset that the points came from, before any edits."""

    data: str = "moons"
    n: int = Field(80, ge=2, le=MAX_POINTS)
    noise: float = Field(0.2, ge=0, le=1)
    seed: int = Field(0, ge=0, le=2**32 - 1)

    @field_validator("data")
    @classmethod
    def _is_preset(cls, name: str) -> str:
        if name not in PRESETS and name != OWN_DATA:
            raise ValueError(tr("must be one of {choices}", choices=", ".join(PRESETS)))
        return name

    @property
    def _preset(self) -> Preset:
        return PRESETS["empty" if self.data == OWN_DATA else self.data]

    @property
    def task(self) -> str:
        """What a link that names no task means."""
        return self._preset.task

    def load(self) -> dict[str, Any]:
        """The fields of an experiment that loading this preset replaces."""
        preset = self._preset
        points = Points.of(*preset.generate(self.n, self.noise, self.seed))
        names = Names(axes=preset.axes, classes=preset.classes)
        return {
            "source": self,
            "points": points,
            "names": names,
            "positive": None,
            "negative": None,
        }


class Names(Value):
    """What the data calls its two features and its classes, if anything."""

    axes: tuple[Name, Name] | None = None
    classes: tuple[Name, ...] = Field((), max_length=MAX_CLASSES)
    note: str = Field("", max_length=300)  # how a file became these points


class Settings(Value):
    """The flat fields: each is also a parameter of a link."""

    task: Literal["binary", "multi", "regression", "novelty"] = "binary"
    strategy: Literal["ovo", "ovr"] = "ovo"
    positive: ClassNumber | None = None  # set to single out one two-class problem among several
    negative: ClassNumber | None = None  # its rival; None is all the other classes
    epsilon: float = _limited("epsilon", 0.2)
    nu: float = _limited("nu", 0.1)
    margin: Literal["soft", "hard"] = "soft"
    C: float = _limited("C", 3.0)
    kernel: KernelName = "rbf"
    gamma: float = _limited("gamma", 1.0)
    degree: int = _limited("degree", 3)
    coef0: float = _limited("coef0", 1.0)
    standardise: bool = False
    holdout: float = _limited("holdout", 0.0)  # the share of the points kept for testing
    balanced: bool = False  # weigh each class by the inverse of its size
    probability: bool = False  # draw Platt's probabilities on the board
    schedule: Literal["adaptive", "pegasos", "constant"] = "adaptive"
    step: float = _limited("step", 0.1)
    epochs: int | None = _limited("epochs", None)
    batch: int = _limited("batch", 1)
    shuffle: int = _limited("shuffle", 0)

    @model_validator(mode="after")
    def _sides_differ(self) -> Self:
        if self.negative is not None and self.positive in (None, self.negative):
            raise ValueError(tr("“negative” needs another class as “positive”"))
        return self

    @property
    def sides(self) -> tuple[int, int | None]:
        """The class numbers that a two-class fit takes as +1 and as −1."""
        return (1, 0) if self.positive is None else (self.positive, self.negative)

    @property
    def is_two_class(self) -> bool:
        return self.task == "binary" or (self.task == "multi" and self.positive is not None)

    @property
    def sgd_options(self) -> SgdOptions:
        return SgdOptions(self.epochs, self.batch, self.shuffle, self.schedule, self.step)

    @property
    def kernel_function(self) -> Kernel:
        return Kernel(self.kernel, self.gamma, self.degree, self.coef0)

    @property
    def class_weight(self) -> Literal["balanced"] | None:
        return "balanced" if self.balanced else None

    @property
    def cost(self) -> float | None:
        """`C` as `fit` takes it."""
        return self.C if self.margin == "soft" else None


class Experiment(Settings):
    points: Points = Points()
    source: Source = Source(data="empty")
    names: Names = Names()

    def class_title(self, number: int | None) -> str:
        if number is None:
            return tr("the rest")
        names = self.names.classes
        return names[number] if number < len(names) else string.ascii_uppercase[number]

    def pair_title(self, positive: int, negative: int | None) -> str:
        return tr(
            "{one} vs {other}", one=self.class_title(positive), other=self.class_title(negative)
        )

    def patched(self, **fields: Any) -> Experiment:
        """A validated copy with some fields replaced."""
        return Experiment(**{**dict(self), **fields})
