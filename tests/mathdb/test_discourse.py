from pathlib import Path

import pytest

from neurosym.ir.schemas import Sense
from neurosym.mathdb.scoring import score_parser
from neurosym.mathdb.workbook.reader import read_mathdb
from neurosym.parsers.parse import Parse, Relation, Span

HENS = read_mathdb(Path(__file__).parent / "fixtures" / "mathdb.csv")[0]


def figures(clauses, senses, connective=None):
    text = HENS.question
    spans = tuple(Span(text[start:end], start, end) for start, end in clauses)
    relations = tuple(
        Relation(at, at + 1, sense, None if at else connective) for at, sense in enumerate(senses)
    )
    return score_parser(lambda _: Parse(text, spans, relations), [HENS])["raw_text"].figures()


def test_a_right_parse_scores_one_whatever_its_closing_marks():
    clauses = [(0, 16), (18, 38), (40, 68)]
    scored = figures(clauses, [Sense.INCREASE, Sense.OTHER], Span("Then", 18, 22))
    assert scored["span_f1"] == {"connective": 1, "arg1": 1, "arg2": 1}
    assert scored["sense"] == {"accuracy": 1, "macro_f1": 1}


def test_a_wrong_sense_may_be_of_the_right_family():
    scored = figures(HENS.clauses, [Sense.DECREASE, Sense.OTHER])
    assert scored["sense"] == {"accuracy": 0.5, "macro_f1": pytest.approx(1 / 3)}
    assert scored["family"] == {"accuracy": 1, "macro_f1": 1}
    assert scored["confusion"]["Change.Increase"]["Change.Decrease"] == 1
    assert scored["span_f1"]["connective"] == 0


def test_a_missed_boundary_costs_spans_and_the_sense():
    scored = figures([(0, 39), (40, 68)], [Sense.OTHER])
    assert scored["span_f1"]["arg1"] == 0
    assert scored["span_f1"]["arg2"] == pytest.approx(2 / 3)
    assert scored["confusion"]["Change.Increase"]["Other"] == 1
