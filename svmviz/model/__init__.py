"""The mathematics as values: kernels, problems, classifiers and their certificates."""
