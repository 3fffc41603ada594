"""However problems are laid out and saved, each is its own row, or the run says which is not."""

import csv
import io
import json
import random
import textwrap
import zipfile

import openpyxl
import pytest

from neurosym.errors import ColumnError, NeurosymError
from neurosym.files.reader import read_records
from neurosym.files.writer import write_records

KIM = "Kim had 9 figs and ate 4. How many are left?"
RAJ = "Raj has 3 boxes of 6 eggs. How many eggs is that?"
ONE_LINE = [
    KIM,
    RAJ,
    "A bus holds 40 people, and 28 are on it. How many more can board?",
    "What is 15% of 80?",
    "Zoé’s ribbon is 3½ m long. She cuts off 2 m. Find the length that is left.",
    "Work out 144 ÷ 12.",
    "Mr. Osei plants 7 rows of 8 beans. Calculate how many beans he plants.",
    'A shelf is 30" wide and a book is 2" thick. How many books fit?',
]
KOREAN = [
    "사과가 9개 있었는데 4개를 먹었습니다. 남은 사과는 몇 개입니까?",
    "한 상자에 6개씩 3상자가 있다. 모두 몇 개인지 구하시오.",
    "5와 7의 합을 구하여라",
]
SEVERAL_LINES = [
    "Ola had 52 beads and used 17. How many are left?\nA) 35\nB) 45\nC) 69\nD) 25",
    "Ben has 36 stamps, 4 to a page. How many pages does he fill?\nA 8\nB 9\nC 32\nD 40",
    "A hat costs $20 and is 10% off. What is the price?\n(1) $2\n(2) $10\n(3) $18\n(4) $22",
    "A rug is 9 m by 4 m.\n(a) What is its area?\n(b) What is its perimeter?",
    "A class has 12 boys and 18 girls.\nPart A: How many is that?\nPart B: How many teams of 5?",
    "Pencil 20p\nRuler 45p\nRubber 15p\nHow much do 2 pencils and 3 rulers cost?",
    "Item | Price\nTea | $2\nBun | $3\nIda buys 2 teas and a bun. How much does she pay?",
    "A cafe sells these:\nSoup\t$4\nRoll\t$1\nWhat do 2 soups and a roll cost?",
    "A rope of 10 m is cut in 3. How long is each piece?\nRound your answer to 2 decimal places.",
    "연필이 12자루 있다. 4명이 나누면 한 명은 몇 자루씩 갖는가?\n① 2자루\n② 3자루\n③ 4자루",
]
TITLES = ["Week one", "Week 2", "Fractions", "Chapter 4 Review", "Name: ________", "3월 숙제"]


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8", **options):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return list(read_records(path, **options))

    return read


def questions(records):
    return [record.question() for record in records]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(saved)
    return saved.getvalue()


def test_headings_and_blank_lines_join_no_problems(read):
    lines = ["Week one", *ONE_LINE[:2], "", "Week two", *ONE_LINE[2:4]]
    assert questions(read("a.txt", "\n".join(lines))) == list(filter(None, lines))


@pytest.mark.parametrize("problem", SEVERAL_LINES)
def test_a_problem_of_several_lines_is_one_row_and_keeps_them(read, problem):
    (question,) = questions(read("a.txt", problem))
    assert question.split() == problem.split()
    assert question.count("\n") == problem.count("\n") or "Round your" in problem


@pytest.mark.parametrize(
    "lines",
    [
        ["Solve each of these.", "1. 3 + 4", "2. 5 + 6", "3. 7 × 8"],
        [f"a) {KIM}", f"b) {RAJ}"],
        ["Answer both questions.", f"a) {KIM}", f"b) {RAJ}"],
        ["Questions", f"1) {KIM}", f"2) {RAJ}"],
        ["Kim had 9 figs and ate 4 of them.", RAJ, "Half of 10", "Double 6"],
        ["what is 3 + 4", "What is 5 + 6", "what is 7 + 8"],
        [KIM, f"A. {RAJ}"],
    ],
)
def test_a_list_gives_a_row_a_line(read, lines):
    assert questions(read("a.txt", "\n".join(lines))) == lines


@pytest.mark.parametrize(
    "problem",
    [
        "Kim had 9 figs and ate 4. How many are left?\nHow many would she have with 5 more?",
        "Kim had 9 figs.\nRaj had 5 and ate 1. How many do they have?",
        "The number of figs that Kim bought was\n12. How many are left if she eats 4?",
        "A shop sells pens at $2.\n(1) What do 3 cost?\n(2) What do 5 cost?",
        "What is 6 × 7?\n\nA. 36\n\nB. 42",
        "Problem 3\nKim had 9 figs.\n\nHow many are left if she eats 4?",
    ],
)
def test_a_paragraph_that_is_one_problem_stays_whole(read, problem):
    rows = questions(read("a.txt", f"{RAJ}\n\n{problem}\n\n{KIM}"))
    assert [row.split() for row in rows] == [RAJ.split(), problem.split(), KIM.split()]


@pytest.mark.parametrize("ending", ["\f", "\v", "\u2028", "\x85"])
def test_a_word_processors_line_breaks_part_problems(read, ending):
    assert questions(read("a.txt", KIM + ending + RAJ)) == [KIM, RAJ]


