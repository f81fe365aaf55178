"""The links in the teaching plans."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

ROOT = Path(__file__).parents[2]
_PLANS = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LINKS = [urlsplit(path) for path in re.findall(r"\(http://localhost:8501(/[^)]*)\)", _PLANS)]


def place_of(link):
    query = dict(parse_qsl(link.query))
    return query["lesson"], int(query.get("part", 1))
