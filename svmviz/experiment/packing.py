"""Points as the text of a link's #fragment: only what differs from their preset is written."""

import base64
import json
import zlib
from itertools import accumulate, pairwise
from typing import Any

from pydantic import Field

from svmviz.experiment.experiment import MAX_POINTS, Experiment, Names, PointId, Points
from svmviz.experiment.schema import Value
from svmviz.experiment.snapshot import MAX_FILE_BYTES, CannotOpen
from svmviz.text import tr


class _Changes(Value):
    keep: str = Field(pattern="^[01]*$", max_length=MAX_POINTS)  # for each of the preset's points
    gaps: tuple[PointId, ...]  # between the ids of the other points
    x1: tuple[float, ...]
    x2: tuple[float, ...]
    classes: tuple[int, ...]
    names: Names | None = None


def pack(experiment: Experiment) -> str:
    """Empty if the points are exactly their preset."""
    preset = experiment.source.load()
    renamed = experiment.names != preset["names"]
    if experiment.points == preset["points"] and not renamed:
        return ""
    rows, originals = experiment.points.rows(), preset["points"].rows()
    kept = set(rows) & set(originals)
    others = Points.from_rows([row for row in rows if row not in kept])
    changes = _Changes(
        keep="".join("01"[row in kept] for row in originals),
        gaps=tuple(high - low for low, high in pairwise((0, *others.ids))),
        x1=others.x1,
        x2=others.x2,
        classes=others.classes,
        names=experiment.names if renamed else None,
    )
    packed = zlib.compress(changes.model_dump_json(exclude_none=True).encode(), 9)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _inflate(text: str) -> Any:
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_FILE_BYTES)
    if not inflater.eof:
        raise ValueError
    return json.loads(data)


def unpack(text: str, preset: Experiment) -> Experiment:
    try:
        changes = _Changes.model_validate(_inflate(text))
        flags = zip(preset.points.rows(), changes.keep, strict=True)
        others = zip(accumulate(changes.gaps), changes.x1, changes.x2, changes.classes, strict=True)
        rows = sorted([*(row for row, flag in flags if flag == "1"), *others])
    except (ValueError, zlib.error, RecursionError) as error:
        raise CannotOpen(tr("Its points are damaged. Was the whole link copied?")) from error
    return preset.patched(points=Points.from_rows(rows), names=changes.names or preset.names)
