import io
from dataclasses import replace

import openpyxl
import pytest

from neurosym import NeurosymError, Solution, Status, solve_graph
from neurosym.views.explorer.queue import MAX_PROBLEMS, read_queue, triage

FIGS = "Ana had 9 figs and ate 4. How many are left?"
PENS = "Tom has 3 pens and buys 5 more. How many has he now?"


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Problem"], [FIGS], [PENS]):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"Question\r\n{FIGS}\r\n{PENS}\r\n{FIGS}\r\n".encode("utf-16")),
        ("a.txt", f"{FIGS}\n\n{PENS}\n".encode()),
        ("week 2/3", f'{{"text": "{FIGS}"}}\n{{"text": "{PENS}"}}'.encode()),
        ("A.XLSX", workbook()),
    ],
    ids=["csv", "text", "no suffix", "workbook"],
)
def test_files_as_people_save_them(name, content):
    problems = [{"text": text, "expected": []} for text in (FIGS, PENS)]
    assert read_queue(name, content) == {"problems": problems, "skipped": []}


def test_answers_come_along_and_a_bad_row_is_named():
    queue = read_queue("a.jsonl", f'{{"question": "{FIGS}", "answer": 5}}\n{{"quest'.encode())
    assert queue["problems"] == [{"text": FIGS, "expected": ["5"]}]
    assert [cause[:6] for cause in queue["skipped"]] == ["line 2"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "No problems were found in a.txt"),
        ("a.xlsx", b"not a workbook", "Cannot read a.xlsx"),
        ("a.csv", b"question\n" + b"What is 2 + 2?\n" * (MAX_PROBLEMS + 1), "Split it up"),
    ],
    ids=["empty", "broken", "too many"],
)
def test_a_file_that_cannot_be_used_says_why(name, content, cause):
    with pytest.raises(NeurosymError, match=cause):
        read_queue(name, content)


def test_the_order_of_doubt():
    sure = replace(solve_graph("ask 2 / 3"), confidence=0.99)
    in_order = [
        triage(sure, ["0.5"]),
        triage(Solution(Status.UNSUPPORTED), []),
        triage(replace(sure, status=Status.UNCERTAIN, confidence=0.95), []),
        triage(replace(sure, confidence=0.85), ["0.67"]),
        triage(sure, []),
    ]
    ranks = [each["rank"] for each in in_order]
    assert ranks == sorted(set(ranks))
    doubts = ["the file says 0.5", "it could not be read", "please check it", "", ""]
    assert [each["doubt"] for each in in_order] == doubts
