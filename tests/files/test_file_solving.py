import csv
import io
import json
import sys
from datetime import date
from fractions import Fraction

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from neurosym.errors import NeurosymError
from neurosym.files.reader import read_records
from neurosym.files.solving import ROWS_PER_CHECKPOINT, FileJob, solve_file
from neurosym.files.writer import write_records
from neurosym.solvers.solution import Solution, Status


class Measurer:
    """Answers minus the text's length, and is interrupted after `lasts` problems."""

    def __init__(self, lasts=None):
        self.lasts, self.seen = lasts, []

    def __call__(self, texts):
        for text in texts:
            if len(self.seen) == self.lasts:
                raise KeyboardInterrupt
            self.seen.append(text)
            yield Solution(Status.SOLVED, Fraction(-len(text)), text, confidence=1.0)


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(path):
    return [record.fields for record in read_records(path)]


def many_problems(count=100):
    write_records("in.jsonl", [{"id": n, "question": "x" * n + "?"} for n in range(count)])


@pytest.mark.parametrize("source", ["jsonl", "json", "csv", "tsv", "xlsx", "parquet"])
@pytest.mark.parametrize("target", ["jsonl", "json", "csv", "tsv", "xlsx", "parquet"])
def test_order_and_columns_are_kept(source, target):
    rows = [{"Problem": 'a,\t"é"\nb', "answer": "gold"}, {"Problem": "cd", "late": "yes"}]
    write_records(f"in.{source}", rows)
    summary = solve_file(FileJob(f"in.{source}", f"out.{target}"), Measurer())
    first, second = rows_of(f"out.{target}")
    assert summary.statuses == {"solved": 2}
    assert (first["Problem"], first["input_answer"]) == (rows[0]["Problem"], "gold")
    assert (first["answer"], second["answer"], second["late"]) == ("-8", "-2", "yes")


def test_bad_rows_become_error_rows(tmp_path):
    lines = ['{"text": "a"}', "{oops", '{"id": 3}', '{"text": 4}', r'{"text": "\ud800\u2028b"}']
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    solve_file(FileJob("in.jsonl", "out.jsonl"), Measurer())
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()]
    assert [row["answer"] for row in rows] == ["-1", None, None, None, "-3"]
    assert [row["reason"][:7] for row in rows[1:4]] == ["line 2:", "line 3:", "line 4:"]
    assert (rows[1]["status"], rows[1]["question"], rows[2]["id"]) == ("error", "{oops", 3)


@pytest.mark.parametrize("form", ["csv", "xlsx", "jsonl"])
def test_a_language_model_adds_whether_the_parser_agreed(form):
    def answer(texts):
        for text in texts:
            yield Solution(Status.UNCERTAIN, Fraction(1), text, source="llm", agreed=False)

    write_records("in.jsonl", [{"question": "Why?", "agreed": "by Al"}])
    solve_file(FileJob("in.jsonl", f"out.{form}", asks_llm=True), answer)
    [row] = rows_of(f"out.{form}")
    assert (str(row["agreed"]).lower(), row["input_agreed"]) == ("false", "by Al")


def test_formulas_stay_text(tmp_path):
    write_records("in.jsonl", [{"question": "=1+1", "@note": "-2+3", "control": "a\x01"}])
    solve_file(FileJob("in.jsonl", "out.xlsx"), Measurer())
    solve_file(FileJob("in.jsonl", "out.csv"), Measurer())
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["question"], row["'@note"], row["answer"]) == ("'=1+1", "'-2+3", "-4")


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "txt", "xlsx", "parquet"])
def test_an_interrupted_run_goes_on(tmp_path, form):
    many_problems()
    solve_file(FileJob("in.jsonl", f"whole.{form}"), Measurer())
    job = FileJob("in.jsonl", f"out.{form}")
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            solve_file(job, Measurer(lasts=ROWS_PER_CHECKPOINT + 5))
    last = Measurer()
    summary = solve_file(job, last)
    assert (summary.resumed, summary.statuses) == (2 * ROWS_PER_CHECKPOINT, {"solved": 100})
    assert len(last.seen) == 100 - summary.resumed
    assert rows_of(f"out.{form}") == rows_of(f"whole.{form}")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("change", ["input", "output", "note", "settings"])
