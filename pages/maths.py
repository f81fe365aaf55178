"""The mathematics of the SVM, with the board's own numbers in it."""

from svmviz.ui.maths.page import maths_page

maths_page()
