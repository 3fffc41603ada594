"""Each line of `cases/` is a question and its display: `-` where no rule may claim it."""

from pathlib import Path

import pytest

from neurosym.ir.graph import QuantityGraph
from neurosym.lang.registry import language_of
from neurosym.solvers.rules import solve_by_rule

CASES = [
    pytest.param(*line.replace("⏎", "\n").rsplit(" => ", 1), id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


@pytest.mark.parametrize(("question", "expected"), CASES)
def test_a_rule_gives_the_display_or_leaves_the_text_alone(question, expected):
    solution = solve_by_rule(question, language_of(question))
    if expected == "-":
        assert solution is None
    elif expected.startswith("["):
        assert (f"[{solution.status}]", solution.answer) == (expected, None)
    else:
        assert (solution.status, solution.display) == ("solved", expected)
        assert solution.graph.text == question
        assert QuantityGraph.from_json(solution.graph.to_json()) == solution.graph
        assert "Answer" in solution.explain()
