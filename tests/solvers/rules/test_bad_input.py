import random
import subprocess
import sys
from pathlib import Path

import pytest

from neurosym.lang.registry import get_language, language_of
from neurosym.parsers.text.maths import is_true, read_value
from neurosym.solvers.rules import for_parser, solve_by_rule

MARKS = [*"0179+-×÷/^()[]{}|=<>!%√²□_?:,.…xA$\n", " ", " ", r"\frac", "1/2", "0", " of ", "٣"]


def mangled(rng, questions):
    """Signs at random, or a real question with a piece changed."""
    if rng.random() < 0.4:
        return "".join(rng.choices(MARKS, k=rng.randrange(1, 14)))
    question, other = rng.choices(questions, k=2)
    start = rng.randrange(len(question))
    filling = rng.choice(["", rng.choice(MARKS), " ".join(rng.choices(other.split(), k=2))])
    return question[:start] + filling + question[start + rng.randrange(4) :]


@pytest.mark.slow
def test_nothing_crashes():
    rng = random.Random(0)
    files = sorted((Path(__file__).parent / "cases").glob("*.txt"))
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    questions = [line.rpartition(" => ")[0] for line in lines]
    for _ in range(1500):
        text = mangled(rng, questions)
        language = language_of(text)
        solution = solve_by_rule(text, language)
        assert solution is None or (solution.answer is not None or solution.reason), text
        assert len(for_parser(text, language)) == len(text), text
        assert read_value(text) is None or is_true(text) is None, text


@pytest.mark.parametrize(
    "text",
    [
        "(" * 500 + "1 + 1" + ")" * 500,
        "|" * 200 + "1" + "|" * 200,
        "9^" * 500 + "9",
        "9^9^9^9",
        "√" * 900 + "2",
        "1" + " + 1" * 900,
        "9" * 3000 + " + 1",
        "Expand (x + y + z + 1)^20",
        "Solve x = 2^(10^9)",
    ],
    ids=range(9),
)
def test_what_is_past_a_limit_is_refused(text):
    assert solve_by_rule(text, get_language("en")).status == "limit"
    assert read_value(text) is None


@pytest.mark.slow
def test_a_story_does_not_load_the_grammar():
    program = (
        "import sys, neurosym;"
        "neurosym.solve('Tom had 12 apples and ate 3 the next day. How many are left?');"
        "sys.exit('lark' in sys.modules or 'neurosym.parsers.text.maths' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
