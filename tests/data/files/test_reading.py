"""One small table, saved in the ways that people save it."""

import io
import traceback
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

import svmviz
from svmviz.data.files.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from svmviz.data.files.plan import Plan
from svmviz.data.files.reader import read_table

HEADER = ["Giờ học", "Điểm giữa kỳ", "Kết quả"]
X = np.random.default_rng(0).uniform(-9, 9, (12, 2)).round(2)
Y = ["Đạt", "Trượt", "Đạt"] * 4
ROWS = [[*x, y] for x, y in zip(X.tolist(), Y, strict=True)]

# Windows-1258 writes most tone marks as characters of their own.
TONES_APART = {
    ord(letter): base + unicodedata.normalize("NFD", letter).strip("aeouy\u0302\u031b")
    for letter, base in zip("ờọểữỳếảạợ", "ơoêưyêaaơ", strict=True)
}


def text(rows=(HEADER, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content, *arguments, **options):
        path = tmp_path / "bảng điểm"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return svmviz.load(path, *arguments, **options)

    return load


WITH_HEADER = {
    "clean": text(),
    "bom and crlf": text(end="\r\n").encode("utf-8-sig"),
    "old mac": text(end="\r"),
    "doubled returns": text(end="\r\r\n"),
    "utf-16": text(separator="\t").encode("utf-16"),
    "utf-16 without a bom": text(separator="\t").encode("utf-16-le"),
    "decomposed accents": unicodedata.normalize("NFD", text()),
    "decimal commas": text(separator=";").replace(".", ","),
    "decimal commas and tabs": text(separator="\t").replace(".", ","),
    "quoted decimal commas": text([f'"{c}"'.replace(".", ",") for c in r] for r in [HEADER, *ROWS]),
    "sep line": "sep=;\n" + text(separator=";"),
    "title": "Bảng điểm, lớp 2\n\nNgày,2024\n" + text(),
    "padded title": "Bảng điểm;;\n;;\n" + text(separator=";") + ";;\n",
    "groups above": "Số liệu,Số liệu,\n" + text(),
    "units below": text([HEADER, ["(h)", "(0-10)", ""], *ROWS]),
    "blank rows": text(end="\n\n  \n"),
    "padding": text(separator=" , "),
    "trailing commas": text([HEADER]) + text(ROWS, end=",\n"),
    "true minus": text().replace("-", "−"),
    "units": text([HEADER, *([f"{a} cm", f"${b}", y] for a, b, y in ROWS)]),
    "markdown": text([["", *r, ""] for r in [HEADER, ["---"] * 3, *ROWS]], " | "),
    "ids": text([["STT", *HEADER], *([i + 1, *row] for i, row in enumerate(ROWS))]),
    "pandas index": text([["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))]),
    "r row names": text([HEADER, *([f'"{i + 1}"', *row] for i, row in enumerate(ROWS))]),
    "label first": text([row[2], *row[:2]] for row in [HEADER, *ROWS]),
    "label case": text().replace("Đạt", " ĐẠT ", 1).replace("Trượt", "trượt.", 1),
    "windows-1258": text().translate(TONES_APART).encode("cp1258"),
    "notes wider than the header": "Sĩ số,30,Vắng,2\n\n" + text(),
    "merged headings": workbook(
        Marks=[
            ["STT", "Số liệu", None, HEADER[2]],
            [None, *HEADER[:2]],
            *([i + 1, *row] for i, row in enumerate(ROWS)),
        ]
    ),
    "a heading merged downwards": text([["Số liệu", "", HEADER[2]], [*HEADER[:2], ""], *ROWS]),
    "numbered columns": text([HEADER, ["(1)", "(2)", "(3)"], *ROWS]),
    "bare numbered columns": workbook(Marks=[HEADER, [1, 2, 3], *ROWS]),
    "vietnamese units": text([HEADER, *([f"{a} giờ", f"{b} VNĐ", y] for a, b, y in ROWS)]),
    "quoted lines": text(
        [[*HEADER, "Ghi chú"], *([*row, '"một, hai\n1, 2, 3\nba, 4"'] for row in ROWS)], ";"
    ),
    "workbook": workbook(Notes=[["Read me"]], Marks=[["Title"], [], HEADER, *ROWS]),
}
WITHOUT_HEADER = {
    "commas": text(ROWS),
    "decimal commas": text(ROWS, ";").replace(".", ","),
    "spaces and decimal commas": text(ROWS, " ").replace(".", ","),
    "aligned": "".join(f"{a:8} {b:8}   {y}\n" for a, b, y in ROWS),
    "title": "Marks of the whole class\n" + text(ROWS, " "),
    "aligning tabs": text(ROWS, "\t").replace("\t-", "\t\t-"),
    "numbered header": "0,1,2\n" + text(ROWS),
}


@pytest.mark.parametrize("name", WITH_HEADER)
def test_every_way_of_saving_gives_the_same_data(load, name):
    data = load(WITH_HEADER[name])
    assert [*data.features, data.label] == HEADER
    assert (data.X.tolist(), data.y.tolist(), data.dropped) == (X.tolist(), Y, 0)


@pytest.mark.parametrize("name", WITHOUT_HEADER)
def test_no_row_is_lost_without_a_header(load, name):
    data = load(WITHOUT_HEADER[name])
    assert (data.X.tolist(), data.y.tolist(), data.dropped) == (X.tolist(), Y, 0)


def test_accents_far_down_a_file_are_kept(load):
    data = load("x,y,label\n" + "1.5,2.5,no\n" * 30_000 + "3,4,Đạt\n")
    assert data.y[-1] == "Đạt"


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Größe", "size µm", "price £"], "cp1252"),
        (["15 phút", "1 tiết", "Loại"], "utf-8"),
        (["15 min", "2nd", "label"], "utf-8"),
    ],
)
def test_unusual_names_are_kept(load, names, encoding):
    data = load(text([names, *([a, b, k % 2] for k, (a, b) in enumerate(X))]).encode(encoding))
    assert ([*data.features, data.label], data.X.tolist()) == (names, X.tolist())


@pytest.mark.parametrize("first", [["about 3", 5, "Đạt"], ["vắng", "vắng", "Đạt"]])
def test_words_in_the_first_row_do_not_make_it_a_header(load, first):
    data = load(text([HEADER, first, *ROWS]))
    assert ([*data.features, data.label], data.dropped) == (HEADER, 1)


@pytest.mark.parametrize(
    ("footer", "totals"),
    [
        ([["", *abs(X).sum(axis=0).round(2), "Tổng"]], 1),
        ([["Total (all)", 9, 9, 12], ["Source: me"], ["Signed"], ["An"], ["Bình"]], 1),
        ([[word, 9, 9, 12] for word in ("Sum", "Mean", "Min", "Max", "Std")], 5),
    ],
)
def test_totals_are_not_points(load, footer, totals):
    rows = [[f"name {k}", *abs(x), y] for k, (x, y) in enumerate(zip(X, Y, strict=True))]
    data = load(text([["Tên", *HEADER], *rows, *footer]))
    assert (data.X.tolist(), data.left_out["a total or an average"]) == (abs(X).tolist(), totals)


def test_rows_that_only_resemble_totals_are_kept(load):
    rows = [["Mean", 1, -1], ["Bo", -1, 2], ["Cy", 2, -1], ["Di", -1, 1], ["Max", 1, 1]]
    assert load(text([*row, k % 2] for k, row in enumerate(rows)), [1, 2], 3).dropped == 0


def test_rows_left_out_are_counted_by_reason(load):
    bad = [["NA", 1, "Đạt"], [1, "?", "Đạt"], [1, "###", "Đạt"], [1, 2, ""], [1, 2, "Đạt", 4]]
    data = load(text([HEADER, bad[0], *ROWS, *bad[1:], ["Total", 9, 9]]))
    assert data.X.tolist() == X.tolist()
    assert data.left_out == {
        "more cells than the table has columns": 1,
        "a total or an average": 1,
        "no number in “Giờ học”": 1,
        "no number in “Điểm giữa kỳ”": 2,
        "no label": 1,
    }


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        (["2", "10", "2.0"], [2, 10]),
        (["+1", "−1", "1"], [-1, 1]),
        (["yes", "no", "YES"], ["no", "yes"]),
        (["+", "-", "+"], ["+", "-"]),
        (["None", "Mild", "None"], ["Mild", "None"]),
    ],
)
def test_labels(load, written, classes):
    labels = written + written[:2] * 5
    data = load(text([*x, y] for x, y in zip(X, labels, strict=False)))
    assert (data.classes.tolist(), data.dropped) == (classes, 0)


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1.234", 1.234, 1234), ("1,234", 1234, 1.234)]
)
def test_an_ambiguous_number_is_asked_about_unless_the_file_tells(load, cell, point, comma):
    def table(other):
        return f"a;b;label\n{cell};{other};u\n7;3;v\n"

    with pytest.raises(ValueError, match=f"In “a”, {cell} could be"):
        load(table(2))
    assert load(table(2), decimal=".").X[0, 0] == load(table("2.5")).X[0, 0] == point
    assert load(table(2), decimal=",").X[0, 0] == load(table("2,5")).X[0, 0] == comma


