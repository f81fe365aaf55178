"""The kernels page."""
