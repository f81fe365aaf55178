"""Plotly figures and exports."""
