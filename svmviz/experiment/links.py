"""Links: settings in the query, and any points of the user's own in the #fragment."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from pydantic import ValidationError

from svmviz.experiment.experiment import Experiment, Settings, Source
from svmviz.experiment.packing import pack, unpack
from svmviz.experiment.schema import explain
from svmviz.experiment.snapshot import DEFAULT_HIDDEN, VERSION, CannotOpen, Snapshot, check_version
from svmviz.experiment.view import Box
from svmviz.text import tr

MAX_LINK = 7000
MAX_QR_LINK = 1000

# These choose how the page looks, not what is on the board.
_PAGE_PARAMETERS = {"lang", "embed", "embed_options", "topic", "show", "lesson", "part"}
# Chat apps and newsletters append these to any link.
_TRACKING_PREFIXES = ("utm_", "fbclid", "gclid", "zarsrc")


def link_fields(query: str) -> dict[str, str]:
    """The parameters that describe a scene."""
    return {
        name: value
        for name, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True)
        if name not in _PAGE_PARAMETERS and not name.startswith(_TRACKING_PREFIXES)
    }


def from_fields(fields: dict[str, str]) -> Experiment:
    """Whatever is left out takes its default, so no fields at all give the opening example."""
    of_source = {name: value for name, value in fields.items() if name in Source.model_fields}
    of_settings = {name: value for name, value in fields.items() if name not in of_source}
    source = Source.model_validate(of_source)
    settings = Settings.model_validate({"task": source.task, **of_settings})
    return Experiment(**(source.load() | dict(settings)))


def _view(text: str) -> dict[str, Any]:
    numbers = text.split("_")
    if len(numbers) != 5:
        raise CannotOpen(tr("“view” must be five numbers joined by _."))
    return {"box": dict(zip(Box.model_fields, numbers, strict=False)), "aspect": numbers[-1]}


def from_link(query: str, fragment: str = "") -> Snapshot | None:
    """None if the address describes no scene."""
    if len(query) + len(fragment) > 2 * MAX_LINK:
        raise CannotOpen(tr("It is longer than any link that svmviz makes."))
    fields = link_fields(query)
    points = dict(parse_qsl(fragment.removeprefix("#"))).get("points")
    if not fields and not points:
        return None
    check_version(fields.pop("v", VERSION))
    if fields.pop("edited", None) and not points:
        raise CannotOpen(tr("Its points are missing. Was the whole link copied?"))
    looks: dict[str, Any] = {}
    if "view" in fields:
        looks["view"] = _view(fields.pop("view"))
    if "hide" in fields:
        looks["hidden"] = list(filter(None, fields.pop("hide").split("_")))
    try:
        experiment = from_fields(fields)
        return Snapshot(experiment=unpack(points, experiment) if points else experiment, **looks)
    except ValidationError as error:
        raise CannotOpen(explain(error)) from error


def _written(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return (
        repr(value).removesuffix(".0").replace("+", "") if isinstance(value, float) else str(value)
    )


def to_link(snapshot: Snapshot, base: str, **page_parameters: str) -> str:
    """`base` is the address of the app's first page."""
    experiment = snapshot.experiment
    fields = {"v": VERSION, "data": experiment.source.data}
    fields |= experiment.source.model_dump(exclude_defaults=True)
    fields |= experiment.model_dump(include=set(Settings.model_fields), exclude_defaults=True)
    if experiment.task != experiment.source.task:
        fields["task"] = experiment.task
    if view := snapshot.view:
        fields["view"] = "_".join(map(_written, [*dict(view.box).values(), view.aspect]))
    if snapshot.hidden != DEFAULT_HIDDEN:
        fields["hide"] = "_".join(snapshot.hidden)
    if snapshot.topic:
        fields["topic"] = snapshot.topic
    # A link that loses its fragment must not quietly open as the plain preset.
    if points := pack(experiment):
        fields["edited"] = True
    query = urlencode({name: _written(value) for name, value in (fields | page_parameters).items()})
    link = f"{base.rstrip('/')}/{snapshot.page}?{query}"
    return f"{link}#points={points}" if points else link
