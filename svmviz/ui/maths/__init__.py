"""The maths page: one module for each topic."""
