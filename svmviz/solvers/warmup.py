"""Compile everything before the first click."""


def warm_up() -> None:
    """Trigger every compilation that `fit` or `decision_function` can need."""
