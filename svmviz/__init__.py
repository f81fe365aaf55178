"""Support vector machines that you can watch. Importing this package does not import Streamlit."""
