"""The kernel trick, made visible."""

from svmviz.ui.kernels.page import kernels_page

kernels_page()
