"""The primal QP, the dual QP and SGD on the same points."""

from svmviz.board.component import board
from svmviz.scene.comparison import COLUMNS, METHOD_NAMES
from svmviz.text import tr

board(
    "solvers",
    methods={method: tr(name) for method, name in METHOD_NAMES.items()},
    columns=[(key, tr(heading)) for key, heading in COLUMNS.items()],
)
