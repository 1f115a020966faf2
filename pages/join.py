"""Until `app.py` has run once, Streamlit looks for a page's address in this folder alone.
This hands a link that arrives first after a server start over to the app."""

import runpy
from pathlib import Path

runpy.run_path(str(Path(__file__).parents[1] / "app.py"))
