"""Choosing C and γ, and judging the result."""

from svmviz.ui.tuning.page import tuning_page

tuning_page()
