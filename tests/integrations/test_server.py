import asyncio
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import fields
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora.integrations.server import create_app, guard, pool
from anaphora.resolvers import ALGORITHMS
from anaphora.resolvers.neural.resolver import NeuralResolver

VAN = "Sue bought a van. She loves it."


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server[0], timeout=120, trust_env=False) as client:
        yield client


def test_the_endpoints(client):
    assert client.get("health").json()["status"] == "ok"
    assert client.post("resolve", json={"text": VAN}).json() == anaphora.resolve(VAN).to_dict()
    batch = client.post("rewrite", json={"texts": [VAN, ""], "unless_named": True}).json()["results"]
    assert [record["rewritten"] for record in batch] == ["Sue bought a van. Sue loves the van.", ""]
    chunks = client.post("rewrite", json={"text": VAN, "chunk_size": 25}).json()["chunks"]
    assert [chunk["text"] for chunk in chunks] == ["Sue bought a van. ", "Sue loves the van."]
    request = {"text": VAN, "algorithm": "lappin-leass", "options": {"weights": {"subject": 90}}}
    assert client.post("explain", json=request).json()["steps"][0]["rows"][0]["weight"] == 320
    assert set(client.get("openapi.json").json()["paths"]) == {"/resolve", "/rewrite", "/explain", "/health"}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"text": ', "JSON decode error: Expecting value"),
        (b"{}", "either text or texts"),
        (b'{"text": 3}', "body.text"),
        (b'{"text": "\\ud800"}', "surrogate|unicode"),
        (b'{"text": "a", "model": "x"}', "body.model: Extra inputs"),
        (b'{"text": "a", "algorithm": "hobs"}', "choose from neural"),
        (b'{"text": "a", "options": {"windows": 1}}', "no option 'windows'"),
        (b'{"text": "a", "options": {"self": 1}}', "no option 'self'"),
        (b'{"text": "a", "options": {"algorithm": "bfp"}}', "no option 'algorithm'"),
        (b'{"text": "a", "options": {"a": [[[[[[]]]]]]}}', "nested so deeply"),
        (b'{"text": "a", "options": {"model": "."}}', "cannot set model"),
        (
            b'{"text": "a", "algorithm": "hobbs", "options": {"selection": "table.json"}}',
            "true, false or a table",
        ),
    ],
)
def test_a_bad_request_is_told_its_cause(client, body, cause):
    response = client.post("resolve", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422 and re.search(cause, response.json()["detail"])


VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 10**30, 1e308, "", "nan", "inf", "clause", "a+b", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["subject", "eat"]), inner),
    max_leaves=3,
)


@settings(max_examples=150)
@given(data=st.data())
def test_no_option_fails_inside_the_server(server, data):
    algorithm = data.draw(st.sampled_from(list(ALGORITHMS)))
    name = data.draw(st.sampled_from([field.name for field in fields(anaphora.load(algorithm))]))
    body = json.dumps({"text": VAN, "algorithm": algorithm, "options": {name: data.draw(VALUES)}})
    with closing(HTTPConnection(urlsplit(server[0]).netloc, timeout=120)) as connection:
        connection.request("POST", "/explain", body, {"Content-Type": "application/json"})
        assert connection.getresponse().status in (200, 422)


def test_a_body_that_stops_coming_is_refused(monkeypatch):
    async def stalling():
        yield b"{"
        await asyncio.Event().wait()

    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(create_app(workers=1))) as client:
            return await client.post("http://127.0.0.1/resolve", content=stalling())

    monkeypatch.setattr(guard, "UPLOAD_SECONDS", 0)
    assert asyncio.run(post()).status_code == 408


def test_another_host_name_is_refused(client):
    assert client.get("health", headers={"Host": "other.example"}).status_code == 400


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 999999999\r\n\r\n{",
        b"Transfer-Encoding: chunked\r\n\r\n1e8481\r\n" + b" " * 2_000_001 + b"\r\n",
    ],
    ids=["declared", "chunked"],
)
def test_an_oversized_body_is_refused_before_its_end(server, rest):
    with socket.create_connection(("127.0.0.1", urlsplit(server[0]).port), 60) as connection:
        connection.sendall(
            b"POST /resolve HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" + rest
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_each_of_many_clients_gets_its_own_answer_and_no_text_is_logged(client, server):
    texts = [f"Quenby bought {i} vans. She loves them." for i in range(96)]
    with ThreadPoolExecutor(32) as senders:
        answers = list(senders.map(lambda text: client.post("resolve", json={"text": text}).json(), texts))
    assert answers == [anaphora.resolve(text).to_dict() for text in texts]
    assert "Quenby" not in server[1].read_text()


def test_a_full_queue_refuses_at_once_and_a_failure_logs_no_text(monkeypatch, caplog):
    started, released = Event(), Event()

    def stall(self, document, *_):
        started.set()
        released.wait(60)
        raise KeyError(document.text)

    monkeypatch.setattr(pool, "QUEUE", 0)
    app = create_app(workers=1)
    monkeypatch.setattr(NeuralResolver, "_resolve", stall)
    with TestClient(app) as client, ThreadPoolExecutor(1) as sender:
        first = sender.submit(client.post, "/resolve", json={"text": "a secret"})
        started.wait(60)
        assert client.post("/resolve", json={"text": VAN}).status_code == 503
        assert client.get("/health").status_code == 200
        released.set()
        assert first.result().status_code == 500
    assert "KeyError" in caplog.text and "secret" not in caplog.text


def test_a_request_tells_what_it_knows_as_data_and_never_as_a_file(client, tmp_path):
    request = {"text": "I met Sue.", "author": "Tom Lee", "known": [{"id": "s", "name": "Sue"}]}
    entities = client.post("/resolve", json=request).json()["entities"]
    assert [(entity["name"], entity.get("known")) for entity in entities] == [("Tom Lee", None), ("Sue", "s")]
    assert "known" not in client.post("/resolve", json={"text": VAN}).json()["entities"][0]
    file = tmp_path / "known.csv"
    file.write_text("name\nSue\n")
    for bad in ({"known": str(file)}, {"options": {"known": str(file)}}, {"known": [{"id": "s"}]}):
        assert client.post("/resolve", json={"text": VAN, **bad}).status_code == 422
