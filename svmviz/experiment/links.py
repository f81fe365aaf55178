"""Experiments as the query of a link."""

from urllib.parse import parse_qsl

from pydantic import ValidationError

from svmviz.experiment.experiment import Experiment, Settings, Source
from svmviz.experiment.schema import explain
from svmviz.text import tr

# These choose how the page looks, not what is on the board.
_PAGE_PARAMETERS = {"lang", "embed", "embed_options", "topic"}
# Chat apps and newsletters append these to any link.
_TRACKING_PREFIXES = ("utm_", "fbclid", "gclid", "zarsrc")


class BadLink(ValueError):
    """A link that cannot be opened; the message names the field."""


def link_fields(query: str) -> dict[str, str]:
    """The parameters that describe an experiment."""
    return {
        name: value
        for name, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True)
        if name not in _PAGE_PARAMETERS and not name.startswith(_TRACKING_PREFIXES)
    }


def from_fields(fields: dict[str, str]) -> Experiment:
    """Whatever is left out takes its default, so no fields at all give the opening example."""
    of_source = {name: value for name, value in fields.items() if name in Source.model_fields}
    of_settings = {name: value for name, value in fields.items() if name not in of_source}
    try:
        settings = Settings.model_validate(of_settings)
        return Experiment(**dict(settings), **Source.model_validate(of_source).load())
    except ValidationError as error:
        raise BadLink(tr("This link cannot be opened: {fault}", fault=explain(error))) from error
