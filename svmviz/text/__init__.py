"""Everything a user reads passes through here."""

from svmviz.text.catalogue import later, tr
from svmviz.text.numbers import number, percent

__all__ = ["later", "number", "percent", "tr"]