@pytest.mark.parametrize("header", [[["id", "type", "prompt"]], []])
@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_cell_that_says_text_makes_no_header(read, form, header):
    rows = [*header, ["1", "text", KIM], ["2", "text", RAJ]]
    content = "\n".join(map(",".join, rows)) if form == "csv" else workbook(a=rows)
    with pytest.raises(ColumnError, match="--column"):
        read(f"a.{form}", content)
    if header:
        assert [r.question("prompt") for r in read(f"a.{form}", content, column="prompt")] == [
            KIM,
            RAJ,
        ]


def test_problems_above_a_heading_are_not_skipped(read):
    assert questions(read("a.csv", f"{KIM}\nProblem\n{RAJ}")) == [KIM, "Problem", RAJ]


def test_stray_quotation_marks_join_no_rows(read):
    texts = [f'"{KIM}', RAJ, 'How many 2 inch pieces make 6"', KIM]
    rows = [f"{n}\t{text}" for n, text in enumerate(texts)]
    assert questions(read("a.tsv", "\n".join(["id\tquestion", *rows]))) == texts
    first, *rest = read("a.csv", "\n".join(["id,question", *rows]).replace("\t", ","))
    assert "quotation mark" in first.error and questions(rest) == texts[1:]
    assert questions(read("a.csv", "\n".join(["question", *texts]))) == texts


def test_a_formula_with_no_stored_value_is_an_error_row(read):
    content = workbook(a=[["question"], [KIM], ['="What is "&2&"+3?"'], [RAJ]])
    first, formula, last = read("a.xlsx", content)
    assert questions([first, last]) == [KIM, RAJ]
    assert "no stored value" in formula.error and formula.raw_question().startswith('="What')

    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as z,
    ):
        for name in old.namelist():
            z.writestr(name, old.read(name).replace(b'r="A3"', b'r="A3" t="str"'))
    assert questions(read("blank.xlsx", out.getvalue())) == [KIM, RAJ]


@pytest.mark.parametrize("first", [[["question"], [KIM]], [[KIM]]])
def test_a_second_sheet_of_problems_is_not_passed_over(read, first):
    with pytest.raises(NeurosymError, match="--sheet"):
        read("a.xlsx", workbook(one=first, two=[[RAJ]]))


def test_a_repeated_id_replaces_no_row(read):
    content = f'{{"7": {{"question": "{KIM}"}}, "7": {{"question": "{RAJ}"}}}}'
    assert questions(read("a.json", content)) == [KIM, RAJ]


def test_a_long_cell_is_read(read):
    (record,) = read("a.csv", f'note,question\n"{"x" * 200_000}",{KIM}\n')
    assert (len(record.get("note")), record.question()) == (200_000, KIM)


@pytest.mark.parametrize("letter", ["x", "😀"])
def test_a_long_value_goes_on_in_a_workbooks_next_cell(tmp_path, letter):
    write_records(tmp_path / "a.xlsx", [{"note": letter * 40_000, "question": KIM}])
    (record,) = read_records(tmp_path / "a.xlsx")
    *notes, question = record.fields.values()
    assert ("".join(notes), question) == (letter * 40_000, KIM)
    assert list(record.fields)[:2] == ["note", "note (2)"]
    assert all(len(note.encode("utf-16-le")) <= 2 * 32_767 for note in notes)


def as_a_sheet(rng, problems):
    """The text, and its rows."""
    label = rng.choice(["", "", "{}. ", "{}) ", "Q{}: ", "Problem {}\n"])
    gap = rng.choice(["\n", "\n\n"])
    width = rng.choice([500, rng.randint(30, 70)]) if label or gap == "\n\n" else 500
    text, rows = "", []
    for number, problem in enumerate(problems, 1):
        if rng.random() < 0.2:
            rows.append(rng.choice(TITLES))
            text += f"\n{rows[-1]}\n" + "\n" * (not label and "\n" in problem)
        rows.append(label.format(number) + problem)
        text += (rows[-1] if "\n" in rows[-1] else textwrap.fill(rows[-1], width)) + gap
    return text, rows


def as_a_table(rng, problems, form):
    columns = rng.sample(["id", "type", "note"], rng.randint(0, 3))
    columns.insert(rng.randint(0, len(columns)), rng.choice(["question", "Problem", "TEXT"]))
    rows = [
        [{"id": n, "type": "text", "note": rng.choice(["", "a, b"])}.get(c, text) for c in columns]
        for n, text in enumerate(problems)
    ]
    if form in ("json", "jsonl"):
        items = [json.dumps(dict(zip(columns, row, strict=True))) for row in rows]
        return "\n".join(items) if form == "jsonl" else f"[{','.join(items)}]"
    rows.insert(rng.randint(0, len(rows)), [])
    rows = [[rng.choice(TITLES)]] * rng.randint(0, 1) + [columns, *rows]
    if form == "xlsx":
        return workbook(a=rows)
    delimiter = "\t" if form == "tsv" else rng.choice(",;")
    csv.writer(saved := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("form", "count"),
    [("txt", 400), ("csv", 100), ("tsv", 100), ("json", 20), ("jsonl", 20), ("xlsx", 10)],
)
@pytest.mark.slow
def test_each_problem_comes_back_as_its_own_row(read, form, count):
    for seed in range(count):
        rng = random.Random(seed)
        problems = rng.sample(ONE_LINE + KOREAN + SEVERAL_LINES, rng.randint(1, 6))
        if form == "txt":
            content, problems = as_a_sheet(rng, problems)
        else:
            content = as_a_table(rng, problems, form)
        if form != "xlsx":
            content = content.replace("\n", rng.choice(["\n", "\r\n"]))
        records = read(f"a.{form}", content, rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
        assert [q.split() for q in questions(records)] == [p.split() for p in problems], content
