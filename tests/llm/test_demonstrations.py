from collections import Counter

import pytest

from neurosym.lang.registry import get_language, languages
from neurosym.llm.answers import extract_answer
from neurosym.llm.demonstrations import all_demonstrations, choose_demonstrations
from neurosym.llm.grammar import notation_grammar
from neurosym.llm.methods import METHODS, Method, attempt
from neurosym.llm.prompts import Question, opening
from neurosym.llm.sandbox import run_program
from neurosym.llm.settings import LlmSettings
from neurosym.solvers.exact.graph_solver import solve_graph

ENGLISH, KOREAN = get_language("en"), get_language("ko")


def worked(method, example, language):
    return opening(method, Question(example.question, lang=language.code), [example]).messages[2][
        "content"
    ]


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_every_demonstration_gives_its_answer(language):
    for example in all_demonstrations(language):
        answer = extract_answer(example.answer)
        assert answer is not None
        assert extract_answer(worked("cot", example, language)) == answer
        assert solve_graph(worked("graph", example, language)).answer == answer


def test_every_program_gives_its_answer():
    pytest.importorskip("pydantic_monty")
    for example in all_demonstrations(ENGLISH):
        assert run_program(example.python) == extract_answer(example.answer)


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_every_frame_gives_the_number_that_its_step_computes(language):
    for example in choose_demonstrations(language, "fixed", 8):
        for frame, step in zip(example.frames, example.steps, strict=True):
            found = solve_graph(frame.replace("?", "x") + "; ask x").answer
            assert f"= {found}" in step


def test_examples_are_left_off_only_to_fit_a_small_context():
    def shots(method, lang, **settings):
        asking = attempt(
            Method(method, "fixed"), Question("3 + 4?", lang=lang), LlmSettings("m", **settings)
        )
        return len(next(asking)[0].messages) // 2 - 1

    counts = {(m, lang): shots(m, lang) for m in METHODS[2:] for lang in ("en", "ko")}
    assert counts.pop(("discourse-cot", "ko")) == 5
    assert set(counts.values()) == {8}
    assert shots("discourse-cot", "ko", shots=8) == 8


def test_the_five_ways_of_choosing():
    def categories(*args, **more):
        return Counter(
            example.category for example in choose_demonstrations(ENGLISH, *args, **more)
        )

    assert categories("fixed", 8) == {"arithmetic": 8}
    assert categories("proportional", 8).most_common(2) == [("arithmetic", 3), ("comparison", 2)]
    assert categories("inverse", 8)["arithmetic"] == 1
    assert categories("inverse", 8)["possibility"] == 2
    assert categories("category", 3, "Geometry") == {"geometry": 3}
    assert categories("category", 8, "Arithmetic calculation") == {"arithmetic": 8}
    drawn = choose_demonstrations(ENGLISH, "random", 8)
    assert drawn == choose_demonstrations(ENGLISH, "category", 8, "unheard of")
    assert drawn != choose_demonstrations(ENGLISH, "random", 8, seed=1)


def test_the_grammar_admits_the_demonstrations_and_no_prose():
    guidance = pytest.importorskip("llguidance")
    tokenizer = guidance.LLTokenizer("byte")
    grammar = guidance.grammar_from("gbnf", notation_grammar())

    def admits(text):
        matcher = guidance.LLMatcher(tokenizer, grammar, log_level=0)
        return matcher.consume_tokens(tokenizer.tokenize_str(text)) and matcher.is_accepting()

    for example in all_demonstrations(KOREAN):
        assert admits(example.graph), example.graph
    assert admits("count x\nCombine.PartWhole(parts=[x, 2], whole=9)\nask x")
    for text in ("The answer is 7.", "x = 7\n", "x = frob(7)\nask x", "x = gcd(7)\nask x"):
        assert not admits(text)
