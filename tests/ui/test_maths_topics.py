"""Every topic, on experiments that have no answer or an awkward one."""

import re

import pytest
from streamlit.testing.v1 import AppTest

LINKS = [
    "data=iris3&task=binary&positive=2&negative=0",
    "data=iris3&task=binary&positive=1",
    "data=empty",
    "data=worked",
    "data=paper&kernel=linear&margin=hard",
    "data=paper&kernel=linear&C=0.001",
    "data=xor&n=4&noise=0&kernel=linear",
    "data=xor&n=4&noise=0&kernel=poly&degree=2&margin=hard",
    "n=30&kernel=linear&margin=hard",
    "n=30&kernel=sigmoid&gamma=2&coef0=-1",
    "n=30&kernel=sigmoid&gamma=2&coef0=-1&margin=hard",
    "n=30&kernel=rbf&gamma=1e-12",
    "n=30&kernel=poly&degree=10&gamma=1000&C=1e9",
    "data=iris&kernel=linear&standardise=1",
    "n=400&gamma=50",
]


def script(link):
    from svmviz.experiment.links import from_fields, link_fields
    from svmviz.experiment.training import solve
    from svmviz.ui.maths import bias, duality, kkt, losses, qp
    from svmviz.ui.maths.subject import Subject

    subject = Subject(solve(from_fields(link_fields(link))), 2, "light")
    for topic in (qp, duality, kkt, bias, losses):
        topic.show(subject)


@pytest.mark.parametrize("form", ["primal", "dual"])
@pytest.mark.parametrize("link", LINKS)
def test_every_topic_shows_numbers_or_says_why_not(link, form):
    app = AppTest.from_function(script, args=(link,), default_timeout=120)
    app.session_state["qp-form"] = form
    app.run()
    assert not app.exception
    assert len(app.latex) > 8 or len(app.info) >= 4
    assert not [formula.value for formula in app.latex if re.search("–|infty", formula.value)]
