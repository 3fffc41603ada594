from fractions import Fraction

import pytest

import neurosym

pd = pytest.importorskip("pandas")

ROWS = [
    {"question": "One?", "answer": 1, "category": "easy"},
    {"question": "Two?", "answer": 2, "category": "hard"},
    {"question": "Blank?", "answer": float("nan"), "category": "hard"},
]


class AlwaysOne:
    def solve_many(self, texts):
        return (neurosym.Solution(neurosym.Status.SOLVED, Fraction(1), t, 0.9) for t in texts)

    def was_trained_on(self, question):
        return False


@pytest.mark.parametrize("form", ["dicts", "frame", "parquet"])
def test_a_report(tmp_path, form):
    rows = ROWS if form == "dicts" else pd.DataFrame(ROWS)
    if form == "parquet":
        rows.to_parquet(rows := tmp_path / "rows.parquet")
    report = neurosym.evaluate(rows, AlwaysOne())
    assert (report.n, report.accuracy, report.left_out) == (2, 0.5, {"no answer given": 1})
    assert report.interval == pytest.approx((0.0945, 0.9055), abs=1e-4)
    assert report.categories["easy"]["accuracy"] == 1
    assert report.precision_by_coverage == [{"coverage": 1, "precision": 0.5}]
    assert [(row["question"], row["expected"]) for row in report.wrong] == [("Two?", "2")]
    assert "50.0%" in str(report) and report.to_dict()["correct"] == 1
    assert "<polyline" in report.to_svg()


def test_none_in_a_dict_marks_an_unanswerable_problem():
    report = neurosym.evaluate([{"question": "Why?", "answer": None}], AlwaysOne())
    assert (report.accuracy, report.unanswerable) == (None, {"n": 1, "not_solved": 0})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "no problems"),
        (["One?"], "give dicts"),
        (3, "give dicts"),
        ([{"text": "A?"}], "answer"),
    ],
)
def test_bad_rows_say_what_is_wrong(rows, cause):
    with pytest.raises(neurosym.NeurosymError, match=cause):
        neurosym.evaluate(rows, AlwaysOne())
