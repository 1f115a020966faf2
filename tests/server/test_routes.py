"""Real servers, on loopback alone."""

import json
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import psutil
import pytest
import segno
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from labeltrace.cli.main import main
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario
from labeltrace.screens.pages import CLASSROOM_PAGES
from tests.browser.harness import CLASSROOM, start_app
from tests.server.http_tab import HttpTab


def watched(tmp_path_factory, *arguments, path=""):
    log = tmp_path_factory.mktemp("server") / "log"
    log.touch()
    command = [sys.executable, "-m", "tests.server.watched_server", str(log), *arguments]
    with start_app(command) as (address, server):
        process = psutil.Process(server.pid)
        yield SimpleNamespace(address=address + path, process=process)
        children = [each for each in process.children(recursive=True) if is_worker(each)]
    assert log.read_text() == ""
    wait_until(lambda: not any(map(is_running, children)))  # though the server was killed


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    options = ["--server.baseUrlPath=ml/class"]
    yield from watched(tmp_path_factory, *CLASSROOM[3:], *options, path="/ml/class")


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    yield from watched(tmp_path_factory, "app", "--server.allowedHosts=localhost")


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def is_worker(process):
    """The compilers of kernels are not, and end in their own time."""
    return is_running(process) and "precompile" not in " ".join(process.cmdline())


def busy_worker(server):
    """Returns a worker that has used two more seconds of processor time since this was called."""
    first = {}

    def find():
        for process in server.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                used = sum(process.cpu_times()[:2])
                if is_worker(process) and used - first.setdefault(process.pid, used) > 2:
                    return process
        return None

    return wait_until(find)


def hard_query(seed):
    chain = {"n_labels": 100, "uncertainty": 1, "seed": seed}
    methods = ["epsilon:0", *(f"astar:{depth}" for depth in range(1, 6))]
    return link_query(TreeScenario(random_chain=chain, methods=methods))


def test_a_student_gets_a_light_page_whose_files_are_compressed_and_cached(hall):
    tab = HttpTab(hall.address)
    status, page = tab.fetch("GET", "/lessons")
    assert (status, b"streamlit" in page.lower().replace(b"streamlit's", b"")) == (200, False)
    links = set(re.findall(r'(?:href|src)="(labeltrace/[^"]+)"', page.decode()))
    sent = len(page)
    for link in links:
        assert tab.fetch("GET", f"/{link}")[0] == 200
        assert tab.response.getheader("Content-Encoding") == "gzip"
        assert "immutable" in tab.response.getheader("Cache-Control")
        sent += int(tab.response.getheader("Content-Length"))
    sent += int(tab.go().response.getheader("Content-Length"))
    assert (len(links) > 40, sent < 300_000) == (True, True)
    assert tab.fetch("GET", "/labeltrace/files/0/../server/app.py")[0] in (400, 404)


@pytest.mark.parametrize(
    ("path", "wanted"), [("", "/"), ("/lessons/?lesson=2", "/lessons?lesson=2")]
)
def test_an_address_that_is_nearly_right_leads_to_its_page(hall, path, wanted):
    tab = HttpTab(hall.address)
    tab.fetch("GET", path)
    assert urljoin(hall.address, tab.response.getheader("Location")) == hall.address + wanted


def test_every_page_is_a_screen_and_join_shows_the_address(hall):
    tab = HttpTab(hall.address)
    for page in CLASSROOM_PAGES:
        assert tab.go(page).address[0] == page
    url = hall.address.replace("localhost", "127.0.0.1")
    address, code = tab.reply["view"]["main"]
    assert (address["text"], tab.faults) == (url, [])
    assert segno.make(url, micro=False).svg_inline(light="white").partition(">")[2] in code["svg"]


def test_a_class_that_opens_one_sample_at_once_is_all_answered_alike(hall):
    query = link_query(TreeScenario(sample=SampleRow(name="yeast", row=3, noise_percent=5)))
    with ThreadPoolExecutor(20) as threads:
        tabs = list(threads.map(lambda _: HttpTab(hall.address).go("", query), range(20)))
    assert [(len(tab.scene["labels"]), tab.faults) for tab in tabs] == [(14, [])] * 20
    assert len({tab.reply["scene"] for tab in tabs}) == 1


@pytest.mark.parametrize("chunked", [False, True])
def test_the_server_itself_refuses_a_large_upload(hall, chunked):
    def upload(size):
        return HttpTab(hall.address).post("uploads", [b"0" * size] if chunked else b"0" * size)

    assert upload(5_000_000)[0] == 200
    assert upload(5_000_001) == (413, b"That is larger than the limit of 5 MB.")


