"""The Streamlit side: sidebar, page state and panels."""
