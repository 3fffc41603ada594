from fractions import Fraction

import pytest

from neurosym.errors import NeurosymError
from neurosym.llm.fallback import Fallback
from neurosym.llm.sandbox import run_program
from neurosym.solvers.solution import Solution, Status

pytest.importorskip("pydantic_monty")


@pytest.mark.parametrize(
    ("program", "answer"),
    [
        ("answer = 0.1 + 0.2", Fraction(3, 10)),
        ("answer = 2 / 3", Fraction(2, 3)),
        ("answer = 123456789.123", Fraction("123456789.123")),
        ("answer = 10**30 + 1", 10**30 + 1),
        ("def solution():\n    answer = 6 * 7\n    return answer", 42),
        ("print(1)\nprint('She has', 3 * 4, 'figs')", 12),
        ("answer = [n for n in range(9) if n * n == 49]", 7),
        ("answer = 'Mina'", "Mina"),
        ("answer = 'Room 2'", "Room 2"),
        ("answer = '3/4'", Fraction(3, 4)),
    ],
)
def test_results(program, answer):
    assert run_program(program) == answer


@pytest.mark.parametrize(
    ("program", "fault"),
    [
        ("import os", "imports os"),
        ("from socket import socket", "imports socket"),
        ("answer = eval('1')", "uses eval"),
        ("while True: pass", "time limit"),
        ("answer = len('x' * 10**10)", "Memory"),
        ("print('x' * 10**6)", "Memory"),
        ("def f(): return f()\nanswer = f()", "Recursion"),
        ("answer = 1 / 0", "ZeroDivision"),
        ("answer = float('inf')", "no number"),
        ("answer = {1: 2}", "no number"),
        ("x = 1", "sets no `answer`"),
        ("The answer is 7.", "not Python"),
    ],
)
def test_faults(program, fault):
    with pytest.raises(NeurosymError, match=fault):
        run_program(program, seconds=0.2 if "while" in program else 5)


def test_files_are_out_of_reach(tmp_path):
    existing, new = tmp_path / "existing", tmp_path / "new"
    existing.write_text("7")
    for program in (f"answer = open({str(existing)!r}).read()", f"open({str(new)!r}, 'w')"):
        with pytest.raises(NeurosymError, match="failed"):
            run_program(program)
    assert not new.exists()


def test_a_program_runs_only_when_pal_is_chosen():
    def model(messages, **options):
        return "Sure:\n```python\nanswer = sum([20, 22])\n```"

    unsolved = Solution(Status.UNSUPPORTED, question="Six sevens?")
    assert Fallback(model, "pal", None).improve(unsolved).answer == 42
    assert Fallback(model, "cot", None).improve(unsolved).answer != 42


def test_a_programs_answer_has_the_same_size_limit():
    with pytest.raises(NeurosymError, match="20,000 characters"):
        run_program("answer = list(range(9000))")
