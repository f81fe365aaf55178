"""The board, and the table of its points."""

from svmviz.board.component import board
from svmviz.ui.points_table import points_table

board("playground")
points_table()
