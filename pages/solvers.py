"""The primal QP, the dual QP and SGD on the same points."""

import streamlit as st

from svmviz.board.component import board
from svmviz.scene.comparison import COLUMNS
from svmviz.text import tr
from svmviz.ui.cost_panel import cost_panel
from svmviz.ui.sgd_settings import sgd_settings

board("solvers", columns=[(key, tr(heading)) for key, heading in COLUMNS.items()])
sgd_settings()
with st.container(key="cost"):
    cost_panel()
