"""How `labeltrace app` starts, on any operating system."""

import errno
import os
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from labeltrace.cli.main import main
from labeltrace.sharing.classroom import network_addresses
from tests.browser.harness import ROOT, USUAL, start_app
from tests.server.test_routes import wait_until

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


@pytest.mark.parametrize("way", ["flag", "variable", "file"])
def test_the_printed_addresses_have_the_base_path(way, monkeypatch, tmp_path):
    started, flags = [], ["--server.baseUrlPath=/ml/class/"] if way == "flag" else []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: started.extend(sys.argv))
    monkeypatch.setattr("labeltrace.cli.app.free_port", lambda *_: 8501)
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


def test_the_likeliest_address_comes_first_and_loopback_never(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "192.0.2.1",
        "eth1": "192.0.2.2",
        "eth0": "169.254.0.9",
        "wlan0": "198.51.100.7",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)]
        for name, each in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth1") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert network_addresses("0.0.0.0") == ["198.51.100.7", "169.254.0.9", "192.0.2.1"]
    assert network_addresses("192.0.2.1") == ["192.0.2.1"]


@pytest.mark.parametrize(("flags", "address"), [([], "localhost"), (["--classroom"], "0.0.0.0")])
def test_only_the_flag_opens_the_app_to_the_network(monkeypatch, flags, address):
    started = []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: started.extend(sys.argv))
    monkeypatch.setattr("labeltrace.cli.app.free_port", lambda *_: 8501)
    monkeypatch.setattr("labeltrace.cli.app.network_addresses", lambda _: ["192.0.2.5"])
    output = CliRunner().invoke(main, ["app", *flags]).output
    assert f"--server.address={address}" in started
    assert ("Students open http://192.0.2.5:8501" in output) == ("█" in output) == bool(flags)


@pytest.mark.skipif(os.name == "nt", reason="Its stand-in for a browser is a shell script.")
def test_the_app_opens_a_browser_unless_it_is_headless(tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    with start_app([*USUAL, "--server.baseUrlPath=ml"], is_headless=False) as (address, _):
        wait_until(opened.exists)
    assert opened.read_text().strip() == f"{address}/ml/"
