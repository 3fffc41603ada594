import argparse
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from neurosym.cli import corpus as command
from neurosym.errors import NeurosymError
from neurosym.files.reader import read_records
from neurosym.files.writer import write_records
from neurosym.ir.schemas import Sense
from neurosym.mathdb.annotation.writing import write_annotations
from neurosym.mathdb.workbook.rows import Annotation, read_annotations

SAMPLE = Path(__file__).parents[1] / "mathdb" / "fixtures" / "mathdb.csv"
ROWS = read_annotations(SAMPLE)


@pytest.fixture
def corpus(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)

    def run(*words):
        assert command.run(parser.parse_args(map(str, words))) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in words else printed

    return run


def vote(name, *senses):
    write_annotations(name, [replace(r, sense=s) for r, s in zip(ROWS, senses, strict=False)])
    return name


@pytest.mark.slow
def test_stats_gives_the_papers_counts(corpus, data_dir):
    stats = corpus("stats", data_dir / "mathdb" / "Math-DB-Annotations.xlsx", "--json")
    assert (stats["problems"], stats["relations"], stats["explicit"]) == (11414, 47815, 15011)
    assert list(stats["senses"].values()) == [8412, 6479, 5401, 2083, 478, 1020, 430, 74, 23438]
    assert stats["rejected"] == {"dr_count_mismatch": 1086}
    assert round(stats["yield"], 3) == 0.913


def test_stats_as_text(corpus):
    lines = [" ".join(line.split()) for line in corpus("stats", SAMPLE).splitlines()]
    assert {"Problems 8", "Relations 16", "Explicit 6 37.5%", "Other 8 50.0%"} <= set(lines)


