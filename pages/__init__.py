"""The Streamlit app: a host for the screens, and the pages that need a server."""
