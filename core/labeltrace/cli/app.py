"""`labeltrace app`."""

import os
import runpy
import signal
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import click

from labeltrace.base.locations import APP_DIR
from labeltrace.chains.language.model_files import check_extra, model_folder
from labeltrace.cli.ports import free_port
from labeltrace.sharing.classroom import (
    CLASSROOM_VARIABLE,
    EVERY_INTERFACE,
    MODEL_VARIABLE,
    is_loopback,
    network_addresses,
    with_host,
)

_USUAL_PORTS = range(8501, 8601)


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--classroom", is_flag=True, help="Share it on the local network, with a QR code.")
@click.option(
    "--address",
    "--server.address",
    metavar="HOST",
    help="Listen on this address alone.  [default: localhost; for a classroom, every address]",
)
@click.option(
    "--port",
    "--server.port",
    type=click.IntRange(1, 65535),
    help="[default: the first free from 8501]",
)
@click.option(
    "--server.baseUrlPath",
    "base_path",
    metavar="PATH",
    envvar="STREAMLIT_SERVER_BASE_URL_PATH",
    help="Serve it under this path, as behind a proxy.",
)
@click.option(
    "--model",
    metavar="NAME_OR_FOLDER",
    envvar=MODEL_VARIABLE,
    help="Offer this language model, and download it first if need be. A classroom has no other.",
)
@click.argument("streamlit_options", nargs=-1, type=click.UNPROCESSED)
def app(
    classroom: bool,
    address: str | None,
    port: int | None,
    base_path: str | None,
    model: str | None,
    streamlit_options: tuple[str, ...],
) -> None:
    """Run the app, for this machine alone unless you ask. Other options go to Streamlit."""
    if model:
        check_extra()
        folder = model_folder(model)
        is_folder = Path(model).expanduser().is_dir()
        os.environ[MODEL_VARIABLE] = str(folder.resolve()) if is_folder else model
    address = address or (EVERY_INTERFACE if classroom else "localhost")
    port = free_port(address, [port] if port else list(_USUAL_PORTS))
    base_path = (_base_path_in_settings() if base_path is None else base_path).strip("/")
    url = f"http://localhost:{port}/{base_path}".removesuffix("/")
    own = url if address == EVERY_INTERFACE else with_host(url, address)
    click.echo(f"labeltrace runs at {own}. Ctrl+C stops it.")
    if classroom:
        os.environ[CLASSROOM_VARIABLE] = "1"
        _print_join_address([with_host(url, host) for host in network_addresses(address)], address)
    settings = [f"--server.address={address}", f"--server.port={port}"]
    settings += ["--logger.hideWelcomeMessage=true", f"--server.baseUrlPath={base_path}"]
    # The server shuts down on Ctrl+C, then raises the signal again, which would print "Aborted!".
    signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
    sys.argv = ["streamlit", "run", str(APP_DIR / "app.py"), *settings, *streamlit_options]
    runpy.run_module("streamlit", run_name="__main__")


def _base_path_in_settings() -> str:
    """Read the base path from the settings files. Asking Streamlit now would make it warn later."""
    for folder in (APP_DIR, Path.cwd(), Path.home()):
        with suppress(OSError, ValueError, KeyError):
            settings = tomllib.loads((folder / ".streamlit/config.toml").read_text("utf-8"))
            return str(settings["server"]["baseUrlPath"])
    return ""


def _print_join_address(urls: list[str], address: str) -> None:
    import segno

    if is_loopback(address):
        click.echo("Only this machine can reach it, so students need a proxy.")
        return
    if not urls:
        click.echo("This machine is on no network yet. Join one, then open “App's QR code”.")
        return
    click.echo(f"\nStudents open {urls[0]}, or scan this. “App's QR code” shows it large.\n")
    segno.make(urls[0], micro=False).terminal(compact=True)
    if urls[1:]:
        click.echo(f"If they cannot reach it, try {' or '.join(urls[1:])}.")
    click.echo("Anyone on this network can use the app. There is no password.")
