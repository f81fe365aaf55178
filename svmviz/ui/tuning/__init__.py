"""The topics of the Tuning page."""
