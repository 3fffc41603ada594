import csv
from pathlib import Path

import openpyxl
import pytest

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.mathdb.workbook.reader import first_instances, place_rows, read_mathdb
from neurosym.mathdb.workbook.rows import Annotation, is_annotated, read_annotations

SAMPLE = Path(__file__).parent / "fixtures" / "mathdb.csv"


@pytest.fixture
def cells():
    return list(csv.reader(SAMPLE.read_text(encoding="utf-8").splitlines()))


def save(folder, cells, sheet="Labels"):
    book = openpyxl.Workbook()
    book.active.append(["A cover note"])
    page = book.create_sheet(sheet)
    for row in cells:
        page.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def test_texts_become_character_spans():
    problems = read_mathdb(SAMPLE)
    first = problems[0].relations[0]
    assert (first.arg1, first.arg2, first.connective) == ((0, 17), (18, 39), (18, 22))
    assert first.sense is Sense.INCREASE
    assert problems[0].clauses == [(0, 17), (18, 39), (40, 68)]
    assert [p.source for p in first_instances(problems, 1)] == ["100", "101", "102", "103"]


def test_case_and_spaces_in_headers_and_senses_do_not_matter(tmp_path, cells):
    cells[0] = [f" {name.upper().replace('-', ' ')} " for name in cells[0]]
    cells[1][-1] = " change . INCREASE "
    path = save(tmp_path, cells)
    assert is_annotated(path)
    assert read_annotations(path) == read_annotations(SAMPLE)


@pytest.mark.parametrize(
    ("column", "text", "message"),
    [
        (10, "Change.Grow", "'Change.Grow' is not a sense"),
        (10, "", "Sense is empty"),
        (5, "1", "already has DR_Position 1"),
        (5, "second", "DR_Position is 'second'"),
        (6, "maybe", "Relation_Type is 'maybe'"),
        (3, "", "question is empty"),
    ],
)
def test_a_bad_cell_names_its_sheet_and_row(tmp_path, cells, column, text, message):
    cells[2][column] = text
    with pytest.raises(NeurosymError, match=f"sheet Labels, row 3: .*{message}"):
        read_annotations(save(tmp_path, cells))


@pytest.mark.parametrize("name", ["Sense", "Arg-1-Text", "question"])
def test_a_missing_column_is_named_with_its_sheet(tmp_path, cells, name):
    cells[0][cells[0].index(name)] = "notes"
    path = save(tmp_path, cells, "Annotations")
    assert is_annotated(path)
    with pytest.raises(NeurosymError, match=f"heet Annotations.*row.*{name}"):
        read_annotations(path)


def test_text_that_is_not_in_its_question_is_reported(tmp_path, cells):
    cells[1][9], cells[2][8] = "however", "How many ducks?"
    problem = read_mathdb(save(tmp_path, cells))[0]
    assert [str(cell).partition("sheet ")[2] for cell in problem.unplaced] == [
        "Labels, row 2: DC 'however' is not within the two arguments",
        "Labels, row 3: Arg-2-Text 'How many ducks?' is not in its question after Arg-1",
    ]
    assert [relation.connective_is_known for relation in problem.relations] == [False]


def test_repeated_clauses_are_taken_in_order():
    question = "Ivo ate 2. Ivo ate 2. Ivo ate 2."
    rows = [Annotation(question, at, "Ivo ate 2.", "Ivo ate 2.", Sense.OTHER) for at in (1, 2)]
    assert place_rows(rows)[0].clauses == [(0, 10), (11, 21), (22, 32)]


def test_spelling_that_programs_vary_is_one_problem(tmp_path, cells):
    cells[3][1] = "1.0"
    cells[3][3] = cells[3][3].replace("ë", "e\u0308")
    cells[3][8] = cells[3][8].replace(" ", "\xa0")
    spans = [problem.relations for problem in read_mathdb(save(tmp_path, cells))]
    assert spans == [problem.relations for problem in read_mathdb(SAMPLE)]
