"""The board, and the table of its points."""

from svmviz.board.component import board
from svmviz.ui.points_table import points_table
from svmviz.ui.sgd_settings import sgd_settings

board("playground")
sgd_settings()
points_table()
