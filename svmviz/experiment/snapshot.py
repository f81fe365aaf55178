"""Everything that a link or a saved file restores, and the saved file itself."""

import json
from typing import Annotated, Any

from pydantic import Field, ValidationError

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.schema import Value, explain
from svmviz.experiment.view import View
from svmviz.text import tr

VERSION = 1
MAX_FILE_BYTES = 1_000_000
DEFAULT_HIDDEN = ("values",)

Word = Annotated[str, Field(pattern=r"^[a-z]{0,20}$")]


class Snapshot(Value):
    experiment: Experiment
    view: View | None = None  # None fits the view to the points
    hidden: tuple[Word, ...] = Field(DEFAULT_HIDDEN, max_length=20)  # layers of the board
    page: Word = ""
    topic: Word = ""


class CannotOpen(ValueError):
    """A link or a file that is damaged, too large or too new; the message says which."""


def check_version(version: Any) -> None:
    if not (str(version).isascii() and str(version).isdecimal() and len(str(version)) < 9):
        raise CannotOpen(tr("Its format version is missing or damaged."))
    if int(version) > VERSION:
        raise CannotOpen(
            tr(
                "It was made by a newer svmviz (format {theirs}; this one reads up to {ours}).",
                theirs=version,
                ours=VERSION,
            )
        )


def to_file(snapshot: Snapshot) -> bytes:
    content = {"format": "svmviz", "version": VERSION, **snapshot.model_dump()}
    return json.dumps(content, ensure_ascii=False).encode()


def from_file(data: bytes) -> Snapshot:
    if len(data) > MAX_FILE_BYTES:
        raise CannotOpen(tr("It is over 1 MB, which no saved experiment is."))
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise CannotOpen(tr("It is not complete JSON: it may be damaged or cut short.")) from error
    if not isinstance(content, dict) or content.pop("format", None) != "svmviz":
        raise CannotOpen(tr("It is not a saved svmviz experiment."))
    check_version(content.pop("version", None))
    try:
        return Snapshot.model_validate(content)
    except ValidationError as error:
        raise CannotOpen(explain(error)) from error
