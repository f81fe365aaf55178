import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVC

from benchmarks.harness import Board
from tests.browser.helpers import MOONS, choose, eventually, moons, press, stat, type_into

EYE = "f => Object.values(f._fullLayout.scene._scene.getCamera().eye)"
PLANES = "f => f.data.filter(t => t.type === 'mesh3d').map(t => [t.x, t.y, t.z])"
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
  return kind.includes("webgl") ? null : real.call(this, kind, ...more);
};"""


def reading(page, key):
    return float(stat(page, key).inner_text().replace("−", "-"))


def test_the_points_rise_and_the_camera_stays_put(visit):
    page = visit(f"/kernels{MOONS}")
    figure = page.locator("[data-testid=figure][data-frame]")
    first, box = figure.evaluate(EYE), figure.bounding_box()
    page.mouse.move(box["x"] + 300, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 230, steps=4)
    page.mouse.up()
    page.wait_for_timeout(500)
    turned = figure.evaluate(EYE)
    assert turned != pytest.approx(first, abs=0.1)

    before = figure.evaluate(PLANES)
    type_into(page.get_by_label("Value of C"), 30)
    eventually(page, lambda: figure.evaluate(PLANES) != before, True)
    assert figure.evaluate(EYE) == pytest.approx(turned, abs=0.01)
    press(page, "Your kernel's score, as a surface")
    expect(page.get_by_test_id("note")).to_contain_text("height of its score")
    assert figure.evaluate(EYE) == pytest.approx(turned, abs=0.01)

    def heights():
        return figure.evaluate("f => new Set(f.data[0].z).size")

    page.get_by_role("slider", name="Height").fill("0")
    eventually(page, heights, 1)
    press(page, "Watch the points rise")
    eventually(page, lambda: heights() > 5, True)


def test_without_webgl_the_lift_says_so_and_keeps_its_numbers(visit):
    page = visit("/kernels", before=lambda page: page.add_init_script(NO_WEBGL))
    expect(page.get_by_text("needs WebGL")).to_be_visible()
    expect(stat(page, "wrong")).to_have_text("0")


def test_the_trick_and_adopting_a_kernel(visit):
    page = visit(f"/kernels{MOONS}&topic=trick")
    formulas = page.locator(".st-key-trick annotation")
    expect(formulas).to_contain_text(["boxed{121}"] * 2)
    type_into(page.get_by_role("spinbutton", name="x₁"), 2)
    expect(formulas).to_contain_text(["boxed{196}"] * 2)
    choose(page, "Four kernels")
    card = page.locator(".st-key-kernel-card-poly")
    card.locator(".main-svg").first.wait_for()
    card.click(position={"x": 120, "y": 100})
    expect(card).to_contain_text("In use")
    expect(page.get_by_role("radio", name="Poly", exact=True)).to_be_checked()


def test_the_gram_matrix_and_the_probe_follow_the_hand(visit):
    page = visit(f"/kernels{MOONS}&topic=predict")
    board, (X, y) = Board(page), moons()
    peer = SVC(gamma=1, tol=1e-8).fit(X, y)
    board.drag(X.mean(axis=0), (1.5, 1), release=False)
    wanted = pytest.approx(peer.decision_function(np.array([[1.5, 1]]))[0], abs=0.03)
    eventually(page, lambda: reading(page, "score"), wanted)
    page.mouse.up()
    board.expect(points=40)
    press(page, "Send it far away")
    eventually(page, lambda: reading(page, "score"), pytest.approx(peer.intercept_[0], abs=1e-3))

    choose(page, "The Gram matrix")
    expect(stat(page, "eigenvalue")).to_be_visible()
    type_into(page.get_by_label("Value of γ"), 100000)
    expect(page.get_by_test_id("note")).to_contain_text("almost the identity")
    choose(page, "Sigmoid")
    expect(page.get_by_test_id("note")).to_contain_text("not a kernel")
