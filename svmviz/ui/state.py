"""Streamlit's mirror of the experiment.

The browser tab owns the experiment. It commits a draft here when it is quiet, and this side asks
for changes as numbered patches, which stay queued until a draft says that they were applied.
"""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st
from pydantic import ValidationError

from svmviz.board import component
from svmviz.experiment.experiment import Experiment, PointId
from svmviz.experiment.schema import Value
from svmviz.experiment.snapshot import Snapshot, Word
from svmviz.experiment.tasks import AnyOutcome, solve_task
from svmviz.experiment.training import Outcome
from svmviz.experiment.view import View
from svmviz.scene.palette import Theme
from svmviz.ui.reruns import giving_way

_BRIDGE = "bridge"


class Draft(Value):
    session: str
    applied: int  # the number of the last patch that it includes
    experiment: Experiment
    view: View
    fitted: bool  # whether that is the view which Fit view gives
    hidden: tuple[Word, ...]
    ticket: str | None  # from the address that `svmviz FILE` opened
    selected: PointId | None
    theme: Theme
    language: str


@dataclass
class _Mirror:
    session: str = field(default_factory=secrets.token_hex)
    patches: list[dict[str, Any]] = field(default_factory=list)
    sent: int = 0
    draft: Draft | None = None
    experiment: Experiment | None = None
    outcome: AnyOutcome | None = None
    page: str = ""
    opened: Snapshot | None = None  # a saved file whose page is still to be shown


def _mirror() -> _Mirror:
    return st.session_state.setdefault("mirror", _Mirror())


def _queue(**patch: Any) -> None:
    mirror = _mirror()
    mirror.sent += 1
    mirror.patches.append({"number": mirror.sent, **patch})


def change(**fields: Any) -> None:
    """Ask the tab to replace some fields. Call this from a widget's callback."""
    _queue(fields=fields)


def select(point: int | None) -> None:
    _queue(select=point)


def restore(saved: Snapshot) -> None:
    _queue(fields=dict(saved.experiment), snapshot=saved)
    _mirror().opened = saved


def snapshot() -> Snapshot:
    seen = draft()
    return Snapshot(
        experiment=experiment(),
        view=None if seen.fitted else seen.view,
        hidden=seen.hidden,
        page=_mirror().page,
        topic=st.session_state.get("topic", ""),
    )


def arrive(page: st.Page, pages: list[st.Page]) -> None:
    """Note the current page, or leave it for the one that a saved file asks for."""
    mirror = _mirror()
    saved, mirror.page = mirror.opened, page.url_path
    for wanted in pages:
        if saved and wanted.url_path == saved.page:
            st.session_state.pop("topic", None)
            mirror.opened = None
            st.switch_page(wanted, query_params={"topic": saved.topic} if saved.topic else None)


def synchronise(language_was_chosen: bool, following: bool) -> None:
    """Exchange drafts and patches with the tab. `following` pages rerun after every edit."""
    mirror = _mirror()
    try:
        draft = Draft.model_validate(st.session_state.get(_BRIDGE, {}).get("draft"))
    except ValidationError:
        pass
    else:
        mirror.draft = draft
        if draft.session == mirror.session:
            mirror.patches = [patch for patch in mirror.patches if patch["number"] > draft.applied]
    spoken = mirror.draft.language if mirror.draft else None
    component.bridge(
        _BRIDGE, mirror.session, mirror.patches, spoken, language_was_chosen, following
    )
    if mirror.draft is None:
        return
    mirror.experiment = mirror.draft.experiment
    for patch in mirror.patches:
        mirror.experiment = mirror.experiment.patched(**patch.get("fields", {}))


def is_ready() -> bool:
    return _mirror().experiment is not None


def draft() -> Draft:
    """The tab's last commit. The page ends here until there is one."""
    return _mirror().draft or st.stop()


def experiment() -> Experiment:
    """The last commit, with the changes that are on their way to the tab."""
    return _mirror().experiment or st.stop()


def task_outcome() -> AnyOutcome:
    mirror = _mirror()
    mirror.outcome = giving_way(partial(solve_task, experiment(), "auto", mirror.outcome))
    return mirror.outcome


def outcome() -> Outcome:
    """For the pages about two classes."""
    solved = task_outcome()
    assert isinstance(solved, Outcome)
    return solved
