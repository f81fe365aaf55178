"""Numbers as people write them: 1234.5, 1.234,5, 1 234,5, −3, (3), $12, 5.1 cm."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmviz.data.files.table import Column, DecimalMark
from svmviz.model.arrays import Flags, Floats

# Appended to numbers that a workbook stores as numbers: they say nothing of how its text is meant.
STORED = "e0"

_MISSING = r"(?i)|n\.?/?a\.?|<na>|nan|null|missing|\?+|#+|#[a-z/0]+[!?]?|[-–—.]+"
_CURRENCY = "[$€£¥₫₹]"
_UNIT = r"[%°$€£¥₫₹\pL][\pL/]{0,7}[23]?"
_PARTS = (
    rf"^(?P<sign>[-+]?)(?P<before>{_CURRENCY}?) ?"
    rf"(?P<digits>[-+]?[.,]?\d(?:[\d.,' ]*[\d.,])?(?:[eE][-+]?\d+)?) ?(?P<after>(?:{_UNIT})?)$"
)
_EITHER = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_PEEK = 400


def _written_with(mark: str, grouping: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{grouping}' ]\d{{3}})+"
    return rf"[-+]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"


_POINT, _COMMA = _written_with(".", ","), _written_with(",", ".")
_PLAIN = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


def matches(text: pd.Series, pattern: str) -> Flags:
    found = pc.match_substring_regex(pa.array(text), f"^(?:{pattern})$")
    return np.array(found, bool)


def is_missing(text: pd.Series) -> Flags:
    return matches(text, _MISSING)


def _split(text: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The signed digits of each cell, and its unit or currency. Both are empty for a word."""
    text = text.str.normalize("NFKC").str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    text = text.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    text = text.str.replace(r"^([\d.,]+)-$", r"-\1", regex=True).str.removeprefix("'")
    parts = pc.extract_regex(pa.array(text), _PARTS)
    sign, before, digits, after = (pc.struct_field(parts, i).fill_null("") for i in range(4))
    sign, before, digits, after = (pd.Series(p, dtype="str") for p in (sign, before, digits, after))
    return sign + digits, before + after


def is_number(text: pd.Series) -> Flags:
    return matches(_split(text)[0], f"{_POINT}|{_COMMA}")


def units_of(text: pd.Series) -> pd.Series:
    return _split(text)[1]


@dataclass(frozen=True)
class _Digits:
    """A column's cells without their unit, and the decimal marks that each could have."""

    text: pd.Series
    point: Flags
    comma: Flags
    either: Flags  # valid both ways, with different values
    marks: frozenset[str]  # those that some cell proves
    plain: bool


def _digits(text: pd.Series) -> _Digits | None:
    """None for a column of words."""
    peek = text.iloc[:: max(1, len(text) // _PEEK)]
    peek = peek[~is_missing(peek)]
    if not matches(peek, _PLAIN).all() and is_number(peek).mean() < 0.4:
        return None
    missing = is_missing(text)
    unit = ""
    if not (missing | matches(text, _PLAIN)).all():
        text, units = _split(text)
        unit = units[~missing].mode()[0]
        # A bare number among centimetres is in centimetres; among percentages, who knows?
        text = text.where((units == unit) | ((units == "") & (unit != "%")), "")
    point, comma = matches(text, _POINT), matches(text, _COMMA)
    if 2 * (point | comma).sum() <= (~missing).sum():
        return None
    typed = ~text.str.endswith(STORED).to_numpy(bool)
    proofs = {".": point & ~comma & typed, ",": comma & ~point}
    marks = frozenset(mark for mark, cells in proofs.items() if cells.any())
    plain = not unit and bool((point | comma | missing).all())
    return _Digits(text, point, comma, matches(text, _EITHER), marks, plain)


def _values(digits: _Digits, mark: str) -> Floats:
    values = np.full(len(digits.text), np.nan)
    comma = digits.comma & (~digits.point | (digits.either & (mark == ",")))
    for rows, grouping in ((digits.point & ~comma, ",' "), (comma, ".' ")):
        text = digits.text[rows]
        for separator in grouping:
            text = text.str.replace(separator, "")
        values[rows] = pc.cast(pa.array(text.str.replace(",", ".")), pa.float64())
    values[np.isinf(values)] = np.nan
    return values


def parse_columns(
    names: Sequence[str],
    cells: Sequence[pd.Series],
    decimal: DecimalMark | None,
    usual: DecimalMark | None,
) -> tuple[Column, ...]:
    """1,234 is read by `decimal`, else as its column shows, else as the other columns do."""
    found = [_digits(text) for text in cells]
    in_file = {mark for digits in found if digits for mark in digits.marks}
    columns = []
    for name, text, digits in zip(names, cells, found, strict=True):
        if digits is None:
            columns.append(Column(name, text, None))
            continue
        marks = {decimal} if decimal else set(digits.marks or in_file)
        doubtful = digits.text[digits.either]
        if usual and not marks and doubtful.str.contains(usual, regex=False).all():
            marks = {usual}
        ambiguous = doubtful.iloc[0] if len(marks) != 1 and len(doubtful) else None
        values = _values(digits, max(marks, default="."))
        columns.append(Column(name, None if digits.plain else text, values, ambiguous))
    return tuple(columns)
