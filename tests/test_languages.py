import pickle
import subprocess
import sys

import pytest

import neurosym
from neurosym import NeurosymError, Solver
from neurosym.lang.registry import language_of

ENGLISH = "Mia had 17 shells and lost 9. How many shells does she have now?"
KOREAN = "다혜는 귤을 15개 가지고 있었는데 6개를 먹었습니다. 남은 귤은 몇 개입니까?"
SPANISH = "Luis tiene 7 canicas y pierde 2. ¿Cuántas le quedan?"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("민수 and 지영 share 8 pens. How many does each get?", "en"),
        ("Tom은 apple 3개와 banana 2개가 있다. 모두 몇 개인가?", "ko"),
        ("3cm, 5cm, 7cm, 9cm의 합은?", "ko"),
        ("<div><strong><span>5+3은?</span></strong></div>", "ko"),
        ("12 × 3", "en"),
    ],
)
def test_detection(text, code):
    assert language_of(text).code == code


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (KOREAN, 9),
        ("한 상자에 쿠키가 여덟 개씩 들어 있습니다. 세 상자에 든 쿠키는 모두 몇 개입니까?", 24),
        ("서준이는 3만 원을 가지고 있다가 1만 2천 원을 썼습니다. 남은 돈은 얼마입니까?", 18000),
        ("학생 24명 중에서 3분의 2가 안경을 썼습니다. 안경을 쓴 학생은 몇 명입니까?", 16),
        ("가로가 7㎝, 세로가 4㎝인 직사각형의 넓이는 몇 ㎠입니까?", 28),
        (
            "민석이는 밤을 31개, 다혜는 28개 주웠습니다. 밤을 더 많이 주운 사람은 누구입니까?",
            "민석",
        ),
    ],
)
def test_solves_korean(text, answer):
    solution = neurosym.solve(text)
    assert solution.answer == answer
    assert neurosym.solve_graph(solution.graph.to_notation()).answer == answer


def test_korean_has_clauses_and_senses():
    parse = neurosym.parse(KOREAN)
    assert parse.clauses[1].text == "6개를 먹었습니다."
    assert parse.relations[0].sense.value == "Change.Decrease"


def test_a_mixed_batch_keeps_its_order():
    texts = [KOREAN, ENGLISH, SPANISH, KOREAN, ENGLISH]
    solutions = list(neurosym.solve_many(texts))
    assert [solution.answer for solution in solutions] == [9, 8, None, 9, 8]
    assert [s.to_dict() for s in solutions] == [neurosym.solve(text).to_dict() for text in texts]
    assert "English or Korean" in solutions[2].reason


def test_lang_overrides_detection():
    text = "김민수 박지영 이서준 최다혜 정하은 강도윤: what is 17 minus 9?"
    assert language_of(text).code == "ko"
    assert neurosym.solve(text, lang="en").parse is not None
    assert [n.value for n in neurosym.read_numbers("two 세 개", lang="en")] == [2]
    assert [n.value for n in neurosym.read_numbers("two 세 개", lang="ko")] == [3]


@pytest.mark.parametrize(("text", "lang"), [(KOREAN, "en"), (ENGLISH, "ko")])
def test_a_set_language_does_not_guess_at_another_script(text, lang):
    solver = pickle.loads(pickle.dumps(Solver(lang=lang)))  # noqa: S301
    solution = solver.solve(text)
    assert solution.status == "unsupported"
    assert "another script" in solution.reason


@pytest.mark.parametrize("lang", ["fr", "", ["ko"]])
def test_an_unknown_language_is_an_error(lang):
    for call in (neurosym.solve, neurosym.parse, neurosym.read_numbers):
        with pytest.raises(NeurosymError, match="use en or ko"):
            call(ENGLISH, lang=lang)


@pytest.mark.parametrize(("text", "code"), [(ENGLISH, "en"), (KOREAN, "ko")])
@pytest.mark.slow
def test_only_the_needed_model_loads(text, code):
    program = (
        f"import neurosym; list(neurosym.solve_many([{text!a}]))\n"
        "from neurosym.parsers.neural import network; print(*network._latest)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.split() == [code], run.stderr