def test_streamlits_own_uploader_is_shut(alone):
    assert HttpTab(alone.address).fetch("PUT", "/_stcore/upload_file/a/b", b"0")[0] == 405


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Origin", "http://localhost:1", 204),
        ("Origin", "http://127.0.0.2", 403),
        ("Origin", "null", 403),
        ("Origin", "http://[", 403),
        ("Host", "127.0.0.2", 403),
        ("Labeltrace-Tab", "", 400),
    ],
)
def test_other_origins_and_hosts_are_refused(alone, header, value, status):
    tab = HttpTab(alone.address)
    tab.headers[header] = value
    assert tab.post("tab", b"open")[0] == status


def test_a_websocket_from_another_origin_is_refused_without_asking_outside(alone):
    stream = alone.address.replace("http", "ws") + "/_stcore/stream"
    with connect(stream, origin=alone.address, proxy=None) as own:
        assert own.response.status_code == 101
    with pytest.raises(InvalidStatus), connect(stream, origin="http://127.0.0.2", proxy=None):
        pass


def test_only_the_user_of_this_machine_can_build_a_site(hall, alone):
    for server, can_build in [(hall, False), (alone, True)]:
        tab = HttpTab(server.address).go()
        tab.ui["dialog"] = "share"
        tab.do("look").use("Share", "For my class")
        assert bool(tab.find("Build the site")) is can_build


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"storage": 1}', b"[" * 100_000])
def test_a_request_that_is_none_gets_a_message(hall, body):
    status, reply = HttpTab(hall.address).post("actions", body)
    assert (status, "Reload" in json.loads(reply)["failure"]) == (200, True)


def test_a_lost_copy_of_the_storage_is_sent_again(hall):
    tab = HttpTab(hall.address).go()
    first = tab.reply["scene"]
    tab.do("edge", {"prefix": "", "value": 1, "text": "0.9"}).post("tab", b"forget")
    assert (tab.do("undo").reply["scene"], tab.faults) == (first, [])


def test_a_search_stops_when_its_user_leaves_and_holds_nobody_up(hall):
    tab = HttpTab(hall.address).go()
    message = tab.message({"name": "arrive", "value": {"page": "", "query": hard_query(0)}})
    path = urlsplit(hall.address).path + "/labeltrace/actions"
    tab.connection.request("POST", path, json.dumps(message), tab.headers)
    worker = busy_worker(hall)
    assert HttpTab(hall.address).go("grade_intervals").faults == []
    assert is_running(worker)
    tab.connection.close()
    wait_until(lambda: not is_running(worker))


def test_a_dead_worker_costs_one_request_a_clear_error(hall):
    tab = HttpTab(hall.address).go()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(tab.go, "", hard_query(1))
        busy_worker(hall).kill()
    assert ["has ended" in fault for fault in tab.faults] == [True]
    assert tab.go("grade_intervals").reply["screen"] == "intervals"


def test_an_experiment_stops_when_its_tab_is_closed(hall):
    tab = HttpTab(hall.address).go("experiments")
    tab.use("Data", "Yeast").use("Protocol", "slow").use("Run the experiment")
    worker = busy_worker(hall)
    assert tab.do("poll").find("Cancel")
    tab.post("tab", b"closing")
    wait_until(lambda: not is_running(worker))


@pytest.mark.skipif(sys.platform != "linux", reason="It finds workers under the fork server.")
def test_no_worker_that_had_a_users_data_outlives_forgetting_it(alone):
    def workers():
        family = alone.process.children(recursive=True)
        return [each for each in family if is_worker(each) and each.ppid() != alone.process.pid]

    rows = "".join(f"{row * 7 % 11}.5,{row % 2},{row // 2 % 2}\n" for row in range(12))
    tab = (
        HttpTab(alone.address).go("your_data").use("A table", {"a.csv": f"x,a,b\n{rows}".encode()})
    )
    before = workers()
    tab.use("Forget my data")
    wait_until(lambda: not any(map(is_running, before)))
    assert (len(before) > 0, tab.go().faults) == (True, [])


def test_a_port_in_use_gets_one_message(alone):
    result = CliRunner().invoke(main, ["app", "--port", alone.address.rpartition(":")[2]])
    assert (result.exit_code, "already in use" in result.stderr) == (2, True)
