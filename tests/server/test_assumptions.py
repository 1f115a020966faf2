"""What the app assumes of Streamlit, Starlette and the operating system."""

import asyncio
import errno
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from streamlit.testing.v1 import AppTest

from labeltrace.cli.main import main
from labeltrace.cli.streamlit_parts import TESTED_VERSIONS, check_streamlit_parts
from labeltrace.data import limits
from pages.server import upload_guard
from pages.server.memory import Ledger
from tests.browser.harness import ROOT

REQUIREMENTS = [
    line.partition("#")[0].strip() for line in (ROOT / "requirements.txt").read_text().splitlines()
]


@pytest.mark.parametrize(
    ("platform", "machine", "wanted"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(platform, machine, wanted):
    numba = Requirement(next(line for line in REQUIREMENTS if line.startswith("numba")))
    assert numba.marker.evaluate({"sys_platform": platform, "platform_machine": machine}) is wanted


@pytest.mark.parametrize(
    "part", ["streamlit.net_util.get_external_ip", "starlette.formparsers.MultiPartParser"]
)
def test_a_version_without_a_private_part_gets_a_message_with_the_remedy(part, monkeypatch):
    check_streamlit_parts()
    check_streamlit_parts.cache_clear()
    monkeypatch.delattr(part)
    command, page = (
        CliRunner().invoke(main, ["app"]),
        AppTest.from_file(ROOT / "app.py").run(timeout=60),
    )
    assert (command.exit_code, len(page.exception)) == (2, 0)
    for version in TESTED_VERSIONS:
        assert version in REQUIREMENTS
        assert version in command.stderr
        assert version in page.text[0].value


@pytest.mark.parametrize("way", ["flag", "variable", "file"])
def test_the_printed_addresses_have_the_base_path(way, monkeypatch, tmp_path):
    started, flags = [], ["--server.baseUrlPath=/ml/class/"] if way == "flag" else []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: started.extend(arguments))
    monkeypatch.setattr("labeltrace.cli.app.free_port", lambda *_: 8501)
    monkeypatch.setattr("labeltrace.cli.app._get_ready", lambda: None)
    monkeypatch.setattr("labeltrace.cli.app.network_addresses", lambda _: ["192.0.2.5"])
    if way == "variable":
        os.environ["STREAMLIT_SERVER_BASE_URL_PATH"] = "ml/class"
    if way == "file":
        (tmp_path / ".streamlit").mkdir()
        (tmp_path / ".streamlit/config.toml").write_text('[server]\nbaseUrlPath = "ml/class"')
        monkeypatch.chdir(tmp_path)
    output = CliRunner().invoke(main, ["app", "--classroom", *flags]).output
    assert "runs at http://localhost:8501/ml/class." in output
    assert "Students open http://192.0.2.5:8501/ml/class," in output
    assert "--server.baseUrlPath=ml/class" in started


@pytest.mark.parametrize(
    ("number", "name", "words"),
    [
        (48, "EADDRINUSE", "already in use"),
        (10048, "WSAEADDRINUSE", "already in use"),
        (10049, "WSAEADDRNOTAVAIL", "no such address"),
        (10013, "WSAEACCES", "may not open that port"),
    ],
)
def test_a_port_error_is_worded_by_its_name_on_any_system(number, name, words, monkeypatch):
    def refuse(*_, **__):
        raise OSError(number, "Unknown error")

    monkeypatch.setitem(errno.errorcode, number, name)
    monkeypatch.setattr(socket, "create_server", refuse)
    result = CliRunner().invoke(main, ["app", "--port", "8501"])
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_an_unknown_host_is_named(monkeypatch):
    def refuse(*_):
        raise socket.gaierror(8, "nodename nor servname provided")  # as on macOS

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    result = CliRunner().invoke(main, ["app", "--address", "lecturn"])
    assert '"lecturn": there is no such address' in result.stderr


@pytest.mark.parametrize(("file_mb", "memory_mb", "status"), [(1, 9, 413), (9, 1, 507)])
def test_an_upload_of_unstated_length_is_stopped_as_it_arrives(
    file_mb, memory_mb, status, monkeypatch
):
    sent, ledger = [], Ledger(memory_mb)

    async def chunks():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
        for _ in range(50):
            sent.append(100_000)
            yield b"0" * 100_000

    monkeypatch.setattr(limits, "FILE_MB", file_mb)
    monkeypatch.setattr(upload_guard, "LEDGER", ledger)
    parser = MultiPartParser(Headers({"content-type": "multipart/form-data; boundary=b"}), chunks())
    # In another thread, since the browser tests keep an event loop running in this one.
    with pytest.raises(HTTPException) as refusal, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, upload_guard._parse_if_there_is_room(parser)).result()
    assert refusal.value.status_code == status
    assert sum(sent) <= 1_200_000
    assert ledger.has_room(memory_mb * 1_000_000)
