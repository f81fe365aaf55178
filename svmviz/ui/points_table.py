"""The sortable table of all points."""

import pandas as pd
import streamlit as st

from svmviz.scene.table import point_columns
from svmviz.text import tr
from svmviz.ui import state


def points_table() -> None:
    columns = point_columns(state.outcome())
    st.subheader(tr("All points"), anchor=False)
    st.dataframe(
        pd.DataFrame({key: values for key, (_, values) in columns.items()}),
        column_config={key: st.column_config.Column(name) for key, (name, _) in columns.items()},
        hide_index=True,
        key="points-table",
    )
