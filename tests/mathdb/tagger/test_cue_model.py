from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.connectives import leading_connective, log_odds
from neurosym.mathdb.tagger.tags import SENSES
from neurosym.mathdb.tagger.training.settings import Settings
from neurosym.mathdb.tagger.words import Words
from neurosym.mathdb.workbook.reader import place_rows, read_mathdb

PROBLEMS = read_mathdb(Path(__file__).parents[1] / "fixtures" / "mathdb.csv")


def fit(problems=PROBLEMS, **settings):
    pytest.importorskip("sklearn")
    from neurosym.mathdb.tagger.training.cue_model import fit_cues

    def frozen(problem):
        """The first dimension tells of a loss."""
        return np.array([(word == "loses", 0.1) for word in Words(problem.question).texts])

    return fit_cues(problems, frozen, Settings(**settings), seed=0)


def test_the_embedding_weighs_for_the_sense_it_tells_of():
    telling, _ = fit()["embedding"]
    assert SENSES[np.argmax(telling)] == Sense.DECREASE


def test_balance_lifts_rare_senses_but_not_unseen_ones():
    plain, balanced = (np.array(fit(cue_balance=power)["senses"]["bias"]) for power in (0, 1))
    lifts = dict(zip(SENSES, balanced - plain, strict=True))
    assert lifts[Sense.DECREASE] > 0
    assert lifts[Sense.OTHER] == lifts[Sense.MATCH_RATIO] == 0


def test_each_connective_is_put_where_the_labels_have_it():
    rows = [replace(row, arg2=row.arg2.removeprefix("but ")) for p in PROBLEMS for row in p.rows]
    weights = fit(place_rows(rows))["leading"]
    _, but = leading_connective("He eats, but he rests.", (0, 8), (9, 22))
    _, then = leading_connective("He eats. Then he rests.", (0, 8), (9, 23))
    assert log_odds(weights, but) < 0 < log_odds(weights, then)
