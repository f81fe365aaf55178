"""Whatever a message holds, the reply is an answer or a named fault."""

import base64
import json
import logging
from itertools import product

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from numba.core import event

from svmviz.board.protocol import KINDS, Unreadable, encode, open_envelope, respond
from svmviz.board.readiness import rehearse
from svmviz.board.requests import Memory
from svmviz.data.presets import PRESETS
from svmviz.experiment.experiment import LIMITS
from svmviz.experiment.links import from_fields
from svmviz.model.kernels import KERNELS
from svmviz.scene.parts import Paths
from svmviz.solvers.run import Cancel

quick = settings(
    max_examples=250,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
EXPERIMENT = json.loads(encode({"experiment": from_fields({"n": "8", "epochs": "2"})}))[
    "experiment"
]
WINDOW = {"box": {"xmin": -2, "xmax": 3, "ymin": -2, "ymax": 2}, "width": 90, "height": 72}
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def reply_to(kind, body, caplog):
    message = json.dumps({"id": 7, "channel": "a", "kind": kind, "body": body})
    with caplog.at_level(logging.ERROR):
        reply = json.loads(respond(open_envelope(message), Memory(), Cancel()))
    assert not caplog.text
    assert reply["id"] == 7
    return reply


def leaves(value, path=()):
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))


def with_value(whole, path, value):
    return {**whole, path[0]: with_value(whole[path[0]], path[1:], value)} if path else value


@quick
@given(st.binary(max_size=40) | values.map(json.dumps))
def test_noise_is_unreadable(message):
    with pytest.raises(Unreadable):
        open_envelope(message)


BODY = {"experiment": EXPERIMENT, "window": WINDOW, "focus": {"selected": 1, "probe": [0, 0]}}


@quick
@given(st.sampled_from(list(KINDS)), st.sampled_from(list(leaves(BODY))), values)
def test_one_wild_field_never_raises(caplog, kind, path, value):
    try:
        reply = reply_to(kind, with_value(BODY, path, value), caplog)
    except Unreadable:
        return
    assert len(reply) > 1


@quick
@given(st.data())
def test_any_settings_within_the_limits_give_a_scene(caplog, data):
    choices = {
        "task": ["binary", "multi", "regression", "novelty"],
        "kernel": ["linear", "poly", "rbf", "sigmoid"],
        "margin": ["soft", "hard"],
        "standardise": [False, True],
        "probability": [False, True],
        "balanced": [False, True],
    }
    for name in ("C", "gamma", "degree", "coef0", "epsilon", "nu", "holdout"):
        choices[name] = [EXPERIMENT[name], *LIMITS[name]]
    chosen = {
        name: data.draw(st.sampled_from(options), label=name) for name, options in choices.items()
    }
    scale = data.draw(st.sampled_from([1, 0, 1e-300, 1e-9, 1e14]), label="scale")
    points = EXPERIMENT["points"] | {"x1": (scale * np.array(EXPERIMENT["points"]["x1"])).tolist()}
    method = data.draw(st.sampled_from(["auto", "primal", "dual", "sgd"]), label="method")
    body = BODY | {"experiment": EXPERIMENT | chosen | {"points": points}, "method": method}
    scene = reply_to("scene", body, caplog)["scene"]
    assert scene["objective"] or scene["notices"]


def test_a_long_path_in_view_is_packed_to_a_small_part_of_a_pixel():
    points = np.random.default_rng(0).uniform([1e6, -3e-9], [1e6 + 2, 5e-9], (500, 2))
    sent = json.loads(encode({"it": Paths.of(points)._replace(in_view=True)}))["it"]
    steps = np.frombuffer(base64.b64decode(sent["points"]), "<u2").reshape(-1, 2)
    error = sent["corner"] + steps * sent["step"] - points
    assert (np.abs(error) / np.ptp(points, axis=0)).max() < 1e-5


def test_no_scene_compiles_after_the_rehearsal(caplog):
    rehearse()
    tasks = [{"data": name} for name in PRESETS] + [{"task": "novelty"}, {"probability": "1"}]
    with event.install_recorder("numba:compile") as compilations:
        for fields, kernel, standardise in product(tasks, KERNELS, "01"):
            experiment = from_fields({**fields, "kernel": kernel, "standardise": standardise})
            body = json.loads(encode({"experiment": experiment, "window": WINDOW}))
            assert "scene" in reply_to("scene", body, caplog)
    assert not compilations.buffer
