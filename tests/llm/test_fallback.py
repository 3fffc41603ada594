import subprocess
import sys
import threading
from fractions import Fraction
from itertools import count, islice

import pytest

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.llm.fallback import Fallback
from neurosym.llm.settings import LlmSettings
from neurosym.parsers.parse import Parse, Relation, Span
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution, Status

TEXT = "Ana has 3 figs. She gets 4. How many?"
GRAPH = solve_graph("x = 4 - 3; ask x").graph
UNSURE = Solution(Status.UNCERTAIN, Fraction(1), TEXT, 0.4, graph=GRAPH)


class Script:
    """A model that gives these replies in turn, and keeps what it was sent."""

    def __init__(self, *replies):
        self.replies, self.sent, self.options = iter(replies), [], []

    def __call__(self, messages, **options):
        self.sent.append(messages)
        self.options.append(options)
        return next(self.replies)


def improve(model, method="cot", solution=UNSURE, parse=None, **settings):
    return Fallback(LlmSettings(model, concurrency=1, **settings), method, parse).improve(solution)


def unsupported(text):
    return Solution(Status.UNSUPPORTED, question=text)


@pytest.mark.parametrize("kept", [Solution(Status.SOLVED, Fraction(7), TEXT), unsupported(" ")])
def test_nothing_is_asked_without_need(kept):
    model = Script()
    assert improve(model, solution=kept) is kept
    assert not model.sent


def test_a_different_answer_is_uncertain_and_drops_the_parsers_graph():
    better = improve(Script("The final answer is 7."))
    assert (better.answer, better.status, better.source) == (7, "uncertain", "llm")
    assert (better.agreed, better.graph, better.confidence) == (False, None, None)
    assert "the parser got 1" in better.reason
    assert better.to_dict()["agreed"] is False
    assert better.alternatives == (UNSURE,)


def test_the_same_answer_keeps_the_parsers_graph():
    better = improve(Script("The final answer is 1."))
    assert (better.agreed, better.graph, better.status) == (True, GRAPH, "uncertain")


def test_a_function_that_fails_keeps_the_parsers_result():
    assert "ZeroDivisionError" in improve(lambda messages, **options: 1 / 0).reason
    kept = improve(Script(7))
    assert (kept.answer, kept.source, kept.confidence) == (1, "graph", 0.4)
    assert "returned int" in kept.reason


def test_zero_shot_cot_reasons_then_states():
    model = Script("Adding gives 7, from 3 and 4.", "7")
    assert improve(model, "zero-shot-cot").answer == 7
    assert [len(messages) for messages in model.sent] == [2, 4]
    assert model.sent[1][2]["content"] == "Adding gives 7, from 3 and 4."


def test_a_function_stopped_in_its_thinking_is_asked_without_the_stop():
    model = Script("<think>First,", "<think>First,\nProblem: 3 + 4</think>7")
    assert improve(model, "cot").answer == 7
    assert [options["stop"] for options in model.options] == [["\nProblem:"], []]


def test_a_vote_takes_the_commonest_answer():
    model = Script("5", "0.67", "no idea at all", "2/3", "6")
    voted = improve(model, "zero-shot@5")
    assert voted.answer == Fraction("0.67")
    assert "2 of 5 samples" in voted.reason
    assert [(o["temperature"], o["seed"]) for o in model.options] == [(1, n) for n in range(5)]


def test_discourse_labels_come_from_the_parser():
    clauses = (Span("Ana has 3 figs.", 0, 15), Span("She gets 4.", 16, 27))
    model, parse = Script("7"), Parse(TEXT, clauses, (Relation(0, 1, Sense.INCREASE),))
    improve(model, "discourse-cot", parse=lambda text: parse)
    *_, shown, worked, asked = (message["content"] for message in model.sent[0])
    assert asked.endswith("Clauses:\n1. Ana has 3 figs.\n2. She gets 4. [Change.Increase]")
    assert "[Combine.PartWhole]" in shown
    assert "Combine.PartWhole(parts=[100, ?], whole=250)" in worked


@pytest.mark.parametrize("method", ["zero-shot", "cot", "discourse-cot"])
def test_a_korean_problem_gets_a_korean_prompt(method):
    def refuse(text):
        raise NeurosymError("not English")

    model = Script("정답은 7입니다.")
    better = improve(model, method, unsupported("끈 3cm와 4cm를 이으면 몇 cm입니까?"), refuse)
    assert (better.answer, better.agreed) == (7, None)
    assert all("정답은" in m["content"] or "문제:" in m["content"] for m in model.sent[0])


