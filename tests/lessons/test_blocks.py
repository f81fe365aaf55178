"""The QP that a learner fills in."""

import numpy as np
import pytest

from svmviz.experiment.training import Training
from svmviz.lessons.blocks import OPTIONS, SOFT_MARGIN, Blocks, solve_blocks
from svmviz.lessons.loader import find_step
from svmviz.model.qp import primal_qp
from svmviz.scene.maths import stated_problem

TRAINING = Training.of(find_step("check", 1).experiment)


def spoilt(**blocks):
    return solve_blocks(SOFT_MARGIN.model_copy(update=blocks), TRAINING)


def test_the_right_blocks_are_the_solvers_own_qp():
    theirs = primal_qp(stated_problem(TRAINING)).dense()[:4]
    ours = SOFT_MARGIN.arrays(TRAINING.Z, TRAINING.y, TRAINING.experiment.C)
    for mine, right in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(mine, right)


def test_wrong_blocks_give_what_they_really_mean():
    assert "w = 0" in spoilt(f_slack="0").verdict
    assert "no minimum" in spoilt(A_floor="0", f_slack="1", A_slack="0").verdict
    assert "no solution" in solve_blocks(Blocks(b_margin="−1"), TRAINING).verdict
    assert spoilt(A_slack="0").line.w == pytest.approx([2 / 3, 2 / 3], abs=1e-4)  # a hard margin


def test_any_choice_of_blocks_gets_an_answer():
    random = np.random.default_rng(0)
    for _ in range(150):
        blocks = Blocks(**{name: str(random.choice(texts)) for name, texts in OPTIONS.items()})
        assert solve_blocks(blocks, TRAINING).verdict.startswith("Your QP")
