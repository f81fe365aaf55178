"""Every topic of the Tuning page, on experiments that have no answer or an awkward one."""

import pytest
from streamlit.testing.v1 import AppTest

from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.training import solve
from svmviz.ui import jobs, state
from svmviz.ui.tuning.page import TOPICS

LINKS = [
    "data=iris3&task=binary&positive=2&negative=0&holdout=0.3",
    "data=empty",
    "data=worked&holdout=0.3",
    "data=paper&holdout=0.05",
    "data=imbalanced&n=10",
    "n=30&kernel=linear&margin=hard",
    "n=30&margin=hard&holdout=0.3",
    "n=30&kernel=sigmoid&gamma=2&coef0=-1&holdout=0.3",
    "n=30&kernel=sigmoid&gamma=2&coef0=-1&margin=hard",
    "n=30&gamma=1e-12&holdout=0.3",
    "n=30&kernel=poly&degree=10&gamma=1000&C=1e9",
    "data=imbalanced&kernel=linear&balanced=1&holdout=0.3&standardise=1",
]


def script(topic):
    from svmviz.ui.tuning.page import show_topic

    show_topic(topic)


@pytest.fixture
def open_topic(monkeypatch):
    def opened(topic, link):
        outcome = solve(from_fields(link_fields(link)))
        monkeypatch.setattr(jobs, "_QUICK_SECONDS", 100)
        monkeypatch.setattr(jobs, "_ABANDONED_SECONDS", 100)
        monkeypatch.setattr(state, "experiment", lambda: outcome.training.experiment)
        monkeypatch.setattr(state, "outcome", lambda: outcome)
        monkeypatch.setattr(state, "draft", lambda: state.Draft.model_construct(theme="light"))
        return AppTest.from_function(script, args=(topic,), default_timeout=120).run()

    return opened


@pytest.mark.parametrize("link", LINKS)
def test_every_topic_shows_a_chart_or_says_why_not(open_topic, link):
    for topic in TOPICS:
        app = open_topic(topic, link)
        assert not app.exception, topic
        assert app.get("plotly_chart") or app.info or app.button, topic
        assert not [text.value for text in app.markdown if "nan" in text.value], topic


def test_adopting_a_cell_keeps_the_grid(open_topic, monkeypatch):
    app = open_topic("grid", "n=40")
    job, experiment = app.session_state["grid-job"], state.experiment()
    monkeypatch.setattr(state, "experiment", lambda: experiment.patched(C=100, gamma=0.1))
    assert app.run().session_state["grid-job"] is job
    monkeypatch.setattr(state, "experiment", lambda: experiment.patched(holdout=0.2))
    assert app.run().session_state["grid-job"] is not job
