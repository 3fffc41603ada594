import json
from fractions import Fraction
from pathlib import Path

import pytest

from neurosym.datasets.problems import NO_ANSWER
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.lang.files import read_number


@pytest.fixture
def read(tmp_path):
    def read(content, name="set.json", **options):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return read_problems(path, **options)

    return read


def test_rows_of_version_1():
    figs, socks, bo, hats = read_problems(Path(__file__).parent / "fixtures/problems-v1.jsonl")
    assert (figs.id, figs.category, figs.answer, figs.equation) == ("figs", "change", 5, "9 - 4")
    assert (socks.tree, socks.left_out) == ("7 2 [OP_FDIV]", NO_ANSWER)
    assert bo.graph.endswith("ask bo")
    assert (hats.answer, hats.left_out) == (None, None)


def test_a_blank_cell_does_not_mark_a_problem_unanswerable(read):
    cost, blank = read('Problem,Answer\nWhat is the cost?,"$1,200.50"\nAnd now?,\n', "own.csv")
    assert (cost.question, cost.answer) == ("What is the cost?", Fraction("1200.5"))
    assert blank.left_out == NO_ANSWER


def test_mawps(read):
    row = {"iIndex": 7, "sQuestion": "Halve 5 . ", "lEquations": ["X=5/2"], "lSolutions": [2.5]}
    one, two = read([row, row | {"lSolutions": [1, 2]}])
    assert (one.id, one.answer, one.equation, one.decimals) == ("7", Fraction(5, 2), "X=5/2", 1)
    assert (two.answer, two.left_out) == ((1, 2), None)


def test_several_answers(read):
    system = {"question": "Q?", "equations": ["a+b=24.0", "a-b=2.0"], "answers": [13.0, 11.0]}
    listed = {"question": "Q?", "answer": ["2 1/2 cups", "Ana"]}
    alg514, own, one = read([system, listed, {"question": "Q?", "answer": [4]}])
    assert (alg514.answer, alg514.equation) == ((13, 11), "a+b=24.0; a-b=2.0")
    assert (own.answer, one.answer) == ((Fraction(5, 2), "Ana"), 4)
    assert read('question,answer\nQ?,"[3, 4]"\n', "own.csv")[0].answer == (3, 4)


def test_asdivs_unit_is_kept(read):
    row = {"Solution-Type": "Sum", "Body": "Hm.", "Question": "Q?"}
    problems = read([row | {"Answer": answer} for answer in ("9 (square feet)", "9")])
    assert [problem.unit for problem in problems] == ["square feet", None]


def test_gsm8k(read):
    (problem,) = read({"question": "How far?", "answer": "2*600=<<2*600=1200>>1200\n#### 1,200"})
    assert (problem.dataset, problem.answer) == ("gsm8k", 1200)
    assert problem.worked == "2*600=<<2*600=1200>>1200"


def test_gsm_symbolic(read):
    (problem,) = read({"id": 0, "instance": 0, "question": "Q?", "answer": "0", "reply": "Zero."})
    assert (problem.id, problem.instance, problem.answer, problem.reply) == ("0", 0, 0, "Zero.")


def test_svamp_body_gets_its_full_stop(read):
    (problem,) = read([{"Body": "Al has 2 cats", "Question": "How many?", "Answer": 2.0}])
    assert (problem.question, problem.decimals) == ("Al has 2 cats. How many?", 0)


def test_mathcamps(read):
    row = {"standard": "K", "question": "Q?", "answer": "7/2", "program": ["var a = 1"]}
    (problem,) = read([row])
    assert (problem.answer, problem.program) == (Fraction(7, 2), ("var a = 1",))


def test_dmath_in_each_language(read):
    row = {"category": "Comparison", "question_en": "Who?", "question_ko": "누구?"}
    rows = {"12": row | {"answer_en": "Mina", "answer_ko": "미나", "solution_abst_ko": "미나"}}
    (english,), (korean,) = read(rows), read(rows, lang="ko")
    assert (english.id, english.category, english.answer) == ("12", "Comparison", "Mina")
    assert (korean.question, korean.answer, korean.tree) == ("누구?", "미나", "미나")


