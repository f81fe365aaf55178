"""The live board: its Streamlit components, its socket and its JavaScript."""
