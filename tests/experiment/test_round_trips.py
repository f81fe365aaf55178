import base64
import contextlib
import json
import zlib
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.data.presets import PRESETS
from svmviz.experiment.experiment import LIMITS, MAX_CLASSES, Experiment, Names, Points, Source
from svmviz.experiment.links import MAX_QR_LINK, from_fields, from_link, to_link
from svmviz.experiment.snapshot import CannotOpen, Snapshot, from_file, to_file
from svmviz.experiment.view import Box, View

quick = settings(max_examples=80, derandomize=True, deadline=None)
coordinates = st.floats(-1e15, 1e15)
words = st.text(max_size=20)
json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def snapshots(draw):
    source = Source(
        data=draw(st.sampled_from([*PRESETS, "own"])),
        n=draw(st.integers(2, 30)),
        noise=draw(st.floats(0, 1)),
        seed=draw(st.integers(0, 2**32 - 1)),
    )
    fields = source.load()
    rows = {row[0]: row for row in fields["points"].rows()}
    for point in draw(st.lists(st.integers(0, 40), max_size=4)):
        rows.pop(point, None)
    new = st.tuples(st.integers(0, 40), coordinates, coordinates, st.integers(0, MAX_CLASSES - 1))
    rows |= {row[0]: row for row in draw(st.lists(new, max_size=4))}
    fields["points"] = Points.from_rows(sorted(rows.values()))
    fields["task"] = draw(st.sampled_from(["binary", "multi", "regression", "novelty"]))
    fields["positive"], fields["negative"] = draw(
        st.sampled_from([(None, None), (3, None), (2, 0)])
    )
    if draw(st.booleans()):
        axes, classes = draw(st.tuples(words, words)), draw(st.tuples(words, words))
        fields["names"] = Names(axes=axes, classes=classes, note=draw(words))
    for name, (low, high) in LIMITS.items():
        fields[name] = draw((st.integers if isinstance(low, int) else st.floats)(low, high))
    experiment = Experiment(**fields, standardise=draw(st.booleans()), margin="hard")
    x = draw(st.floats(-1e6, 1e6))
    view = View(box=Box(xmin=x, xmax=x + 1 / 3, ymin=-1e17, ymax=2e17), aspect=1 / 7)
    hidden = draw(st.sampled_from([(), ("values",), ("ghost", "slack")]))
    return Snapshot(experiment=experiment, view=draw(st.sampled_from([None, view])), hidden=hidden)


def reopened(link):
    parts = urlsplit(link)
    return from_link(parts.query, parts.fragment)


def edited_example():
    opening = from_fields({"n": "1000"})
    rows = [*opening.points.rows()[1:], (1000, 0.25, 0.5, 1)]
    return Snapshot(experiment=opening.patched(points=Points.from_rows(rows)))


@quick
@given(snapshots())
def test_links_and_files_restore_everything_exactly(snapshot):
    assert reopened(to_link(snapshot, "http://host")) == snapshot
    assert from_file(to_file(snapshot)) == snapshot


def test_an_edited_preset_still_fits_a_qr_code_and_its_points_stay_out_of_the_query():
    link = to_link(edited_example(), "http://host")
    assert len(link) < MAX_QR_LINK / 3
    assert urlsplit(link).query == "v=1&data=moons&n=1000&edited=1"


def test_a_link_cut_short_never_opens_as_something_else():
    link = to_link(edited_example(), "http://host")
    for length in range(link.index("#"), len(link)):
        with pytest.raises(CannotOpen, match="whole link"):
            reopened(link[:length])


def test_a_small_link_cannot_unpack_to_a_huge_one():
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 9_000_000, 9)).decode()
    with pytest.raises(CannotOpen, match="damaged"):
        from_link("data=empty", f"points={bomb}")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"format": "svmviz", "version": 99}', "newer svmviz"),
        (b'{"format": "svmviz", "version": 1, "experiment": {"C": -1}}', "“C” must be at least"),
        (b'{"format": "svmviz", "vers', "cut short"),
        (b"[" * 100_000, "cut short"),
        (b'{"cells": []}', "not a saved svmviz experiment"),
        (b" " * 1_000_001, "over 1 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_names_its_fault(data, words):
    with pytest.raises(CannotOpen, match=words):
        from_file(data)


def test_a_newer_link_says_so():
    with pytest.raises(CannotOpen, match="newer svmviz"):
        from_link("v=2&hologram=1")


@quick
@given(
    st.sampled_from([*Experiment.model_fields, *Source.model_fields, "view", "hide", "v"]), words
)
def test_any_link_opens_or_is_refused_in_words(name, value):
    with contextlib.suppress(CannotOpen):
        assert isinstance(from_link(f"data=xor&{name}={value}"), Snapshot)
    with pytest.raises(CannotOpen):
        from_link("data=xor&edited=1", f"points={value}")


@quick
@given(st.sampled_from(list(Experiment.model_fields)), json_values)
def test_any_file_opens_or_is_refused_in_words(name, value):
    content = {"format": "svmviz", "version": 1, "experiment": {name: value}}
    with contextlib.suppress(CannotOpen):
        assert isinstance(from_file(json.dumps(content).encode()), Snapshot)
