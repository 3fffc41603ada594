import math

import pytest

from neurosym.datasets.problems import Problem
from neurosym.mathdb.annotation.diversity import lexicon_diversity, operator_template


def test_diversity_is_one_minus_two_way_bleu():
    matches = 5 * 4 * 3 * 2
    shorter = math.exp(1 - 7 / 5) * (matches / (5 * 4 * 3 * 2)) ** 0.25
    longer = (matches / (7 * 6 * 5 * 4)) ** 0.25
    assert lexicon_diversity(["a b c d e", "a b c d e a b"]) == pytest.approx(
        1 - (shorter + longer) / 2
    )
    assert lexicon_diversity(["a b c d", "e f g h", "?"]) == 1
    assert lexicon_diversity(["alone"]) is None


@pytest.mark.parametrize(
    ("solution", "template"),
    [
        ({"tree": "7 2 [OP_ADD] 3 [OP_FDIV]"}, ("[OP_ADD]", "[OP_FDIV]")),
        ({"equation": "( 7.0 - 2.0 ) / 5.0"}, ("-", "/")),
        ({"worked": "Half is <<8/2=4>>4, so <<4+1=5>>5."}, ("/", "+")),
        ({"program": ("var c = (11 * 7)", "question h = ['c']")}, ("*",)),
        ({"equation": "2x + 3 = 9"}, ("+",)),
        ({}, None),
    ],
)
def test_templates(solution, template):
    assert operator_template(Problem("", **solution)) == template
