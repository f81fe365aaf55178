"""The course: its outline in the sidebar, and one step on a board of its own."""

import streamlit as st

from svmviz.board.component import board
from svmviz.lessons.loader import REFERENCE, load_course
from svmviz.text import tr
from svmviz.ui.lessons.reference import reference


def lessons_page() -> None:
    course, sheets = load_course(), reference()
    outline = [
        {
            "name": name,
            "title": lesson.title(),
            "quiz": lesson.quiz,
            "parts": [step.title() for step in lesson.step],
        }
        for name, lesson in course.lessons.items()
    ]
    titles = [sheet["title"] for sheet in sheets]
    outline.append({"name": REFERENCE, "title": tr("Reference"), "parts": titles, "sheets": sheets})
    with st.sidebar:
        board("outline", outline=outline)
    with st.container():
        if course.faults:
            st.warning(tr("Some lesson files were left out. Mend them, then reload this page."))
            st.text("\n".join(course.faults))
    board("lessons", outline=outline)
