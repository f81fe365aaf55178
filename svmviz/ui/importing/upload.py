"""The file that this session has open. It lives in memory, and ends with the session."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from svmviz.data.files.dataset import Dataset
from svmviz.data.files.plan import Plan
from svmviz.data.files.points import Scatter
from svmviz.data.files.reader import read_table
from svmviz.data.files.table import DecimalMark, Table, shortened
from svmviz.experiment.experiment import MAX_POINTS, OWN_DATA, Names, Points, Source
from svmviz.experiment.schema import MAX_COORDINATE
from svmviz.ui import state

_KEY = "import-upload"
_NAME_LENGTH = 80
_NOTE_LENGTH = 300


def keep_uploads_in_memory() -> None:
    """Starlette moves an upload to a temporary file at this size; 0 means never.

    Streamlit stops reading at `server.maxUploadSize`, which bounds the memory.
    """
    MultiPartParser.spool_max_size = 0


@dataclass
class Upload:
    name: str
    content: bytes | str = field(repr=False)
    sheet: str | None = None
    decimal: DecimalMark | None = None
    header: bool | None = None
    plan: Plan = field(default_factory=Plan)
    table: Table | None = field(default=None, repr=False)
    sheets: tuple[str, ...] = ()  # kept even while the chosen one cannot be read
    fault: str | None = None

    def __post_init__(self) -> None:
        self.read()

    def read(self, **options: Any) -> None:
        """Read the content again with some options changed, and guess afresh."""
        vars(self).update(options, plan=Plan(), table=None, fault=None)
        try:
            self.table = read_table(
                self.content, self.sheet, self.decimal, self.header, needs_label=False
            )
        except ValueError as error:
            self.fault = str(error)
        else:
            self.sheet, self.sheets = self.table.sheet, self.table.sheets

    def dataset(self) -> Dataset:
        if self.table is None:
            raise ValueError(self.fault)
        return self.plan.dataset(self.table, MAX_COORDINATE)

    def scatter(self, data: Dataset) -> Scatter:
        return self.plan.scatter(data, MAX_POINTS)


def current() -> Upload | None:
    return st.session_state.get(_KEY)


def remember(upload: Upload | None) -> None:
    st.session_state[_KEY] = upload


def put_on_board(scatter: Scatter, *more_notes: str) -> None:
    across, up, *classes = (shortened(n, _NAME_LENGTH) for n in (*scatter.axes, *scatter.names))
    note = shortened(" ".join((*scatter.notes, *more_notes)), _NOTE_LENGTH)
    state.change(
        points=Points.of(scatter.X, scatter.classes),
        names=Names(axes=(across, up), classes=tuple(classes), note=note),
        source=Source(data=OWN_DATA),
        standardise=True,
        task=scatter.task,
        positive=None,
        negative=None,
    )
