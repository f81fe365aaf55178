"""The part of the plane that is on screen."""

from typing import Self

from pydantic import Field, model_validator

from svmviz.experiment.schema import Value
from svmviz.text import tr

_FARTHEST = 1e18


class Box(Value):
    xmin: float
    xmax: float
    ymin: float
    ymax: float

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        for low, high in ((self.xmin, self.xmax), (self.ymin, self.ymax)):
            reach = max(abs(low), abs(high), 1e-30)
            if reach > _FARTHEST or high - low < 1e-12 * reach:
                raise ValueError(tr("must be a rectangle with some area"))
        return self


class View(Value):
    """A box to keep in sight, and how many x₂ units are drawn as long as one x₁ unit."""

    box: Box
    aspect: float = Field(1.0, ge=1e-200, le=1e200)
