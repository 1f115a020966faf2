"""A real server in classroom mode, on loopback alone."""

import asyncio
import http.client
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from labeltrace.cli.main import main
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario
from labeltrace.sharing.classroom import network_addresses
from tests.browser.harness import CLASSROOM, start_app
from tests.browser.socket_tab import SocketTab


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    log = tmp_path_factory.mktemp("hall") / "log"
    log.touch()
    command = [sys.executable, "-m", "tests.server.watched_server", str(log), *CLASSROOM[3:]]
    with start_app([*command, "--server.enableXsrfProtection=false"]) as (address, server):
        yield SimpleNamespace(address=address, server=psutil.Process(server.pid), log=log)
    assert "outside" not in log.read_text()


def run(work):
    """In another thread, since the browser tests keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def visit(hall, page, then=None):
    async def go():
        tab = SocketTab(hall.address)
        await tab.open(page)
        result = then and await then(tab)
        await tab.close()
        assert tab.faults == []
        return result or tab

    return run(go())


@pytest.mark.slow
def test_a_hundred_who_open_one_sample_cause_one_fit(hall):
    query = link_query(TreeScenario(sample=SampleRow(name="yeast", row=3, noise_percent=5)))

    async def student(number):
        tab = SocketTab(hall.address)
        await tab.open(query=query if number % 2 else "")
        if not number % 2:
            await tab.use("Tree", "Yeast")
            await tab.use("Label noise", 5)
        await tab.close()
        return len(tab.scene["labels"]), tab.faults

    async def everyone():
        return await asyncio.gather(*map(student, range(100)))

    before = hall.log.read_text().count("fit")
    assert run(everyone()) == [(14, [])] * 100
    assert hall.log.read_text().count("fit") == before + 1


def test_the_page_join_shows_the_address_and_its_code(hall):
    url = hall.address.replace("localhost", "127.0.0.1")
    shown = visit(hall, "join").socket.texts()
    assert f">{url}<" in shown
    assert segno.make(url, micro=False).svg_data_uri(light="white") in shown


@pytest.mark.parametrize("chunked", [False, True])
def test_openml_is_off_and_the_server_itself_refuses_a_large_upload(hall, chunked):
    async def upload(tab):
        statuses = []
        for size in (4_000_000, 6_000_000):
            head = b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
            link = http.client.HTTPConnection(urlsplit(hall.address).netloc, timeout=30)
            kind = {"Content-Type": "multipart/form-data; boundary=b"}
            body = head + b"0" * size + b"\r\n--b--\r\n"
            body = [body] if chunked else body
            link.request("PUT", f"/_stcore/upload_file/{tab.socket.session_id}/{size}", body, kind)
            statuses.append(link.getresponse().status)
            link.close()
        assert tab.socket.find("Download from openml") is None
        assert tab.socket.find("A table").element.max_upload_size_mb == 5
        return statuses

    assert visit(hall, "your_data", upload) == [204, 413]


def test_a_request_from_another_origin_is_refused_without_asking_outside(hall):
    stream = hall.address.replace("http", "ws") + "/_stcore/stream"
    with pytest.raises(InvalidStatus):
        connect(stream, origin="http://127.0.0.2", proxy=None)
    assert "outside" not in hall.log.read_text()


@pytest.mark.parametrize("work", ["experiment", "search"])
def test_work_stops_when_its_user_leaves(hall, work):
    async def start_and_leave():
        tab = SocketTab(hall.address)
        if work == "search":
            chain = {"n_labels": 100, "uncertainty": 1, "seed": 0}
            methods = ["epsilon:0", *(f"astar:{depth}" for depth in range(1, 6))]
            scenario = TreeScenario(random_chain=chain, methods=methods)
            opening = asyncio.create_task(tab.open(query=link_query(scenario)))
            await asyncio.sleep(1.5)
            opening.cancel()
        else:
            await tab.open("experiments")
            await tab.use("Data", "Yeast")
            await tab.use("Protocol", "paper")
            await tab.use("Run the experiment")
        await tab.close()
        for _ in range(300):
            if f"stopped {work}" in hall.log.read_text():
                return True
            await asyncio.sleep(0.1)
        return False

    assert run(start_and_leave())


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
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: started.extend(arguments))
    monkeypatch.setattr("labeltrace.cli.app.free_port", lambda *_: 8501)
    monkeypatch.setattr("labeltrace.cli.app.network_addresses", lambda _: ["192.0.2.5"])
    output = CliRunner().invoke(main, ["app", *flags]).output
    assert f"--server.address={address}" in started
    assert ("Students open http://192.0.2.5:8501" in output) == ("█" in output) == bool(flags)


def test_a_port_in_use_gets_one_message(hall):
    result = CliRunner().invoke(main, ["app", "--port", hall.address.rpartition(":")[2]])
    assert (result.exit_code, "already in use" in result.stderr) == (2, True)
