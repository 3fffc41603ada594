from fractions import Fraction
from xml.etree import ElementTree

import pytest

from neurosym.datasets.problems import Problem
from neurosym.evaluation.marking import NO_GOLD_ANSWER, TRAINED_ON, mark_problems
from neurosym.evaluation.perturbations import add_distractor, to_lower_case
from neurosym.evaluation.report import build_report
from neurosym.evaluation.report_plot import plot_report
from neurosym.evaluation.report_text import format_report
from neurosym.parsers.text.numbers import read_numbers
from neurosym.solvers.solution import Solution, Status

ONE, TWO = Fraction(1), Fraction(2)
CONFIDENCES = {"A?": 0.95, "B?": 0.95, "C?": 0.45, "a": 0.95}


class AlwaysOne:
    def solve_many(self, texts):
        for text in texts:
            if confidence := CONFIDENCES.get(text):
                status = Status.SOLVED if confidence > 0.9 else Status.UNCERTAIN
                yield Solution(status, ONE, text, confidence)
            else:
                yield Solution(Status.UNSUPPORTED, question=text)

    def was_trained_on(self, question):
        return question == "Seen?"


PROBLEMS = [
    Problem("Seen?", ONE),
    Problem("A?", ONE, id="t", instance=0, category="sums"),
    Problem("B?", TWO, id="u", instance=1, category="sums"),
    Problem("C?", ONE, id="u", instance=0, category="shapes"),
    Problem("D?", ONE, id="v", instance=1, category="shapes"),
    Problem("A?"),
    Problem("C?"),
    Problem("A?", equation="1"),
]


@pytest.fixture
def marked():
    return mark_problems("<a>.json", PROBLEMS, AlwaysOne(), perturbations=["lowercase"])


def test_figures(marked):
    (figures,) = build_report([marked])["files"]
    assert (figures["n"], figures["correct"], figures["accuracy"]) == (4, 2, 0.5)
    assert figures["interval"] == pytest.approx([0.15, 0.85], abs=0.001)
    assert (figures["solved"], figures["precision"], figures["solved_and_wrong"]) == (
        0.5,
        0.5,
        0.25,
    )
    assert figures["calibration_error"] == pytest.approx((0.9 + 0.55) / 3)
    assert [tuple(p.values()) for p in figures["precision_by_coverage"]] == [
        (0.5, 0.5),
        (0.75, 2 / 3),
    ]
    assert figures["unanswerable"] == {"n": 2, "not_solved": 0.5}
    assert figures["perturbations"] == {"lowercase": {"n": 2, "survived": 0.5}}
    assert figures["left_out"] == {TRAINED_ON: 1, NO_GOLD_ANSWER: 1}
    assert [part["solved"] for part in figures["categories"].values()] == [0, 1]
    spread = figures["instances"]
    assert (spread["lowest"], spread["highest"]) == (0, 1)
    assert (spread["templates"], spread["always_right"], spread["never_right"]) == (3, 1, 1)


def test_pooling_weighs_by_problem(marked):
    short = mark_problems("b", PROBLEMS, AlwaysOne(), limit=1)
    pooled = build_report([marked, short])["pooled"]
    assert (pooled["n"], pooled["accuracy"], pooled["left_out"][TRAINED_ON]) == (5, 0.6, 2)


def test_mistakes(marked):
    listed = [(row["question"], row["expected"], row["perturbation"]) for row in marked.mistakes()]
    assert listed == [
        ("B?", "2", None),
        ("D?", "1", None),
        ("A?", None, None),
        ("c", "1", "lowercase"),
    ]


def test_text_and_plot(marked):
    report = build_report([marked, mark_problems("all seen", PROBLEMS[:1], AlwaysOne())])
    text = format_report(report)
    assert text.splitlines()[1].split() == [
        "<a>.json", "4", "50.0%", "15.0-85.0", "50.0%", "50.0%", "25.0%", "48.3%"
    ]  # fmt: skip
    assert f"all seen\n  Left out 1: {TRAINED_ON}" in text
    plot = ElementTree.fromstring(plot_report(report))
    assert len(plot.findall("{*}polyline")) == 2
    assert "<a>.json (n = 4)" in plot.itertext()


def test_perturbations():
    question = "Mrs. Ito has 4 cats. How many paws?"
    changed = add_distractor(question)
    assert changed == add_distractor(question)
    assert changed.startswith("Mrs. Ito has 4 cats. ")
    assert changed.endswith(". How many paws?")
    assert len(read_numbers(changed)) == 2
    assert to_lower_case(question) == "mrs. ito has 4 cats. how many paws"
