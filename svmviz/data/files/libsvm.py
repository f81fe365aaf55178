"""LIBSVM's sparse format: a label, then index:value for each feature that is not 0."""

import io
import re

import numpy as np

from svmviz.data.files.limits import MARGIN_ROWS, check_shape
from svmviz.data.files.table import Column, Table
from svmviz.text import tr

_ROW = re.compile(r"\s*[-+\d.,]+(\s+qid:\d+)?(\s+\d+:[^\s:]+)+\s*")


def is_libsvm(text: str) -> bool:
    lines = (line.partition("#")[0] for line in text.split("\n", MARGIN_ROWS)[:MARGIN_ROWS])
    rows = [bool(_ROW.fullmatch(line)) for line in lines if len(line.split(None, 1)) == 2]
    return 2 * sum(rows) > len(rows)


def read_libsvm(text: str) -> Table:
    check_shape(text.count("\n") - MARGIN_ROWS, 1)
    from sklearn.datasets import load_svmlight_file  # slow to import

    try:
        sparse, labels = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except ValueError, OverflowError:
        raise ValueError(
            tr(
                "This looks like LIBSVM format, but not every line is one number followed by "
                "index:value pairs in rising order."
            )
        ) from None
    first = 0 if (sparse.indices == 0).any() else 1
    check_shape(sparse.shape[0], sparse.shape[1] - first + 1)
    values = sparse.T.toarray(order="C")
    for array in (values, labels):
        array[np.isinf(array)] = np.nan
    features = (
        Column(tr("Feature {number}", number=i), None, values[i]) for i in range(first, len(values))
    )
    return Table((Column(tr("Label"), None, labels), *features), label=0)
