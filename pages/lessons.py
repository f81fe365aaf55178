"""A short course, in which the board does the explaining."""

from svmviz.ui.lessons.page import lessons_page

lessons_page()
