"""Links and files that a release has made. Add to `stored/`, but never change what is there."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from svmviz.experiment.links import from_fields, from_link
from svmviz.experiment.snapshot import from_file

STORED = Path(__file__).with_name("stored")


def assert_holds(actual, stored):
    """Later releases may add fields, but must keep every stored one."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_holds(actual[name], value)
    elif isinstance(stored, list):
        for found, value in zip(actual, stored, strict=True):
            assert_holds(found, value)
    else:
        assert actual == (pytest.approx(stored, rel=1e-12) if isinstance(stored, float) else stored)


@pytest.mark.parametrize("link", sorted(STORED.glob("*.link")), ids=lambda path: path.stem)
def test_a_stored_link_and_its_file_open_whole(link):
    data, address = link.with_suffix(".json").read_bytes(), urlsplit(link.read_text().strip())
    stored = {
        name: value for name, value in json.loads(data).items() if name not in ("format", "version")
    }
    assert_holds(from_file(data).model_dump(mode="json"), stored)
    opened = from_link(address.query, address.fragment).model_dump(mode="json")
    assert_holds(opened | {"page": address.path.strip("/")}, stored)


@pytest.mark.parametrize(
    ("name", "checksum"), json.loads((STORED / "presets.json").read_text()).items()
)
def test_a_released_preset_keeps_its_points(name, checksum):
    rows = from_fields({"data": name}).points.rows()
    total = sum((point + 1) * (x1 + 2 * x2 + 3 * label) for point, x1, x2, label in rows)
    assert total == pytest.approx(checksum, abs=1e-5)
