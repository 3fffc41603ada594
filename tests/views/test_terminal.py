import io
import re
from dataclasses import replace

import pytest

from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.views.terminal import describe, wants_colour


def test_colour_adds_nothing_but_colour(solutions):
    for solution in solutions.values():
        coloured = describe(solution, explain=True, colour=True)
        assert "\x1b[" in coloured
        assert re.sub("\x1b\\[[0-9]+m", "", coloured) == describe(solution, explain=True)


def test_explaining_names_the_unused_numbers(solutions):
    assert "Not used:   5\n" in describe(solutions["one step"], explain=True)
    assert "Not used" not in describe(solutions["one step"])


@pytest.mark.parametrize(
    ("notation", "answer"),
    [
        ("ask sqrt(2)", "about 1.414213562373"),
        ("ask 7 / 3", "7/3 (about 2.33333)"),
        ("ask 13 / 4", "3.25 (13/4)"),
        ('ask "a/b\\u001b[2J"', "a/b\ufffd[2J"),
    ],
)
def test_answers(notation, answer):
    printed = describe(solve_graph(notation), explain=True)
    assert printed.startswith(f"Answer:     {answer}\n") and "\x1b" not in printed


def test_doubt_is_not_rounded_away():
    assert "Confidence: 0.99" in describe(replace(solve_graph("ask 1"), confidence=0.999))


@pytest.mark.parametrize(
    ("is_terminal", "variables", "expected"),
    [
        (True, {}, True),
        (False, {}, False),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {"FORCE_COLOR": "1"}, True),
    ],
)
def test_when_to_colour(monkeypatch, is_terminal, variables, expected):
    for name, value in ({"NO_COLOR": "", "FORCE_COLOR": "", "TERM": "xterm"} | variables).items():
        monkeypatch.setenv(name, value)
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    assert wants_colour(stream) == expected
