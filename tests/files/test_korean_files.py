import codecs
import io
import json
import sys
import unicodedata
from fractions import Fraction

import pytest

from neurosym.datasets.problems import Problem
from neurosym.datasets.reader import read_problems
from neurosym.evaluation.perturbations import add_distractor
from neurosym.evaluation.scoring import is_correct
from neurosym.files.reader import read_records, read_text
from neurosym.files.solving import FileJob, solve_file
from neurosym.ir.columns import aligned
from neurosym.solvers.solution import Solution, Status

# 똠 is in CP949 but not in EUC-KR.
FIRST, SECOND = "똠얌꿍이 3그릇 있고, 1그릇을 먹었다. 몇 그릇 남았는가?", "끈 4㎝의 2배를 구하시오."
BOTH = [FIRST, SECOND]
ROWS = [{"번호": 1, "문제": FIRST}, {"번호": 2, "문제": SECOND}]
FILES = {
    "a.txt": f"{FIRST}\n{SECOND}\n",
    "a.csv": f'번호,문제\n1,"{FIRST}"\n2,{SECOND}\n',
    "a.tsv": f"3월 숙제\n\n문항\t질문\n1\t{FIRST}\n2\t{SECOND}\n",
    "a.json": json.dumps(ROWS, ensure_ascii=False, indent=1),
    "a.jsonl": "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS),
    "no-header.csv": f'"{FIRST}"\n{SECOND}\n',
    "paragraphs.txt": f"{FIRST}\n\n{SECOND}\n".replace("몇 그릇 ", "몇 그릇\n"),
    "gaps.txt": f"{FIRST}\n{SECOND}\n\n",
}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(name, text, encoding="cp949"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return saved


def questions(path):
    return [record.question() for record in read_records(path)]


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_layouts_and_encodings(saved, name, encoding):
    assert questions(saved(name, FILES[name].replace("\n", "\r\n"), encoding)) == BOTH


def test_standard_input(monkeypatch):
    stream = io.BufferedReader(io.BytesIO(FILES["a.csv"].encode("cp949")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert questions("-") == BOTH


def test_korean_may_come_late_and_settles_the_signs_before_it(saved):
    lines = ["What is 1 + 1?"] * 12_000 + ["What is 3 × 4?"] + ["Why?"] * 500 + [FIRST, "책"]
    assert read_text(saved("a.txt", "\n".join(lines))).split("\n") == lines


@pytest.mark.parametrize(
    "text",
    ["It is 20°C.", "What is ¼÷½÷8?", "3 ···· 4", "AÇÃO", "¿Él tiene 3?", "Åsa’s", "“Zoé’s”—é"],
)
def test_western_text_stays_western(saved, text):
    assert read_text(saved("a.txt", f"{text}\n{text}", "cp1252")) == f"{text}\n{text}"


def test_a_damaged_or_joined_file_loses_only_the_damage(tmp_path):
    path, utf8, cp949 = tmp_path / "a.txt", SECOND.encode(), SECOND.encode("cp949")
    path.write_bytes(b"\n".join([utf8, cp949, utf8, b"\xff" + cp949]))
    *whole, damaged = read_records(path)
    assert [record.question() for record in whole] == [SECOND] * 3
    assert "not text" in damaged.error and damaged.raw_question().endswith(SECOND)


def test_a_stray_blank_line_does_not_join_problems_that_have_no_question_mark(saved):
    lines = [SECOND, "5와 7의 합을 구하여라", "사과는 모두 몇 개입니까"]
    assert questions(saved("a.txt", "\n".join([*lines, "", SECOND]))) == [*lines, SECOND]


def test_a_short_problem_is_no_heading(saved):
    assert questions(saved("a.csv", "3과 4의 합은?\n")) == ["3과 4의 합은?"]


def test_headings_and_answers(saved):
    answers = ["9개", "3만 원", "15%", "3분의 2", "약 2.5 kg", "12㎠", "정국", "5A", "1시간 5분"]
    heading = unicodedata.normalize("NFD", "번호,유형,문제,정답")
    rows = [f"{n},덧셈,{SECOND},{answer}" for n, answer in enumerate(answers)]
    problems = read_problems(saved("a.csv", "\n".join([heading, *rows]), "utf-8"))
    assert (problems[1].id, problems[1].category, problems[1].question) == ("1", "덧셈", SECOND)
    numbers = [9, 30000, 15, Fraction(2, 3), Fraction(5, 2), 12]
    assert [problem.answer for problem in problems] == numbers + answers[6:]


@pytest.mark.parametrize(
    ("gold", "given", "is_right"),
    [
        ("정국", "정국이는", True),
        ("정국이", "정국", True),
        ("(가)", "㈎", True),
        ("은행나무", "은행 나무", True),
        ("100원", Fraction(100), True),
        ("100원", "100원", True),
        ("100원", "500원", False),
        ("정은", "정", False),
        ("고양이", "고양", False),
        ("(가)", "(나)", False),
    ],
)
def test_labels(gold, given, is_right):
    assert is_correct(Problem("누가 더 많습니까?", gold), given) is is_right


def test_rounding_that_the_question_asks_for():
    asked = Problem("반올림하여 소수 첫째 자리까지 구하시오.", Fraction("2.5"), decimals=1)
    assert is_correct(asked, Fraction("2.46"))
    assert not is_correct(Problem(SECOND, Fraction("2.5"), decimals=1), Fraction("2.46"))


def test_a_distractor_is_a_korean_sentence_between_the_others():
    story, question = FIRST.split(". ")
    added = add_distractor(FIRST).removeprefix(f"{story}. ").removesuffix(f" {question}")
    assert added.endswith("니다.") and any(map(str.isdigit, added)) and "그릇" not in added


def echo(texts):
    return (Solution(Status.SOLVED, text, text) for text in texts)


@pytest.mark.parametrize(
    ("text", "encoding", "is_marked"),
    [(FIRST, "cp949", True), (FIRST, "utf-8-sig", True), (FIRST, "utf-8", False)]
    + [("Zoé?", "cp1252", False)],
)
def test_a_table_from_excel_is_marked_for_excel(saved, tmp_path, text, encoding, is_marked):
    solve_file(FileJob(saved("a.csv", f'question\n"{text}"\n', encoding), "out.csv"), echo)
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8) is is_marked
    assert questions("out.csv") == [text]


@pytest.mark.parametrize(("lang", "asked"), [(None, "Who?"), ("en", "Who?"), ("ko", "누구?")])
def test_the_language_picks_a_side(saved, lang, asked):
    path = saved("a.json", json.dumps([{"question_ko": "누구?", "question_en": "Who?"}]))
    solve_file(FileJob(path, "out.jsonl", lang=lang), echo)
    assert [row.get("answer") for row in read_records("out.jsonl")] == [asked]


def test_a_lone_korean_side_needs_no_option(saved):
    path = saved("a.json", json.dumps([{"question_ko": "누구?", "answer_ko": "미나"}]))
    assert [(p.question, p.answer) for p in read_problems(path)] == [("누구?", "미나")]


@pytest.mark.parametrize(("lang", "resumed"), [("ko", 32), ("en", 0), (None, 0)])
def test_a_run_resumes_only_in_its_own_language(saved, lang, resumed):
    def interrupted(texts):
        for count, solution in enumerate(echo(texts)):
            if count == 40:
                raise KeyboardInterrupt
            yield solution

    path = saved("a.csv", "문제\n" + f"{SECOND}\n" * 50)
    with pytest.raises(KeyboardInterrupt):
        solve_file(FileJob(path, "out.csv", lang="ko"), interrupted)
    assert solve_file(FileJob(path, "out.csv", lang=lang), echo).resumed == resumed
    assert [row.get("문제") for row in read_records("out.csv")] == [SECOND] * 50


def test_columns_line_up():
    rows = [["덧셈", "1"], [unicodedata.normalize("NFD", "합"), "셋"], ["total", "10"]]
    lines = [unicodedata.normalize("NFC", line) for line in aligned(rows)]
    assert lines == ["덧셈    1", "합     셋", "total  10"]
