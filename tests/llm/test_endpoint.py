import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from neurosym.errors import NeurosymError
from neurosym.llm import endpoint
from neurosym.llm.cache import ReplyCache, request_key
from neurosym.llm.chat import Reply, Request
from neurosym.llm.fallback import Fallback
from neurosym.llm.grammar import notation_grammar
from neurosym.llm.settings import LlmSettings
from neurosym.solvers.solution import Solution, Status

UNSURE = Solution(Status.UNCERTAIN, 5, "Ana has 3 figs and gets 4. How many?", reason="unsure")


def says(text, finish="stop", **message):
    choice = {"message": {"content": text, **message}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 50, "completion_tokens": 6}}


def fails(status, message="trouble", **more):
    return status, {"error": {"message": message, **more}}


def ask(method="cot", name="tiny", **settings):
    return Fallback(LlmSettings(name, **settings), method, parse=None).improve(UNSURE)


SEVEN = says("The final answer is 7.")


def test_the_environment_gives_the_server_and_key(server):
    server.script = [SEVEN]
    assert ask().answer == 7
    [request] = server.requests
    assert (request["model"], request["temperature"], request["max_tokens"]) == ("tiny", 0, 2048)
    assert UNSURE.question in request["messages"][-1]["content"]
    assert server.authorization == f"Bearer {server.key}"


