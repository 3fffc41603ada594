from fractions import Fraction

import pytest

from neurosym.datasets.problems import Problem
from neurosym.parsers.neural.beam import Program, search
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.neural.network import shared_network
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.text.passage import read_words
from neurosym.training.alignment import derive
from neurosym.training.alignment.values import answer_of
from neurosym.training.data.examples import program_moves
from neurosym.training.data.linearise import linearise
from neurosym.training.search import readings
from neurosym.training.search.likelihood import log_probabilities
from neurosym.training.search.readings import Reading, credible, derivation_of, find_readings

JARS = "Ida fills 3 jars with 8 figs each and then eats 5 figs. How many figs are left?"


@pytest.fixture(scope="module")
def network():
    return shared_network(ModelFolder())


@pytest.mark.parametrize(
    ("question", "equation", "answer"),
    [
        (JARS, "3 * 8 - 5", 19),
        ("Ida ate 4 of her 9 figs. How many are left?", "9 - 4", 5),
        ("4 girls share 20 figs. How many does each get?", "20 / 4", 5),
        ("A number and 3 times it make 28. Find it.", "x + 3 * x = 28", 7),
    ],
)
def test_a_program_reads_back_as_its_derivation(question, equation, answer):
    words, vocabulary = read_words(question), Vocabulary()
    derivation = derive(Problem(question, Fraction(answer), equation=equation))[0]
    steps = linearise(derivation, words, vocabulary)
    back = derivation_of(Program(steps, 0.0), words, vocabulary)
    assert (answer_of(back), linearise(back, words, vocabulary)) == (answer, steps)


def test_a_given_program_is_scored_as_the_beam_scores_it(network):
    words = read_words("Of 7 hens, 3 lay 2 eggs in 5 days. How many more are 11 short of 4?")
    encoded, vocabulary = network.encode(words), network.vocabulary
    [beam] = search(network, [words], [encoded])
    sorts = vocabulary.sorts(words, len(words)).tolist()
    moves = [list(program_moves(program.steps, words, vocabulary, sorts)) for program in beam]
    expected = [program.log_probability for program in beam]
    assert len(beam) > 1
    assert log_probabilities(network, words, encoded, moves) == pytest.approx(expected, abs=1e-3)


def test_the_wider_search_finds_what_the_beam_lacks(network, monkeypatch):
    problem = Problem(JARS, Fraction(19))
    from_beam = credible(find_readings(problem, network))[0]
    monkeypatch.setattr(readings, "search", lambda *_: [[]])
    found = credible(find_readings(problem, network))[0]
    words = read_words(JARS)
    assert found.asked.op == "sub"
    assert len({linearise(d, words, network.vocabulary) for d in (found, from_beam)}) == 1


def test_arithmetic_that_is_only_lucky_is_not_credible(network):
    found = find_readings(Problem(JARS, Fraction(8 * 8 * 5 + 3)), network)
    assert {answer_of(reading.derivation) for reading in found} == {323}
    assert credible(found) == []


def test_only_close_rivals_of_the_likeliest_are_kept():
    assert credible([Reading("a", -1.0), Reading("b", -2.0), Reading("c", -4.0)]) == ["a", "b"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("It is a long story. " * 300 + JARS, 19),
        ("사과가 9개 있었는데 4개를 먹었습니다. 남은 사과는 몇 개입니까?", 5),
        ("How many figs are left?", 19),
        (JARS, 10**400),
        (f"Ida has {10**400} figs and eats 5. How many are left?", 3),
    ],
    ids=["long", "another language", "no numbers", "huge answer", "huge number"],
)
def test_what_cannot_be_searched_has_no_readings(network, question, answer):
    assert credible(find_readings(Problem(question, Fraction(answer)), network)) == []
