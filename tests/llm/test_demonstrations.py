from collections import Counter

import pytest

from neurosym.llm.answers import extract_answer
from neurosym.llm.demonstrations import all_demonstrations, choose_demonstrations
from neurosym.llm.grammar import notation_grammar
from neurosym.llm.prompts import Question, opening
from neurosym.llm.sandbox import run_program
from neurosym.solvers.exact.graph_solver import solve_graph


def worked(method, example, language):
    return opening(method, Question(example.question(language)), [example]).messages[2]["content"]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_demonstration_gives_its_answer(language):
    for example in all_demonstrations():
        answer = extract_answer(example.translated(example.answer, language))
        assert answer is not None
        assert extract_answer(worked("cot", example, language)) == answer
        assert solve_graph(worked("graph", example, language)).answer == answer


def test_every_program_gives_its_answer():
    pytest.importorskip("pydantic_monty")
    for example in all_demonstrations():
        assert run_program(example.python) == extract_answer(example.answer)


def test_every_frame_gives_the_number_that_its_step_computes():
    for example in choose_demonstrations("fixed", 8):
        for step in example.steps:
            found = solve_graph(step["frame"].replace("?", "x") + "; ask x").answer
            assert f"= {found}" in step["en"]
            assert f"= {found}" in step["ko"]


def test_the_five_ways_of_choosing():
    def categories(*args, **more):
        return Counter(example.category for example in choose_demonstrations(*args, **more))

    assert categories("fixed", 8) == {"arithmetic": 8}
    assert categories("proportional", 8).most_common(2) == [("arithmetic", 3), ("comparison", 2)]
    assert categories("inverse", 8)["arithmetic"] == 1
    assert categories("inverse", 8)["possibility"] == 2
    assert categories("category", 3, "Geometry") == {"geometry": 3}
    assert categories("category", 8, "Arithmetic calculation") == {"arithmetic": 8}
    drawn = choose_demonstrations("random", 8)
    assert drawn == choose_demonstrations("category", 8, "unheard of")
    assert drawn != choose_demonstrations("random", 8, seed=1)


def test_the_grammar_admits_the_demonstrations_and_no_prose():
    guidance = pytest.importorskip("llguidance")
    tokenizer = guidance.LLTokenizer("byte")
    grammar = guidance.grammar_from("gbnf", notation_grammar())

    def admits(text):
        matcher = guidance.LLMatcher(tokenizer, grammar, log_level=0)
        return matcher.consume_tokens(tokenizer.tokenize_str(text)) and matcher.is_accepting()

    for example in all_demonstrations():
        assert admits(example.translated(example.graph, "ko")), example.graph
    assert admits("count x\nCombine.PartWhole(parts=[x, 2], whole=9)\nask x")
    for text in ("The answer is 7.", "x = 7\n", "x = frob(7)\nask x", "x = gcd(7)\nask x"):
        assert not admits(text)
