import random
from fractions import Fraction

from neurosym.datasets.problems import Problem
from neurosym.lang.registry import get_language
from neurosym.parsers.text.passage import read_words
from neurosym.training.alignment.derivations import derive
from neurosym.training.data.augment import Augmenter
from neurosym.training.data.examples import WorkedProblem

QUESTION = "Ida has 9 figs and 6 cups. If she eats 4 figs, how many are left?"


def variants():
    derivations = derive(Problem(QUESTION, Fraction(5), equation="9 - 4"))
    worked, augmenter = (
        WorkedProblem(read_words(QUESTION), derivations),
        Augmenter(get_language("en")),
    )
    return [augmenter.vary(worked, random.Random(seed)).words for seed in range(100)]


def test_only_a_number_that_is_not_needed_is_made_vague():
    numbers = {tuple(word.value for word in words if word.kind) for words in variants()}
    assert numbers == {(9, 6, 4), (9, 4)}


def test_the_question_may_lose_its_comma_or_start_a_sentence():
    forms = [[word.form for word in words] for words in variants()]
    marks = {each[each.index("how") - 1] for each in forms}
    assert {mark for mark in marks if not mark.isalpha()} == {",", "."}
