"""The board, and the table of its points."""

import streamlit as st

from svmviz.board.component import board
from svmviz.ui.points_table import points_table
from svmviz.ui.sgd_settings import sgd_settings

board("playground")
sgd_settings()
with st.container(key="points-table"):
    points_table()