def test_a_faulty_graph_goes_back_with_its_fault():
    model = Script("x = 1 / * 3\nask x", "3 * x = y\nask x", "Here:\n```\n3 * x = 1\nask x\n```")
    better = improve(model, "graph")
    assert (better.answer, better.status) == (Fraction(1, 3), "uncertain")
    assert solve_graph(better.to_dict()["graph"]).answer == Fraction(1, 3)
    assert "line 1, column 9" in model.sent[1][-1]["content"]
    assert "nothing gives y" in model.sent[2][-1]["content"]


def test_repairs_are_bounded():
    varied, stuck = Script(*(f"ask x{n}" for n in range(9))), Script(*["ask x"] * 9)
    assert "underdetermined" in improve(varied, "graph", repairs=3).reason
    improve(stuck, "graph", repairs=3)
    assert (len(varied.sent), len(stuck.sent)) == (4, 2)


def test_words_after_a_graph_are_ignored():
    assert improve(Script("x = 3 + 4\nask x\nThat's all!"), "graph").answer == 7


def test_votes_and_repairs_combine():
    model = Script("ask x", "ask 2", "ask 7", "ask 3 + 4")
    assert improve(model, "graph@3").answer == 7


def test_many_are_lazy_ordered_and_concurrent():
    three_at_once, lock, busy = threading.Barrier(3, timeout=30), threading.Lock(), [0]

    def echo(messages, **options):
        number = messages[-1]["content"].split()[-1]
        with lock:
            busy.append(busy[-1] + 1)
        if int(number) < 3:
            three_at_once.wait()
        with lock:
            busy.append(busy[-1] - 1)
        return number

    fallback = Fallback(LlmSettings(echo, concurrency=3), "zero-shot", None)
    results = fallback.improve_many(unsupported(f"Say {number}") for number in count())
    assert [solution.answer for solution in islice(results, 20)] == list(range(20))
    assert max(busy) == 3


def test_results_before_bad_input_are_not_lost():
    def solutions():
        yield UNSURE
        raise NeurosymError("bad row")

    results = Fallback(Script("7"), "cot", None).improve_many(solutions())
    assert next(results).answer == 7
    with pytest.raises(NeurosymError, match="bad row"):
        next(results)


@pytest.mark.parametrize(
    "method", ["guess", "cot:best", "zero-shot:fixed", "cot@0", "discourse-cot:gold", None]
)
def test_a_bad_method_is_refused_at_once(method):
    with pytest.raises(NeurosymError):
        Fallback(Script(), method, None)


@pytest.mark.parametrize(
    "settings",
    [
        {"llm": ""},
        {"llm": "hf:"},
        {"llm": 3},
        {"llm": "m", "concurrency": 0},
        {"llm": "m", "timeout": float("nan")},
        {"llm": "m", "base_url": "no-scheme/v1"},
        {"llm": print, "cache": "replies"},
    ],
)
def test_bad_settings_are_refused_at_once(settings):
    with pytest.raises(NeurosymError):
        Fallback(LlmSettings(**settings), "cot", None)


def test_where_a_name_leads(monkeypatch, tmp_path):
    def places(*names):
        return [LlmSettings(name).locate()[0] for name in names]

    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    assert places("gpt-4o-mini", "qwen3:4b", "openai:org/model") == ["endpoint"] * 3
    assert places("org/model", "hf:gpt2", str(tmp_path), "./missing") == ["local"] * 4
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1/v1")
    assert places("org/model", "hf:org/model") == ["endpoint", "local"]


def test_naming_a_model_loads_nothing(server):
    program = (
        "import sys; from neurosym.llm.fallback import Fallback;"
        "Fallback('tiny', 'graph', None); print({'openai', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("text", "lang", "heading"),
    [
        ("3 + 4 = ?", None, "Problem:"),
        ("3 + 4 = ?", "ko", "문제:"),
        ("Tom has 사과 3개. 몇 개?", "en", "Problem:"),
        ("How many figs has 김민준?", None, "Problem:"),
    ],
)
def test_the_prompt_and_the_labels_follow_a_set_language(text, lang, heading):
    model, asked = Script("7"), []

    def parse(text, lang=None):
        asked.append(lang)
        return Parse(text, (Span(text, 0, len(text)),), ())

    Fallback(model, "discourse-cot", parse).improve(unsupported(text), lang)
    assert model.sent[0][-1]["content"].startswith(f"{heading} {text}")
    assert asked == [lang]
