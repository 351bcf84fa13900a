"""`/docs`: its calls are made as they stand, and its schemas are held against real answers."""

import html
import json
import re
import shlex

import httpx
import pytest
from pydantic import TypeAdapter

from anaphora.integrations.server import schemas
from anaphora.resolvers import ALGORITHMS

ANSWERS = {
    "resolve": TypeAdapter(schemas.Result | schemas.Results),
    "rewrite": TypeAdapter(schemas.Rewritten | schemas.RewrittenResults),
    "explain": TypeAdapter(schemas.Explanation | schemas.Explanations),
    "health": TypeAdapter(schemas.Health),
}


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server[0], timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def page(client):
    return client.get("docs").text


def blocks(page, section, kind):
    text = re.search(rf'<section id="{section}">.*?</section>', page, re.S)[0]
    return [
        html.unescape(block) for block in re.findall(rf'<pre class="{kind}"[^>]*>(.*?)</pre>', text, re.S)
    ]


def called(client, command):
    _, url, *options = shlex.split(command.replace("\\\n", ""))
    assert url.startswith(str(client.base_url))
    if not options:
        return client.get(url)
    options = dict(zip(options[::2], options[1::2], strict=True))
    return client.post(url, content=options["-d"], headers=[options["-H"].split(": ")])


@pytest.mark.parametrize("endpoint", ANSWERS)
def test_each_call_works_and_the_first_gets_the_answer_shown(client, page, endpoint):
    responses = [called(client, command) for command in blocks(page, endpoint, "call")]
    assert [responses[0].json()] == list(map(json.loads, blocks(page, endpoint, "reply")))
    for response in responses:
        assert response.status_code == 200, response.text
        ANSWERS[endpoint].validate_json(response.content, strict=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_answer_has_no_field_that_its_schema_lacks(client, algorithm):
    text = "Sue met Tom. “I like you,” she told him. They left. It was raining."
    request = {"texts": [text], "algorithm": algorithm, "known": [{"id": "s", "name": "Sue"}]}
    for endpoint, more in [("rewrite", {"chunk_size": 40}), ("explain", {})]:
        ANSWERS[endpoint].validate_json(client.post(endpoint, json=request | more).content, strict=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_stated_defaults_are_those_in_force(client, page, algorithm):
    def defaults(part):
        pairs = re.findall(
            r"<dt><code>(\w+)</code></dt>(?:(?!<dt>).)*?Default: <code>(.*?)</code>", part, re.S
        )
        return {name: json.loads(html.unescape(value)) for name, value in pairs}

    fields = defaults(re.search(r'<section id="rewrite">.*?</section>', page, re.S)[0])
    options = defaults(re.search(rf"<h3>{algorithm}</h3>.*?(?=<h3>|</section>)", page, re.S)[0])
    assert "threshold" in fields and (options or algorithm == "neural")
    plain = {"text": "Bob met Tom. He saw his van and took it.", "algorithm": algorithm}
    spelled_out = client.post("rewrite", json=fields | plain | {"options": options})
    assert spelled_out.json() == client.post("rewrite", json=plain).json()


def test_each_link_within_the_page_leads_somewhere(page):
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))
