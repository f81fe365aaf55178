"""Bringing the user's own table to the board."""

from svmviz.ui.importing.dialog import import_button
from svmviz.ui.importing.launched import claim_launched_file

__all__ = ["claim_launched_file", "import_button"]
