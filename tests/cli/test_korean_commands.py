"""The commands with the shipped Korean model, on problems plain enough for any version of it."""

import json
from pathlib import Path

import pytest

from neurosym import Solver
from neurosym.cli.main import main
from neurosym.files.reader import read_records

KOREAN = "민수는 사과를 12개 가지고 있었는데 3개를 먹었습니다. 남은 사과는 몇 개입니까?"
ENGLISH = "Tom had 12 apples and ate 4. How many are left?"


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("options", [[], ["--lang", "ko"]])
def test_one_problem(capsys, options):
    def printed(*words):
        assert main([*words, KOREAN, *options]) == 0
        return capsys.readouterr().out

    assert json.loads(printed("solve", "--json"))["answer"] == "9"
    assert printed("compile", "--to", "tree") == "12 3 [OP_SUB]\n"
    assert printed("parse").startswith("1. 민수는 사과를 12개")
    assert '<ol class="ns-text" data-group lang="ko">' in printed("inspect", "-o", "-")


@pytest.mark.parametrize(
    ("options", "answers"),
    [([], ["9", "8"]), (["--lang", "ko"], ["9", None]), (["--lang", "en"], [None, "8"])],
)
def test_a_mixed_file_in_cp949(options, answers):
    Path("in.csv").write_text(f"문제\n{KOREAN}\n{ENGLISH}\n", encoding="cp949")
    assert main(["solve", "--input", "in.csv", "--output", "out.csv", *options]) == 0
    assert [row.get("answer") for row in read_records("out.csv")] == answers


def test_evaluating_korean_rows(capsys):
    Path("in.csv").write_text(f"유형,문제,정답\n뺄셈,{KOREAN},9개\n", encoding="cp949")
    assert main(["evaluate", "in.csv", "--json"]) == 0
    [figures] = json.loads(capsys.readouterr().out)["files"]
    assert figures["categories"]["뺄셈"]["correct"] == 1


def test_a_language_model_is_asked_in_the_set_language():
    asked = []

    def llm(messages, **options):
        asked.append(messages[-1]["content"].split()[0])
        return "7"

    Solver(llm=llm, lang="ko").solve("3 4")
    Solver(llm=llm).solve("3 4")
    list(Solver(llm=llm).solve_many(["3 4"], lang="ko"))
    assert asked == ["문제:", "Problem:", "문제:"]
