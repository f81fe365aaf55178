"""Conditions such as `width < 0.5 * start_width`, and sentences with {measures} in them."""

import math
import operator
import re
from dataclasses import dataclass
from typing import Self

from svmviz.lessons.measures import Readings, is_measure
from svmviz.text import tr

_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": lambda a, b: math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6),
    "<": operator.lt,
    ">": operator.gt,
}
_NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
_CONDITION = re.compile(
    rf"(?P<name>\w+) *(?P<sign>{'|'.join(_COMPARISONS)}) *"
    rf"(?:(?P<number>{_NUMBER})|(?:(?P<factor>{_NUMBER}) *\* *)?(?P<other>\w+))"
)
_UNBROKEN = re.compile(r" [=≥≤<>] |\[[^\]]{,16}\]|\([^)]{,14}\)")
FIELD = re.compile(r"\{(\w+)\}")


def known_measure(name: str) -> str:
    if not is_measure(name):
        raise ValueError(tr("names “{name}”, which is not a measure", name=name))
    return name


@dataclass(frozen=True)
class Condition:
    name: str
    sign: str
    factor: float
    other: str | None

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _CONDITION.fullmatch(text.strip())):
            raise ValueError(tr("must read like “width < 0.5 * start_width”"))
        other = found["other"] and known_measure(found["other"])
        factor = float(found["number"] or found["factor"] or 1)
        return cls(known_measure(found["name"]), found["sign"], factor, other)

    def holds(self, readings: Readings) -> bool:
        """Never, for a measure that does not exist on this board."""
        bound = self.factor * (readings[self.other] if self.other else 1)
        return bool(_COMPARISONS[self.sign](readings[self.name], bound))


def all_hold(conditions: tuple[str, ...], readings: Readings) -> bool:
    return all(Condition.parse(text).holds(readings) for text in conditions)


def filled(sentence: str, readings: Readings) -> str:
    """With its numbers in, and no line break beside a relation or inside short brackets."""
    text = FIELD.sub(lambda field: readings.text(field[1]), sentence)
    return _UNBROKEN.sub(lambda part: part[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