@pytest.mark.parametrize(
    ("written", "answer", "left_out"),
    [
        ("9 (plums)", 9, None),
        ("5/2", Fraction(5, 2), None),
        ("Teal", "Teal", None),
        ("4 (cats); 6 (dogs)", "4 (cats); 6 (dogs)", "several answers"),
        ("5:8", "5:8", "a ratio or a time as the answer"),
        ("The red team", "The red team", "a phrase as the answer"),
    ],
)
def test_asdiv(read, written, answer, left_out):
    (problem,) = read(
        '<?xml version="1.0" encoding="utf-8"?><Set><Problem ID="p" Grade="2"><Body>Hm.</Body>'
        "<Question>Well?</Question><Solution-Type>Sum</Solution-Type>"
        f"<Answer>{written}</Answer></Problem></Set>"
    )
    assert (problem.question, problem.category, problem.grade) == ("Hm. Well?", "Sum", 2)
    assert (problem.answer, problem.left_out) == (answer, left_out)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "no problems"),
        ('{"answer": 2}\n', "item 1: it has no 'question'"),
        ([{"question": "Q?"}], "no 'answer'"),
        ([{"question": "Q?", "answer": [[1]]}], "a flat list"),
        ([{"question": "Q?", "answer": 1, "version": 2}], "version is 2"),
        ("<Set><Problem>", "not well-formed"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entities"),
    ],
)
def test_bad_files_say_what_is_wrong(read, content, message):
    with pytest.raises(NeurosymError, match=message):
        read(content)


def test_missing_file_and_unknown_language(tmp_path):
    with pytest.raises(NeurosymError, match="absent.json"):
        read_problems(tmp_path / "absent.json")
    with pytest.raises(NeurosymError, match="en or ko"):
        read_problems(tmp_path, lang="fr")


@pytest.mark.parametrize(
    ("text", "value"),
    [("-2 1/2", Fraction(-5, 2)), ("1e-05", Fraction(1, 10**5)), ("1/0", None), ("2E3", None)],
)
def test_read_number(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("svamp/dev.json", 246),
        ("asdiv/dev.xml", 600),
        ("dmath/dev.json", 200),
        ("gsm8k/dev.jsonl", 473),
        ("textbook/dev.jsonl", 201),
        ("exam/dev.jsonl", 90),
        ("alg514/train.jsonl", 473),
        ("unanswerable/dev.jsonl", 400),
        ("korean/trees.jsonl", 1148),
    ],
)
def test_published_files(data_dir, name, count):
    assert len(read_problems(data_dir / name)) == count


def test_a_workbooks_blank_answer_is_missing_too(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["question", "answer"], ["How many?", 4], ["And now?", None]):
        book.active.append(row)
    book.save(tmp_path / "own.xlsx")
    assert [p.left_out for p in read_problems(tmp_path / "own.xlsx")] == [None, NO_ANSWER]


def test_a_bad_row_is_reported_and_the_rest_go_on(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        '{"question": "A?", "answer": 1}\n{oops\n{"question": "B?", "answer": "9.00E+02"}'
    )
    first, bad, last = read_problems(path)
    assert (first.answer, last.answer) == (1, 900)
    assert bad.left_out.startswith("line 2: ")


@pytest.mark.parametrize("heading", ["Questions", "Word Problem", "text"])
def test_rows_take_every_heading_that_solve_does(read, heading):
    [problem] = read(f"{heading},Answer\nHow many?,9\n", "set.csv")
    assert (problem.question, problem.answer) == ("How many?", 9)


@pytest.mark.parametrize(
    ("written", "answer"),
    [("9 figs", 9), ("$2.50 each", 2.5), ("12%", 12), ("2 million", "2 million"), ("3A", "3A")],
)
def test_an_answer_loses_its_unit(read, written, answer):
    assert read([{"question": "How much?", "answer": written}])[0].answer == answer


def test_a_body_with_no_answer_is_not_taken_as_unanswerable(read):
    assert read("body,question\nAl has 2 cats,How many?\n", "set.csv")[0].left_out == NO_ANSWER
