"""The Streamlit app: views, and the widgets that they are made of."""
