"""The base of every value that arrives from outside, and plain words for what is wrong with one."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from svmviz.text import number, tr

MAX_COORDINATE = 1e15

Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _fault(error: ErrorDetails) -> str:
    kind, context = error["type"], error.get("ctx", {})
    match kind:
        case "greater_than_equal":
            return tr("must be at least {limit}", limit=number(context["ge"]))
        case "less_than_equal":
            return tr("must be at most {limit}", limit=number(context["le"]))
        case "too_long" | "string_too_long":
            return tr("is too long: the limit is {limit}", limit=context["max_length"])
        case "literal_error":
            return tr("must be one of {choices}", choices=context["expected"].replace(" or", ","))
        case "extra_forbidden":
            return tr("is not a known setting")
        case "missing":
            return tr("is missing")
        case "value_error":
            return str(context["error"])
    if kind.startswith("int_"):
        return tr("must be a whole number")
    if kind.startswith(("float_", "finite_")):
        return tr("must be a finite number")
    if kind.startswith("bool_"):
        return tr("must be 0 or 1")
    return tr("has the wrong form")


def explain(error: ValidationError, whole_path: bool = False) -> str:
    """Name the first bad field, alone or as in “say.en”, and its fault."""
    first = error.errors(include_url=False, include_input=False)[0]
    path = [part[:40] for part in first["loc"] if isinstance(part, str)]
    name = ".".join(path if whole_path else path[-1:])
    return f"“{name}” {_fault(first)}." if name else f"{_fault(first)}."
