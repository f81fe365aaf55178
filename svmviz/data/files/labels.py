"""A column as classes. Padding, case and the way a number is written make no difference."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmviz.data.files.numerals import STORED, is_missing
from svmviz.data.files.table import Column, tidy
from svmviz.model.arrays import Indices


@dataclass(frozen=True)
class Labels:
    codes: Indices  # into `values`; -1 where a row has no label
    values: np.ndarray  # sorted: numbers, or each text in its commonest spelling


def label_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def labels_of(column: Column, rows: slice | Indices = slice(None)) -> Labels:
    if column.text is None:
        assert column.numbers is not None
        codes, values = pd.factorize(column.numbers[rows], sort=True)
        whole = (values % 1 == 0).all() and (np.abs(values) < 2**53).all()
        return Labels(codes, values.astype(np.int64) if whole else values)
    codes, written = pd.factorize(column.text.iloc[rows])
    text = tidy(pd.Series(written)).str.replace(rf"^(-?\d+\.\d+){STORED}$", r"\1", regex=True)
    text = text.str.replace(r"^([-+]?\d+)[.,]0+$", r"\1", regex=True)
    absent = is_missing(text) & ~((text == "-") & (text == "+").any()).to_numpy(bool)
    spellings = pd.DataFrame(
        {"text": text, "key": text.str.lower().str.rstrip("."), "rows": np.bincount(codes)}
    )
    totals = spellings[~absent].groupby(["key", "text"], as_index=False)["rows"].sum()
    commonest = totals.sort_values("rows", ascending=False, kind="stable").drop_duplicates("key")
    commonest = commonest.sort_values("text")
    merged = pd.Index(commonest["key"]).get_indexer(spellings["key"])
    return Labels(np.where(absent, -1, merged)[codes], commonest["text"].to_numpy(object))