def test_a_point_is_decimal_between_commas_and_in_a_workbook(load):
    rows = [["a", "b", "label"], [1.234, 2, "u"], [7, 3, "v"]]
    assert load(text(rows)).X[0, 0] == load(workbook(Sheet=rows)).X[0, 0] == 1.234


def test_columns_and_sheets_can_be_chosen(load):
    content = workbook(One=[HEADER, *ROWS], Two=[HEADER, *ROWS[:5]])
    data = load(content, ["điểm giữa kỳ", 0], "Kết quả", sheet="Two")
    assert data.X.tolist() == X[:5, ::-1].tolist()
    with pytest.raises(ValueError, match="The sheets are: One, Two"):
        load(content, sheet="Three")


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm(load, zero_based):
    sparse, signs = np.where(X > 0, X, 0), np.resize([1, -1], len(X))
    dump_svmlight_file(sparse, signs, saved := io.BytesIO(), zero_based=zero_based, comment="a b")
    data = load(saved.getvalue(), [1, 2], 0)
    assert np.allclose(data.X, sparse)
    assert data.y.tolist() == signs.tolist()


def swollen_workbook():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(MAX_BYTES + 1))
    return saved.getvalue()


def formatted_far_to_the_right():
    book = openpyxl.Workbook()
    for row in range(1, 2000):
        book.active.cell(row, 2**14).number_format = "0.0"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


