import csv
import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from svmviz.experiment.experiment import Names
from svmviz.experiment.recordings import recording
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.tasks import solve_task
from svmviz.experiment.training import solve
from svmviz.experiment.view import Box, View
from svmviz.figures.exports import replay
from svmviz.figures.exports.framing import window_of
from svmviz.figures.exports.slide import Slide, picture
from svmviz.figures.exports.table import points_csv
from svmviz.figures.groups import point_groups
from svmviz.scene.compose import Focus, compose
from svmviz.scene.palette import COLOURS
from svmviz.scene.replay import frame_scene
from svmviz.solvers.run import Cancel
from tests.figures.examples import AWKWARD, awkward, preset


def saved(experiment, kind="png", **view):
    return picture(Snapshot(experiment=experiment, **view), solve_task(experiment), "light", kind)


def rows_of(file, delimiter=","):
    return list(csv.reader(io.StringIO(file.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.mark.parametrize("data", ["circles", "spirals", "xor"])
@pytest.mark.parametrize("flipped", [False, True])
def test_each_region_has_the_colour_of_its_class_even_in_a_hole(data, flipped):
    experiment = preset(data, 80, gamma=3)
    if flipped:
        classes = tuple(1 - k for k in experiment.points.classes)
        experiment = experiment.patched(points={**dict(experiment.points), "classes": classes})
    hidden = ("values", "boundary", "margins", "slack", "support", "wrong")
    outcome, slide = (
        solve(experiment),
        Slide(Snapshot(experiment=experiment, hidden=hidden), "light"),
    )
    file = slide.render(compose(outcome, slide.window, Focus()), "png", dpi=100)
    image = np.asarray(Image.open(io.BytesIO(file)), int)[::-1]
    places = np.random.default_rng(0).uniform(*slide.window.corners, (2000, 2))
    across, up = slide.axes.transData.transform(places).astype(int).T
    blue = image[up, across, 2] > image[up, across, 0]
    assert np.mean(blue == (outcome.solution.decision_function(places) > 0)) > 0.98


def test_the_view_is_kept_in_sight_with_its_proportions():
    view = View(box=Box(xmin=0, xmax=1, ymin=10, ymax=30), aspect=5)
    window = window_of(Snapshot(experiment=preset(), view=view), 800, 400)
    assert window.corners == pytest.approx(np.array([[-3.5, 10], [4.5, 30]]))


def test_a_hidden_layer_leaves_picture_and_legend():
    shown, hidden = (
        saved(preset(), "svg", hidden=layers) for layers in ((), ("margins", "values"))
    )
    for trace in (b"stroke-dasharray", b"margins f"):
        assert trace in shown and trace not in hidden
    assert saved(preset(), "png", hidden=()) != saved(preset(), "png", hidden=("values",))


@pytest.mark.parametrize(
    "experiment",
    [preset("empty"), preset("worked"), preset("xor", kernel="linear", margin="hard")],
)
def test_a_state_with_no_answer_is_explained_on_the_slide(experiment):
    window = window_of(Snapshot(experiment=experiment), 800, 600)
    assert (
        compose(solve(experiment), window, Focus()).status_text in saved(experiment, "svg").decode()
    )


@pytest.mark.filterwarnings("error")  # a missing glyph is a warning
def test_names_stay_text_in_the_picture():
    svg = saved(awkward(), "svg")
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert not tags & {"script", "text", "image"}
    assert "$\\bad{x}$" in svg.decode() and "**Độ ẩm**" in svg.decode()
    vietnamese = Names(axes=("ăâđêôơư ẠẢẤẦẨẪẬẮẰẲẴẶ", "ẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ αγξ"))
    assert Image.open(io.BytesIO(saved(preset(names=vietnamese)))).size == (2560, 1440)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_names_that_the_font_lacks_are_text_in_the_svg():
    names = Names(axes=("長さ", "<b>너비</b>"), classes=("猫", "狗"))
    svg = ElementTree.fromstring(saved(preset(names=names), "svg"))
    assert {*names.axes, "猫 (−1)", "狗 (+1)"} <= {text.text for text in svg.iterfind(".//{*}text")}


def test_two_visitors_can_draw_at_once():
    jobs = [(Snapshot(experiment=preset()), solve(preset()), t, "png") for t in ("light", "dark")]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda job: picture(*job), jobs))
    assert together == [picture(*job) for job in jobs]


def test_a_replay_has_the_real_captions_in_order(monkeypatch):
    monkeypatch.setattr(replay, "record", recording)  # a second run would take another time
    snapshot = Snapshot(experiment=preset("paper", kernel="linear", C=0.2, names=AWKWARD))
    page = replay.replay_page(snapshot, "smo", "solve", "light")
    frames, window = (
        recording(snapshot.experiment, "smo", "solve", Cancel()),
        window_of(snapshot, 8, 6),
    )
    captions = [html.unescape(text) for text in re.findall("<figcaption>(.*?)</", page, re.S)]
    assert captions == [frame_scene(frame, "solve", window, Focus()).caption for frame in frames]
    assert page.count("<script>") == 1 and page.count("</figure>") == len(frames)


def test_a_long_replay_is_thinned_to_its_limits(monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 6)
    monkeypatch.setattr(replay, "MAX_BYTES", 600_000)
    page = replay.replay_page(Snapshot(experiment=preset()), "smo", "solve", "dark")
    alts = re.findall('<img alt="(.*?)"', page)
    assert len(page.encode()) <= 600_000
    assert (alts[0], alts[-1]) == ("Step 0", "Optimal")
    assert f"keeps {len(alts)} of" in page


@pytest.mark.parametrize("mode", ["solve", "stream"])
@pytest.mark.parametrize("method", ["auto", "primal", "dual", "smo", "sgd"])
def test_every_method_has_a_replay_with_captions(method, mode, monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 2)
    page = replay.replay_page(Snapshot(experiment=preset(holdout=0.2)), method, mode, "light")
    assert len(re.findall("<figcaption>[^<]", page)) == 2


@pytest.mark.parametrize("count", [1, 40, 41, 601])
def test_thinning_keeps_both_ends_and_repeats_nothing(count):
    kept = replay.spaced(count, 40)
    assert kept == sorted(set(kept))
    assert (kept[0], kept[-1], len(kept)) == (0, count - 1, min(count, 40))


@pytest.mark.parametrize(("decimal", "delimiter"), [(".", ","), (",", ";")])
def test_the_csv_has_every_digit_in_excel_s_dialect(decimal, delimiter):
    outcome = solve(preset(holdout=0.2))
    file, whole = points_csv(outcome, decimal), outcome.training.with_every_point()
    assert file.startswith(b"\xef\xbb\xbf") and file.count(b"\r\n") == 41
    rows = rows_of(file, delimiter)[1:]
    numbers = np.array([[float(cell.replace(decimal, ".")) for cell in row[1:5]] for row in rows])
    assert numbers[:, :3].tolist() == np.column_stack([whole.X, whole.y]).tolist()
    assert numbers[:, 3] == pytest.approx(outcome.solution.decision_function(whole.Z), abs=1e-8)
    assert [row[7] == "" for row in rows] == [row[8].startswith("held out") for row in rows]


def test_names_stay_text_in_the_csv():
    names = Names(axes=AWKWARD.axes, classes=("@SUM(A1)", '-2+3,";\n'))
    heading, *rows = rows_of(points_csv(solve(awkward().patched(names=names))))
    assert heading[1:3] == ["'" + AWKWARD.axes[0], AWKWARD.axes[1]]
    assert {row[3] for row in rows} == {"'" + name for name in names.classes}


def test_an_empty_board_gives_the_headings_alone():
    assert rows_of(points_csv(solve(preset("empty")))) == [["Point", "x₁", "x₂", "Class"]]


TASKS = {
    "One vs rest": preset("blobs5", task="multi", strategy="ovr"),
    "C vs A": preset("blobs3", task="multi", positive=2, negative=0),
    "on neither side": preset("blobs3"),
    "slack above": preset("sine", task="regression"),
    "ν = 0.1": preset("cloud", task="novelty"),
}


@pytest.mark.parametrize("words", TASKS)
def test_every_task_has_a_picture_a_replay_and_a_table(words, monkeypatch):
    experiment = TASKS[words]
    assert words in saved(experiment, "svg").decode()
    monkeypatch.setattr(replay, "MAX_FRAMES", 3)
    page = replay.replay_page(Snapshot(experiment=experiment), "smo", "solve", "light")
    assert re.findall('<img alt="(.*?)"', page)[2:] == ["Optimal"]
    heading, *rows = rows_of(points_csv(solve_task(experiment)))
    assert [float(row[1]) for row in rows] == list(experiment.points.x1)
    if experiment.task in ("binary", "multi"):
        assert [row[3] for row in rows] == ["ABCDE"[k] for k in experiment.points.classes]
    else:
        assert "Class" not in heading


def test_ten_classes_each_have_their_colour():
    points = {**dict(preset().points), "classes": [k % 10 for k in range(40)]}
    svg = saved(preset(task="multi", points=points), "svg").decode()
    assert all(f"fill: {COLOURS['light'][f'class{k}']}" in svg for k in range(10))


def test_a_pair_takes_the_two_class_symbols_and_the_others_are_grey():
    experiment = preset("blobs3", positive=0, negative=2)
    groups, classes = point_groups(experiment), np.array(experiment.points.classes)
    assert [(group.symbol, group.name, set(classes[group.rows])) for group in groups] == [
        (1, "A (+1)", {0}),
        (0, "C (−1)", {2}),
        (10, "on neither side", {1}),
    ]
