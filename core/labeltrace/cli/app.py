"""`labeltrace app`."""

import click

from labeltrace.base.locations import APP_DIR


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("streamlit_options", nargs=-1, type=click.UNPROCESSED)
def app(streamlit_options: tuple[str, ...]) -> None:
    """Run the app on localhost. Options such as --server.port 8600 go to Streamlit."""
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP_DIR / "app.py"), *streamlit_options], prog_name="streamlit")
