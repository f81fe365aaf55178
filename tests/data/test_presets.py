import numpy as np
import pytest

import svmviz
from svmviz.data.presets import PRESETS


@pytest.mark.parametrize("name", [name for name, preset in PRESETS.items() if preset.adjustable])
@pytest.mark.parametrize("n", [2, 3, 41])
def test_a_preset_has_its_size_and_classes_and_follows_its_seed(name, n):
    X, classes = PRESETS[name].generate(n, 0.3, 5)
    assert X.shape == (n, 2)
    assert (len(set(classes)) > 1) == (PRESETS[name].task in ("binary", "multi"))
    assert np.array_equal(X, PRESETS[name].generate(n, 0.3, 5)[0])
    assert not np.array_equal(X, PRESETS[name].generate(n, 0.3, 6)[0])


@pytest.mark.parametrize("name", ["separable", "outlier"])
@pytest.mark.parametrize("noise", [0, 0.2, 1])
def test_separable_presets_have_a_hard_margin_at_any_noise(name, noise):
    X, classes = PRESETS[name].generate(300, noise, 1)
    assert svmviz.fit(X, classes, kernel=svmviz.Kernel("linear"), C=None).status == "optimal"
