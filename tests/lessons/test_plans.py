"""Every link in the teaching plans leads somewhere."""

from importlib import import_module
from urllib.parse import parse_qsl

import pytest

from svmviz.experiment.links import from_link, link_fields
from svmviz.experiment.training import solve
from svmviz.lessons.loader import REFERENCE, load_course
from svmviz.ui.lessons.reference import reference
from tests.lessons.plans import LINKS, ROOT, place_of


def test_the_plans_have_links():
    assert len(LINKS) > 15


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link.geturl())
def test_the_link_names_a_step_or_a_scene_that_solves(link):
    page, query = link.path.strip("/") or "playground", dict(parse_qsl(link.query))
    assert (ROOT / "pages" / f"{page}.py").is_file()
    assert query.get("show") in (None, "present", "board")
    if "topic" in query:
        assert query["topic"] in import_module(f"svmviz.ui.{page}.page").TOPICS
    if page == "lessons":
        lesson, part = place_of(link)
        parts = reference() if lesson == REFERENCE else load_course().lessons[lesson].step
        assert 1 <= part <= len(parts)
        assert not link_fields(link.query)
    else:
        assert solve(from_link(link.query).experiment).solution.status == "optimal"
