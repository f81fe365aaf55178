"""Python that reproduces the screen without svmviz."""
