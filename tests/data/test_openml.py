"""OpenML, against a patched transport. No socket is opened."""

import gzip
import hashlib
import io
import json
import threading
import urllib.request
from email.message import Message
from unittest.mock import Mock
from urllib.error import HTTPError, URLError
from urllib.response import addinfourl

import pytest
from scipy import sparse

from labeltrace import InputError, load_dataset
from labeltrace.data.formats import openml

HEADER = (
    "@relation x\n@attribute a numeric\n@attribute b numeric\n@attribute rock "
    "{FALSE,TRUE}\n@attribute happy {FALSE,TRUE}\n@data\n"
)
ROWS = {
    "ARFF": "1.5,0,TRUE,FALSE\n0,2.5,FALSE,TRUE\n",
    "Sparse_ARFF": "{0 1.5,2 TRUE}\n{1 2.5,3 TRUE}\n",
}


@pytest.fixture
def serve():
    def install(answer):
        class Transport(urllib.request.BaseHandler):
            def default_open(self, request):
                headers, body = Message(), answer(request.full_url)
                if request.has_header("Accept-encoding"):
                    headers["Content-Encoding"], body = "gzip", gzip.compress(body)
                return addinfourl(io.BytesIO(body), headers, request.full_url, 200)

        opener = urllib.request.OpenerDirector()
        opener.add_handler(Transport())
        urllib.request.install_opener(opener)

    yield install
    urllib.request.install_opener(None)


def stand_in(form, rows=2):
    content = (HEADER + ROWS[form]).encode()
    description = {
        "id": "40589",
        "name": "emotions",
        "version": "1",
        "format": form,
        "status": "active",
        "file_id": "1",
        "description": "",
    }
    description |= {
        "url": "https://openml.invalid/file",
        "md5_checksum": hashlib.md5(content).hexdigest(),
    }
    flags = {"is_ignore": "false", "is_row_identifier": "false", "number_of_missing_values": "0"}
    features = [
        {
            "index": str(at),
            "name": name,
            "data_type": "numeric" if at < 2 else "nominal",
            "is_target": str(at >= 2).lower(),
            **flags,
        }
        for at, name in enumerate(["a", "b", "rock", "happy"])
    ]
    sizes = [
        {"name": "NumberOfInstances", "value": str(rows)},
        {"name": "NumberOfFeatures", "value": "4"},
    ]
    replies = {
        "/data/40589": {"data_set_description": description},
        "/features/40589": {"data_features": {"feature": features}},
        "/qualities/40589": {"data_qualities": {"quality": sizes}},
    }

    def answer(url):
        if url.endswith("/file"):
            return content
        for ending, reply in replies.items():
            if url.endswith(ending):
                return json.dumps(reply).encode()
        raise HTTPError(url, 412, "unknown", Message(), None)

    return answer


@pytest.mark.parametrize("form", ROWS)
def test_a_set_is_fetched_by_name_with_its_labels_and_nothing_is_cached(
    serve, form, tmp_path, monkeypatch
):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "cache"))
    serve(stand_in(form))
    data = load_dataset("openml:emotions")
    assert sparse.csr_array(data.X).toarray().tolist() == [[1.5, 0], [0, 2.5]]
    assert (data.label_names, data.Y.tolist()) == (("rock", "happy"), [[1, 0], [0, 1]])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("form", ROWS)
def test_qualities_are_optional_and_a_damaged_download_is_refused(serve, form):
    answer = stand_in(form)
    serve(lambda url: answer(url.replace("qualities", "none")))
    assert load_dataset("openml:40589").Y.tolist() == [[1, 0], [0, 1]]
    serve(lambda url: answer(url)[:-5] if url.endswith("/file") else answer(url))
    with pytest.raises(InputError, match="did not arrive whole"):
        load_dataset("openml:40589")


def test_a_sparse_set_has_no_dense_limit(serve):
    serve(stand_in("Sparse_ARFF", rows=10**8))
    assert sparse.issparse(load_dataset("openml:40589").X)


def refuse(url):
    raise URLError("no route")


@pytest.mark.parametrize(
    ("answer", "wanted", "message"),
    [
        (refuse, "40589", "offline"),
        (stand_in("ARFF"), "7", "no data set 7"),
        (stand_in("ARFF", rows=10**8), "40589", "limit of"),
        (lambda url: b"<html>Log in</html>", "40589", "could not be read"),
        (refuse, "../1", "is a number"),
    ],
)
def test_a_failure_is_named(serve, answer, wanted, message):
    serve(answer)
    with pytest.raises(InputError, match=message):
        openml.fetch_table(wanted)


def test_a_slow_server_is_waited_for_and_is_never_called_offline(serve, monkeypatch):
    released, answer = threading.Event(), stand_in("ARFF")
    assert openml._FIRST_REPLY_S >= 30
    monkeypatch.setattr(openml, "_FIRST_REPLY_S", 0.1)
    serve(lambda url: released.wait() and answer(url))
    with pytest.raises(InputError, match="taking too long"):
        openml.fetch_table(40589)
    released.set()
    for error in (TimeoutError("timed out"), URLError(TimeoutError("timed out"))):
        serve(Mock(side_effect=error))
        with pytest.raises(InputError, match="taking too long"):
            openml.fetch_table(40589)
