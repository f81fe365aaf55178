"""A file uploader that speaks the reader's language."""

import json
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svmviz.text import tr


def uploader(label: str, megabytes: int, **arguments: Any) -> UploadedFile | None:
    """Streamlit's own words are always English, so static/page.css shows these instead."""
    words = {
        "choose": tr("Choose a file"),
        "drop": tr("or drop it here, up to {size} MB", size=megabytes),
    }
    variables = (f"--svm-{k}: {json.dumps(text, ensure_ascii=False)};" for k, text in words.items())
    st.html(f"<style>:root {{ {' '.join(variables)} }}</style>")
    upload: UploadedFile | None = st.file_uploader(label, max_upload_size=megabytes, **arguments)
    return upload