def test_a_local_server_needs_no_key(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    server.script = [SEVEN]
    assert ask().answer == 7


def test_openai_is_not_called_without_a_key(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setattr(endpoint, "_OPENAI", server.url)
    assert "set OPENAI_API_KEY" in ask().reason
    assert not server.requests


def test_passing_faults_are_retried(server):
    server.script = [fails(429), fails(500), SEVEN]
    assert (ask().answer, len(server.requests)) == (7, 3)


@pytest.mark.parametrize(
    ("turn", "calls", "reason"),
    [
        (fails(429), 3, "429 (lower the concurrency"),
        (fails(500), 3, "500: trouble"),
        (fails(404), 1, "check the model's name"),
        (fails(400, "too long"), 1, "400: too long"),
        ((200, b'{"choices": [{"mess'), 1, "did not send a chat completion"),
        ((200, {"choices": []}), 1, "did not send a chat completion"),
        ((200, [1]), 1, "did not send a chat completion"),
        (says(["7"]), 1, "did not send a chat completion"),
        (says("So far 3 + 4 = 7", "length"), 1, "cut off"),
        (says("So far 3 + 4 = 7", "abort"), 1, "broke off"),
        (says("7 7 7 7", "repetition"), 1, "repeating itself"),
        (says(None, refusal="No."), 1, "refused"),
        (says("7", "content_filter"), 1, "refused"),
        (says(None), 1, "states none"),
    ],
)
def test_a_fault_keeps_the_parsers_result(server, turn, calls, reason):
    server.script = [turn]
    kept = ask()
    assert (kept.answer, kept.source, kept.status) == (5, "graph", "uncertain")
    assert kept.reason.startswith("unsure; the language model")
    assert reason in kept.reason
    assert len(server.requests) == calls


def test_a_stall_times_out(server):
    server.script = [None]
    assert "timed out after 0.2 s" in ask(timeout=0.2, retries=0).reason


def test_options_that_a_reasoning_model_rejects_are_given_up(server):
    server.script = [
        fails(400, param="max_tokens", code="unsupported_parameter"),
        fails(400, param="temperature", code="unsupported_value"),
        says("The final answer is 7.\nProblem: 2 + 2? The final answer is 4."),
    ]
    assert ask().answer == 7
    assert set(server.requests[-1]) == {"model", "messages", "max_completion_tokens"}


def test_an_option_is_given_up_only_once(server):
    server.script = [fails(400, param="temperature", code="unsupported_parameter")]
    assert "400" in ask().reason
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "refusal",
    [
        fails(400, "'max_tokens' is not supported with this model.", code="invalid_request_body"),
        (422, {"detail": [{"type": "extra_forbidden", "loc": ["body", "max_tokens"]}]}),
    ],
)
def test_an_option_may_be_named_only_in_the_message(server, refusal):
    server.script = [refusal, fails(400, "unknown field max_completion_tokens"), SEVEN]
    assert ask().answer == 7
    limits = [[key for key in request if key.startswith("max_")] for request in server.requests]
    assert limits == [["max_tokens"], ["max_completion_tokens"], []]


def test_an_option_is_kept_if_leaving_it_out_did_not_help(server):
    server.script = [fails(400, "blocked word: temperature")] * 2 + [SEVEN]
    fallback = Fallback("tiny", "cot", None)
    assert [fallback.improve(UNSURE).answer for _ in range(2)] == [5, 7]
    assert server.requests[-1]["temperature"] == 0


@pytest.mark.parametrize("opening", ["<think>", ""])
def test_a_stop_string_in_the_thinking_ends_nothing(server, opening):
    reply = "Hm.\nProblem: 3 figs, 4 more.</think>\nProblem: figs. The answer is 7."
    server.script = [says(f"{opening}{reply}\nProblem: 2 + 2? The answer is", "length")]
    assert ask().answer == 7
    assert "stop" not in server.requests[0]


def test_a_graph_filed_as_thinking_is_read(server):
    server.script = [says("", reasoning_content="x = 3 + 4\nask x")]
    assert ask("graph").answer == 5  # With no grammar, it is only scratch work.
    server.owner = "llamacpp"
    assert ask("graph").answer == 7


def test_the_server_is_asked_again_who_it_is(server):
    server.owner, server.script = None, [says("ask 3 + 4")]
    fallback = Fallback("tiny", "graph", None)
    fallback.improve(UNSURE)
    server.owner = "llamacpp"
    fallback.improve(UNSURE)
    assert ["grammar" in request for request in server.requests] == [False, True]


@pytest.mark.parametrize("owner", ["llamacpp", "vllm", "library"])
def test_the_grammar_goes_to_servers_that_take_one(server, owner):
    server.owner, server.script = owner, [says("x = 3 + 4\nask x")]
    assert ask("graph").answer == 7
    [request], grammar = server.requests, notation_grammar()
    assert request.get("grammar") == (grammar if owner == "llamacpp" else None)
    assert request.get("structured_outputs") == ({"grammar": grammar} if owner == "vllm" else None)


def test_a_rejected_grammar_is_dropped(server):
    server.owner, server.script = "llamacpp", [fails(400, "Bad grammar"), says("ask 3 + 4")]
    assert ask("graph").answer == 7
    assert ["grammar" in request for request in server.requests] == [True, False]


def test_the_key_reaches_no_reason_log_or_cache(server, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    key, cache = server.key, tmp_path / "replies"
    server.script = [fails(401, key[:12] + "***"), fails(400, f"bad {key}"), says(f"{key}: 7")]
    reasons = [ask(cache=cache).reason for _ in range(3)]
    assert "check OPENAI_API_KEY" in reasons[0]
    assert "bad [key]" in reasons[1]
    assert key[:12] not in " ".join([*reasons, caplog.text, cache.read_text("latin-1")])


def test_a_password_in_the_url_is_not_repeated(server):
    server.script = [fails(404)]
    reason = ask(base_url=server.url.replace("//", "//me:hunter2@")).reason
    assert server.url in reason
    assert "hunter2" not in reason


def test_the_cache_keeps_replies_but_not_failures(server, tmp_path):
    server.script, cache = [fails(400), SEVEN], tmp_path / "new" / "replies"
    assert [ask(cache=cache).answer for _ in range(3)] == [5, 7, 7]
    assert len(server.requests) == 2
    ask(name="other", cache=cache)
    ask(max_tokens=99, cache=cache)
    assert len(server.requests) == 4


def test_a_version_1_cache_is_read(tmp_path):
    path = tmp_path / "replies"
    with closing(sqlite3.connect(path)) as store:
        store.executescript((Path(__file__).parent / "fixtures" / "cache-v1.sql").read_text())
    key = request_key("tiny", Request(({"role": "user", "content": "3 + 4?"},), 16))
    assert ReplyCache(path).get(key) == Reply("7", "stop", 9, 1, 0.5)


def test_another_file_is_not_taken_for_a_cache(tmp_path):
    text, database = Path(shutil.copy(__file__, tmp_path)), tmp_path / "mine.db"
    with closing(sqlite3.connect(database)) as store:
        store.execute("CREATE TABLE mine (x)")
    for path in (text, database):
        before = path.read_bytes()
        with pytest.raises(NeurosymError, match="Name another file"):
            ReplyCache(path).get("key")
        assert path.read_bytes() == before
