"""The Streamlit frame, and one file for each page. What a page shows is in `labeltrace.screens`."""
