import io
import json
import random
import sys

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neurosym.errors import NeurosymError
from neurosym.files.reader import read_records, read_text
from neurosym.files.writer import write_records

FIRST, SECOND = "Zoé has 3 figs, and eats 1. How many’s that?", "Al has 2; Bo has 5. In all?"
BOTH = [FIRST, SECOND]
CSV = f'id,question\n1,"{FIRST}"\n2,"{SECOND}"\n'
ROWS = [{"id": 1, "question": FIRST}, {"id": 2, "question": SECOND}]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


@pytest.fixture
def read(tmp_path):
    def read(name, content, column=None, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(path, column, **options))

    return read


def questions(records, column=None):
    return [record.question(column) for record in records]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(read, encoding, ending):
    for name, text in {"a.csv": CSV, "a.jsonl": JSONL, "a.txt": "\n".join(BOTH)}.items():
        assert questions(read(name, text.replace("\n", ending).encode(encoding))) == BOTH


LAYOUTS = {
    "semicolons.csv": f'sep=;\nid;Problem\n1;{FIRST}\n2;"{SECOND}"\n',
    "title.csv": f'Problems,\n\n ID , QUESTION \n1,"{FIRST}"\n,\n\n2, "{SECOND}" ,\n',
    "dated.csv": f"# Exported: 2021-09-05\n{CSV}",
    "commas.jsonl": JSONL.replace("\n", ",\n"),
    "one-column.csv": f"text\n{FIRST}\n{SECOND}\n",
    "no-header.csv": f'"{FIRST}"\n"{SECOND}"\n',
    "tabs.txt": f"id\tquestion\n1\t{FIRST}\n2\t{SECOND}\n",
    "array.json": json.dumps(ROWS, indent=2),
    "array.jsonl": json.dumps(ROWS),
    "lines.json": JSONL,
    "no-suffix": JSONL,
    "strings.json": json.dumps(BOTH),
    "wrapped.json": json.dumps({"name": "set", "problems": ROWS}),
    "keyed.json": json.dumps({"a": ROWS[0], "b": ROWS[1]}, indent=1),
    "lists.json": json.dumps({"id": [1, 2], "question": BOTH}),
    "pandas.json": json.dumps({"id": {"0": 1, "1": 2}, "question": {"0": FIRST, "1": SECOND}}),
    "paragraphs.txt": f"{FIRST}\n\n\n{SECOND}".replace(". ", ".\n"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(read, name):
    assert questions(read(name, LAYOUTS[name])) == BOTH


def test_a_body_goes_before_its_question(read):
    assert questions(read("a.json", '{"Body": "Al has 2.", "Question": "How many?"}')) == [
        "Al has 2. How many?"
    ]


def test_stray_blank_lines_do_not_join_problems(read):
    assert questions(read("a.txt", f"{FIRST}\n{SECOND}\n\n{FIRST}\n")) == [*BOTH, FIRST]
    assert questions(read("a.txt", "Al has 2.\nHow many?", form="paragraphs")) == [
        "Al has 2. How many?"
    ]


def test_workbook(read):
    rows = [["Week 3"], [], ["Id", " question ", None], [7, FIRST, "easy"], [], [8, SECOND]]
    records = read("a.xlsx", workbook(notes=[["by Al"]], problems=rows))
    assert [(record.line, record.get("ID")) for record in records] == [(4, 7), (6, 8)]
    assert questions(records) == BOTH
    assert records[0].fields["column_3"] == "easy"


def test_two_sheets_need_a_choice(read):
    content = workbook(one=[["question"], [FIRST]], two=[["question"], [SECOND]])
    with pytest.raises(NeurosymError, match="--sheet"):
        read("a.xlsx", content)
    assert questions(read("a.xlsx", content, sheet="two")) == [SECOND]


def test_standard_input_is_left_open(monkeypatch):
    stream = io.BufferedReader(io.BytesIO(CSV.encode("utf-16")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert questions(read_records("-")) == BOTH
    assert not stream.closed


def test_bad_rows_cost_only_themselves(read):
    records = read(
        "a.csv", 'id,question\n1,"two\nlines"\n2,"open\n3,a,b\n4,"fine"\n5,"open\n6,last'
    )
    assert [(r.line, bool(r.error)) for r in records] == [
        (2, False),
        (4, True),
        (5, True),
        (6, False),
        (7, True),
        (8, False),
    ]
    assert records[2].fields == {"question": "3,a,b"}

    records = read("a.jsonl", '{"question": \n\n7\n' + "[" * 100_000 + "\n" + JSONL)
    assert [r.line for r in records if r.error] == [1, 3, 4]
    assert questions(records[3:]) == BOTH


def test_a_long_array_counts_items_and_names_a_broken_line(read):
    rows = [{"id": number, "question": "Why?"} for number in range(300)]
    text = json.dumps(rows, indent=1).replace("},\n", "},\n\n")
    records = read("a.json", text)
    assert [record.fields for record in records] == rows
    assert [record.place for record in records] == [f"item {n}" for n in range(1, 301)]
    with pytest.raises(NeurosymError, match="line 1253: invalid JSON"):
        read("a.json", text.replace('"id": 250', '"id" 250'))


@pytest.mark.parametrize("header", ["question,text", "question,question", "Question,question"])
def test_two_question_columns_are_not_guessed_between(read, header):
    with pytest.raises(NeurosymError, match="line 2: .* --column"):
        questions(read("a.csv", f"{header}\na,b\n"))


def test_a_named_column(read):
    assert questions(read("a.csv", "text,My Story\na,b\n", "my story"), "my story") == ["b"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,story\n1,Why?\n", "found 'id', 'story'.*--column"),
        ("a.xlsx", "not a zip", "not a readable .xlsx"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1", "save it as .xlsx"),
        ("a.txt", "%PDF-1.4", "not text"),
        ("a.json", '[{"question": "Why?"},', "line 1: invalid JSON"),
    ],
)
def test_unreadable_files_name_the_cause(read, name, content, cause):
    with pytest.raises(NeurosymError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_missing_file(tmp_path):
    with pytest.raises(NeurosymError, match="No such file"):
        list(read_records(tmp_path / "gone.csv"))
    with pytest.raises(NeurosymError, match="No such file"):
        read_text(tmp_path / "gone.txt")


CELLS = st.text("ab1 é字\"',;|\t\n\\{}[]").map(lambda middle: f"Q{middle}?")


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "tsv", "xlsx"])
@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(st.fixed_dictionaries({"note": CELLS, "question": CELLS}), min_size=1, max_size=4))
@pytest.mark.slow
def test_what_is_written_reads_back(tmp_path_factory, form, rows):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{form}"
    write_records(path, rows)
    assert [record.fields for record in read_records(path)] == rows


@pytest.mark.slow
def test_damaged_files_give_rows_or_a_message(read):
    rng = random.Random(0)
    samples = [(name, text.encode()) for name, text in LAYOUTS.items()]
    samples += [("a.csv", CSV.encode("utf-16")), ("a.xlsx", workbook(a=[["question"], [FIRST]]))]
    rows = refusals = 0
    for _ in range(1000):
        name, content = rng.choice(samples)
        damaged = bytearray(content)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(damaged) + 1)
            noise = bytes(rng.choices(b'"\n\r\t,;:[]{}\\ 1\x00\xff\xd8', k=rng.randint(0, 2)))
            damaged[at : at + rng.choice([0, 1, 1, 30])] = noise
        try:
            rows += len(questions(read(name, bytes(damaged))))
        except NeurosymError:
            refusals += 1
    assert rows > 300
    assert refusals > 100
