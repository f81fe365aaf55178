"""The yardstick: a button, a rerun, scikit-learn and a Plotly contour chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.svm import SVC

GRID = 128

st.session_state.setdefault("size", int(st.query_params["n"]))
st.session_state.size += st.button("Add")
points, labels = make_moons(st.session_state.size, noise=0.2, random_state=0)
model = SVC(C=1, gamma=1).fit(points, labels)
up, across = np.mgrid[-2 : 2 : GRID * 1j, -2 : 3 : GRID * 1j]
scores = model.decision_function(np.column_stack([across.ravel(), up.ravel()]))

figure = go.Figure(layout_title_text=str(len(points)))
figure.add_contour(x=across[0], y=up[:, 0], z=scores.reshape(GRID, GRID))
figure.add_scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker_color=labels)
st.plotly_chart(figure, key="chart")
