import json
from dataclasses import replace
from unittest.mock import Mock

import pytest

pytest.importorskip("fastapi", reason="needs the serve extra")

from fastapi.testclient import TestClient  # noqa: E402

from neurosym.views.explorer import api_models  # noqa: E402
from neurosym.views.explorer.app import create_app  # noqa: E402
from neurosym.views.explorer.guard import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES  # noqa: E402

JSON = {"content-type": "application/json"}


@pytest.fixture(scope="module")
def client(solver):
    return TestClient(create_app(solver, ["Desk.example"]), base_url="http://localhost:8000")


@pytest.fixture
def text(solutions):
    return solutions["one step"].question


def test_solve_and_parse_give_what_is_described(client, solutions, text):
    solved = client.post("/solve", json={"text": text}).json()
    assert solutions["one step"].to_dict().items() <= solved.items()
    assert [other["answer"] for other in solved["alternatives"]] == ["15"]
    parsed = client.post("/parse", json={"text": text}).json()
    assert parsed["relations"][0]["connective"] == "Then"
    for model, reply in ((api_models.SolveReply, solved), (api_models.ParseReply, parsed)):
        assert model(**reply).model_dump(mode="json", exclude_unset=True) == reply
    paths = client.get("/openapi.json").json()["paths"]
    assert list(paths) == ["/solve", "/parse"]
    assert "SolveReply" in json.dumps(paths["/solve"]["post"]["responses"]["200"])


def test_solve_a_graph(client, text):
    assert client.post("/solve", json={"graph": "3x + 5 = 20; ask x"}).json()["answer"] == "5"
    edited = client.post("/solve", json={"text": text, "graph": "ask 12 + 5"}).json()
    assert (edited["question"], edited["answer"], edited["confidence"]) == (text, "17", None)
    assert client.post("/solve", json={"graph": 'ask "\\ud800"'}).json()["answer"] == "\ud800"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/solve", "{}", 'give a problem as "text"'),
        ("/solve", '{"text": 5}', "body.text"),
        ("/solve", '{"question": "\\ud800"}', "body.question"),
        ("/solve", '{"text"', "JSON"),
        ("/solve", '{"graph": "x = 1"}', "asks for nothing"),
        ("/parse", '{"text": ""}', "no word problem"),
        ("/view", '{"text": "", "reading": 1}', "only 1 reading"),
    ],
)
def test_faults_give_their_cause(client, path, body, cause):
    reply = client.post(path, content=body, headers=JSON)
    assert reply.status_code == 422 and cause in reply.json()["detail"]


def test_a_mistake_in_notation_has_its_place(client):
    fault = client.post("/solve", json={"graph": "x = 1\ny = @"}).json()
    assert (fault["line"], fault["column"]) == (2, 5)


def test_quantities_come_with_their_meanings(client):
    graph = "bag = 2 {owner: Ana, item: flour, unit: kg}; all = bag * 3 {unit: kg}; ask all"
    reply = client.post("/solve", json={"graph": graph}).json()
    assert (reply["display"], reply["unit"], reply["parts"]) == ("6 kg", "kg", [])
    by_name = {quantity.pop("name"): quantity for quantity in reply["quantities"]}
    assert by_name["bag"] == {"value": "2", "owner": "Ana", "item": "flour", "unit": "kg"}
    assert by_name["all"]["value"] == "6"


@pytest.mark.parametrize(
    ("graph", "advice"), [(None, None), ("ask 12 * 7717", "does not give the number 7717")]
)
def test_only_a_trainable_example_has_a_row(client, text, graph, advice):
    reply = client.post("/example", json={"text": text, "graph": graph}).json()
    assert (reply["row"] is None) == bool(advice)
    assert advice in reply["advice"] if advice else reply["advice"] is None


def test_half_of_an_answer_is_not_taught(read):
    text, facts = "Two numbers add to 41 and differ by 13. Find both.", "a + b = 41; a - b = 13"
    a, b = (read(text, f"{facts}; ask {name}") for name in "ab")
    whole = replace(b, answer=(a.answer, b.answer), parts=(a, b))
    client = TestClient(create_app(Mock(solve=lambda text: whole)), base_url="http://localhost")
    half, both = (
        client.post("/example", json={"text": text, "graph": f"{facts}; ask {asked}"}).json()
        for asked in ("b", "[a, b]")
    )
    assert "has 2 answers" in half["advice"] and half["row"] is None
    assert json.loads(both["row"])["answer"] == ["27", "14"]


def test_a_kept_edit_opens_though_its_reading_has_gone(client, text):
    reply = client.post("/view", json={"text": text, "reading": 7, "graph": "ask 12 + 5"})
    assert reply.json()["summary"] == "Answer: 17 (solved)"


def test_a_file_may_be_larger_than_a_problem_but_is_bounded(client):
    rows = b"question\n" + b"What is 2 + 2?\n".rjust(100) * 1000
    assert len(rows) > MAX_REQUEST_BYTES
    assert client.post("/queue/file?name=a.csv", content=rows).status_code == 200
    reply = client.post("/queue/file?name=a.csv", content=b" " * (MAX_UPLOAD_BYTES + 1))
    assert reply.status_code == 413 and "split the file" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_network"),
    [
        ("127.0.0.1:8000", 200, 200),
        ("[::1]:8000", 200, 200),
        ("desk.example:8000", 200, 400),
        ("192.0.2.7:8000", 400, 200),
        ("localhost.other.example", 400, 400),
        ("[", 400, 400),
    ],
)
def test_host_header(client, solver, host, on_loopback, on_network):
    assert client.get("/", headers={"host": host}).status_code == on_loopback
    opened = TestClient(create_app(solver, any_address=True))
    assert opened.get("/", headers={"host": host}).status_code == on_network


@pytest.mark.parametrize(
    ("origin", "status"), [("http://localhost:8000", 200), ("http://other.example", 403)]
)
def test_origin_header(client, origin, status):
    reply = client.post("/solve", json={"graph": "ask 1"}, headers={"origin": origin})
    assert reply.status_code == status


def test_size_is_bounded_with_or_without_a_stated_length(client):
    fits = b'{"graph": "ask 1"}'.ljust(MAX_REQUEST_BYTES)
    assert client.post("/solve", content=fits, headers=JSON).status_code == 200
    for body in (fits + b" ", iter([fits, b" "])):
        assert client.post("/solve", content=body, headers=JSON).status_code == 413