def test_a_changed_run_starts_again(tmp_path, change):
    many_problems()
    with pytest.raises(KeyboardInterrupt):
        solve_file(FileJob("in.jsonl", "out.jsonl"), Measurer(lasts=50))
    if change == "input":
        many_problems(90)
    elif change != "settings":
        (tmp_path / f"out.jsonl.rows{'.resume' * (change == 'note')}").write_text("{")
    job = FileJob("in.jsonl", "out.jsonl", settings="z3" if change == "settings" else "")
    assert solve_file(job, Measurer()).resumed == 0
    assert [row["id"] for row in rows_of("out.jsonl")] == [row["id"] for row in rows_of("in.jsonl")]


def test_the_input_is_never_overwritten(tmp_path):
    many_problems(2)
    (tmp_path / "link.jsonl").symlink_to("in.jsonl")
    with pytest.raises(NeurosymError, match="overwrite the input"):
        solve_file(FileJob("in.jsonl", "link.jsonl"), Measurer())
    assert len(rows_of("in.jsonl")) == 2


def test_a_refused_input_leaves_the_old_output(tmp_path):
    write_records("in.jsonl", [{"story": "Why?"}])
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(NeurosymError, match="found 'story'.*--column"):
        solve_file(FileJob("in.jsonl", "out.csv"), Measurer())
    assert (tmp_path / "out.csv").read_text() == "old"


@pytest.mark.parametrize(("target", "cause"), [("out.pdf", ".jsonl"), ("no/out.csv", "No such")])
def test_a_bad_output_name(target, cause):
    many_problems(1)
    with pytest.raises(NeurosymError, match=cause):
        solve_file(FileJob("in.jsonl", target), Measurer())


@pytest.mark.parametrize("form", [None, "csv"])
def test_pipes(monkeypatch, capsys, form):
    piped = io.BufferedReader(io.BytesIO(b"One?\nThree?\n"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    solve_file(FileJob("-", "-", target_form=form), Measurer())
    lines = capsys.readouterr().out.splitlines()
    rows = csv.DictReader(lines) if form else map(json.loads, lines)
    assert [(row["question"], row["answer"]) for row in rows] == [("One?", "-4"), ("Three?", "-6")]


def test_plain_text_shows_the_question_that_was_solved_or_the_broken_row(tmp_path):
    (tmp_path / "in.csv").write_text("question,story\nold?,new?\na,b,c\n")
    solve_file(FileJob("in.csv", "out.txt", column="story"), Measurer())
    assert (tmp_path / "out.txt").read_text() == "new?\t-4\tsolved\na,b,c\t\terror\n"


def test_a_body_is_joined_as_evaluate_joins_it():
    write_records("in.csv", [{"Body": "Al has 2 cats", "Question": "How many?"}])
    solve_file(FileJob("in.csv", "out.csv"), solver := Measurer())
    assert solver.seen == ["Al has 2 cats. How many?"]


def test_parquet_keeps_numbers_and_writes_the_rest_as_text():
    columns = {"id": [1, 2], "day": [date(2020, 1, 2), None], "question": ["One?", None]}
    pq.write_table(pa.table(columns), "in.parquet")
    solve_file(FileJob("in.parquet", "out.parquet"), Measurer())
    table = pq.read_table("out.parquet").to_pydict()
    assert (table["id"], table["day"]) == ([1, 2], ["2020-01-02", None])
    assert (table["value"], table["status"]) == ([-4.0, None], ["solved", "error"])
    assert table["reason"][1] == "row 2: 'question' is empty"


def test_a_problem_that_fails_costs_only_its_row():
    def solve_many(texts):
        for text in texts:
            is_bad = text == "x?"
            yield Solution(Status.ERROR if is_bad else Status.SOLVED, question=text)

    many_problems(3)
    solve_file(FileJob("in.jsonl", "out.csv", explain=True), solve_many)
    assert [row["status"] for row in rows_of("out.csv")] == ["solved", "error", "solved"]


def test_a_folder_is_no_output():
    many_problems(1)
    with pytest.raises(NeurosymError, match="is a folder"):
        solve_file(FileJob("in.jsonl", "."), Measurer())