REFUSED = {
    "stray quotation mark": lambda: text([*r, '"' * (k in (1, 4))] for k, r in enumerate(ROWS)),
    "single cell": lambda: workbook(Sheet=[[line] for line in text().splitlines()]),
    "26,214,400 cells": formatted_far_to_the_right,
    "no rows of data": lambda: text([HEADER]),
    "at least 3 columns": lambda: "1,a\n2,b\n",
    "2 columns of numbers": lambda: "a,b,c\nd,e,1\nf,g,2\n",
    "never closed": lambda: text() + '1,2,"secret\n',
    "decimal commas": lambda: text().replace(".", ","),
    "not a table": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "old xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
    "damaged": lambda: workbook(Sheet=ROWS)[:500],
    "LIBSVM": lambda: "1 1:2 2:3\n-1 1:secret 2:1\n",
    "larger than 50 MB": lambda: bytes(MAX_BYTES + 1),
    "once unpacked": swollen_workbook,
    "1,000,000 rows": lambda: "1,2,3\n" * (MAX_ROWS + 200),
    "1,000 columns": lambda: text([range(MAX_COLUMNS + 1)] * 3),
    "more than 1,000 col": lambda: "1 1:2 2000000000:3\n-1 1:1 2:1\n",
    "cells, counting empty": lambda: "1 1:2 999:3\n" * 30_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause_and_quote_no_row(load, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        load(REFUSED[cause]())
    assert "secret" not in str(refusal.value)
    assert refusal.value.__context__ is None or refusal.value.__suppress_context__


@pytest.mark.parametrize(
    ("features", "label", "cause"),
    [
        ([0, 9], 2, "no column “9”"),
        ([0, 2], 1, "not numbers"),
        ([0, 1], 1, "different"),
        ([0], 2, "two"),
    ],
)
def test_bad_choices(load, features, label, cause):
    with pytest.raises(ValueError, match=cause):
        load(text(), features, label)


CELLS = [
    "1",
    "2",
    "-0.5",
    "1,5",
    "1.234",
    "1e999",
    "",
    " ",
    "a",
    "b",
    "NA",
    '"',
    "#",
    "1:2",
    "3%",
    "²",
]


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=7), st.sampled_from(",;\t "))
def test_any_text_gives_points_or_a_message_of_our_own(rows, separator):
    try:
        scatter = Plan().scatter(Plan().dataset(read_table(text(rows, separator)), 1e15), 100)
    except ValueError as error:
        assert "raise " in traceback.extract_tb(error.__traceback__)[-1].line
        assert "svmviz" in Path(traceback.extract_tb(error.__traceback__)[-1].filename).parts
    else:
        assert np.isfinite(scatter.X).all()
