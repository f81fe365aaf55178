"""Reading the page, and solving the same points with scikit-learn."""

import time

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

MOONS = "?data=moons&n=40&noise=0.2&seed=0&kernel=rbf&C=1&gamma=1"


def moons():
    return make_moons(40, noise=0.2, random_state=0)


def peer_objective(X, y, C=1.0, kernel="rbf", gamma=1.0, degree=3, coef0=1.0):
    settings = {"gamma": gamma, "degree": degree, "coef0": coef0}
    model = SVC(C=C, kernel=kernel, tol=1e-7, **settings).fit(X, y)
    beta = model.dual_coef_[0]
    gram = pairwise_kernels(model.support_vectors_, metric=kernel, filter_params=True, **settings)
    return np.abs(beta).sum() - beta @ gram @ beta / 2


def eventually(page, read, wanted, seconds=20):
    deadline = time.monotonic() + seconds
    while (found := read()) != wanted and time.monotonic() < deadline:
        page.wait_for_timeout(40)
    assert found == wanted


def expect_solution(board, X, y, rel=3e-3, **settings):
    """The tolerance allows for a pointer's position being rounded to a pixel."""
    board.expect(points=len(y))
    wanted = pytest.approx(peer_objective(X, y, **settings), rel=rel)
    eventually(board.page, lambda: float(board["objective"] or "nan"), wanted)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).first.click()


def pick(page, label, option):
    box = page.get_by_role("combobox", name=label)
    wanted = page.get_by_role("option", name=option, exact=True)

    def offered():
        # A list whose options are about to change is replaced, and so closes.
        if not page.get_by_role("listbox").count():
            box.click()
        return wanted.is_visible()

    eventually(page, offered, True)
    wanted.click()


def stat(page, key):
    return page.locator(f"[data-stat={key}]").first


def type_into(field, text):
    field.fill(str(text))
    field.press("Enter")