def test_stats_of_a_data_set(corpus):
    problems = [
        {"question": "Add 2 and 3 for me.", "equation": "x = 2 + 3"},
        {"question": "Add 8 and 1 for me.", "equation": "x = (8 + 1)"},
        {"question": "What is twice 4?", "tree": "4 2 [OP_MUL]"},
    ]
    write_records("set.jsonl", problems)
    stats = corpus("stats", "set.jsonl", "--json")
    assert stats["operator_templates"] == 2
    assert stats["lexicon_diversity"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv", "jsonl", "json"])
def test_every_format_reads_back_with_formulas_as_text(corpus, suffix):
    odd = Annotation("=1+1 is 2. Why?", 1, "=1+1 is 2.", "Why?", Sense.OTHER, id="007")
    rows = [replace(odd, confidence=0.25, extra={"Note": "@home"}), *ROWS]
    write_annotations("in.jsonl", rows)
    corpus("convert", "in.jsonl", "--output", f"out.{suffix}")
    back = read_annotations(f"out.{suffix}")
    assert back == rows
    assert back[0].extra == {"Note": "@home"}
    if suffix == "xlsx":
        cell = openpyxl.load_workbook("out.xlsx").active["D2"]
        assert (cell.value, cell.data_type) == (odd.question, "s")


def test_conll(corpus):
    corpus("convert", SAMPLE, "--output", "out.conll")
    windows = Path("out.conll").read_text(encoding="utf-8").strip().split("\n\n")
    assert len(windows) == 16
    assert windows[0].splitlines()[3:8] == [
        *("hens\tI-Arg1", ".\tI-Arg1", "Then\tB-Conn", "Ivo\tB-Arg2", "buys\tI-Arg2")
    ]


def test_carry_to_raw_text(corpus):
    write_annotations("one.csv", ROWS[:2])
    questions = [
        "Mrs. Ana Roy keeps twenty hens. Then she buys 3 more. How many hens are there now?",
        "Bo keeps 5 hens. It rains. Then Bo buys 2 more. How many hens are there now?",
        "Bo keeps 5 hens. How many hens are there now?",
        "Name a prime.",
    ]
    rows = [{"id": 0, "instance": at, "question": text} for at, text in enumerate(questions, 1)]
    write_records("new.jsonl", [*rows, {"id": 9, "question": "Who knows?"}])
    corpus("carry", "one.csv", "new.jsonl", "--output", "out.csv", "--rejected", "log.jsonl")
    first, second = read_annotations("out.csv")
    assert (first.arg1, first.arg2) == ("Mrs. Ana Roy keeps twenty hens.", "Then she buys 3 more.")
    assert (first.connective, first.sense, first.original_id) == ("Then", Sense.INCREASE, "100")
    assert second.sense is Sense.OTHER
    assert [record.get("reason") for record in read_records("log.jsonl")] == [
        *("dr_count_mismatch", "dr_count_mismatch", "too_unlike", "no_labelled_instance")
    ]
    assert corpus("stats", "out.csv", "--rejected", "log.jsonl", "--json")["yield"] == 0.2


def test_carry_to_segmented_rows(corpus):
    write_annotations("one.csv", [row for row in ROWS if row.instance == "0"])
    write_annotations("cut.csv", [replace(row, sense=Sense.RATIO) for row in ROWS[:-1]])
    corpus("carry", "one.csv", "cut.csv", "--output", "out.csv", "--rejected", "log.xlsx")
    assert read_annotations("out.csv") == ROWS[:-2]
    assert openpyxl.load_workbook("log.xlsx").sheetnames == ["Unaligned_Instances"]
    (logged,) = read_records("log.xlsx", "reason")
    assert list(logged.fields.values()) == [3, "main", 1, 1, 2, "dr_count_mismatch"]


def test_merge_lists_ties_and_takes_them_back_settled(corpus):
    files = [
        vote("a.csv", Sense.INCREASE, Sense.OTHER),
        vote("b.csv", Sense.DECREASE, Sense.RATIO),
        vote("c.csv", Sense.DECREASE, Sense.PRODUCT),
    ]
    corpus("merge", *files, "--output", "merged.csv", "--ties", "ties.jsonl")
    assert [(r.sense, r.confidence) for r in read_annotations("merged.csv")] == [
        (Sense.DECREASE, 0.6667)
    ]
    tie = json.loads(Path("ties.jsonl").read_text())
    assert tie["Vote of b.csv"] == "Compare.Ratio"
    with pytest.raises(NeurosymError, match="row 1: Sense is empty"):
        corpus("correct", "merged.csv", "ties.jsonl", "--output", "all.csv")
    write_records("ties.jsonl", [{**tie, "Sense": "other"}])
    corpus("correct", "merged.csv", "ties.jsonl", "--output", "all.csv")
    assert [row.sense for row in read_annotations("all.csv")] == [Sense.DECREASE, Sense.OTHER]


def test_kappa_at_both_levels(corpus):
    pytest.importorskip("statsmodels")
    files = [
        vote("a.csv", Sense.INCREASE, Sense.OTHER, Sense.INCREASE, Sense.OTHER, Sense.RATIO),
        vote("b.csv", Sense.INCREASE, Sense.OTHER, Sense.DECREASE, Sense.OTHER),
    ]
    figures = corpus("kappa", *files, "--json")
    chance = (3**2 + 4**2 + 1**2) / 8**2
    assert figures["sense_kappa"] == pytest.approx((0.75 - chance) / (1 - chance))
    assert (figures["family_kappa"], figures["relations"], figures["left_out"]) == (1, 4, 1)
    assert "by sense: 0.579" in corpus("kappa", *files)


def test_votes_on_other_clauses_are_refused(corpus):
    write_annotations("b.csv", [replace(ROWS[0], arg1="Ivo keeps")])
    with pytest.raises(NeurosymError, match="b.csv, row 2: the arguments differ"):
        corpus("kappa", SAMPLE, "b.csv")


def test_review_and_correct(corpus):
    rows = [replace(row, confidence=1 - at / 16) for at, row in enumerate(ROWS)]
    write_annotations("auto.csv", rows)
    corpus("review", "auto.csv", "--count", 2, "--output", "review.xlsx")
    assert read_annotations("review.xlsx") == [rows[-1], rows[-2]]
    book = openpyxl.load_workbook("review.xlsx")
    assert book.sheetnames == ["Annotations"]
    book.active["K3"] = "compare.ratio"
    book.save("review.xlsx")
    corpus("correct", "auto.csv", "review.xlsx", "--output", "out.csv")
    assert read_annotations("out.csv") == [
        *rows[:-2],
        replace(ROWS[-2], sense=Sense.RATIO),
        ROWS[-1],
    ]


@pytest.mark.parametrize(
    ("output", "message"),
    [("a.csv", "overwrite"), ("a.pdf", "End its name"), ("no/a.csv", "folder does not exist")],
)
def test_bad_outputs_are_refused(corpus, output, message):
    with pytest.raises(NeurosymError, match=message):
        corpus("convert", vote("a.csv", Sense.RATIO), "--output", output)
    assert read_annotations("a.csv")[0].sense is Sense.RATIO
