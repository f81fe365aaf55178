"""What to draw for an experiment, independent of who draws it."""
