import random
import re

import pytest

from neurosym.ir.schemas import Sense
from neurosym.lang.registry import CODES, get_language
from neurosym.lang.training import load_swaps
from neurosym.solvers.solution import Status
from neurosym.training.stories.checker import solve_told
from neurosym.training.stories.reader import read_stories
from neurosym.training.stories.teller import tell
from neurosym.training.stories.world.clauses import Clause, gap_asks, gap_says
from neurosym.training.stories.world.generator import invent_story
from neurosym.training.stories.world.lexicon import Actor, noun, verb
from neurosym.training.stories.world.quantities import Quantity, derive, sources
from neurosym.training.terms import Call, walk


@pytest.fixture(scope="module")
def stories():
    rng = random.Random(0)
    return [read_stories(invent_story(rng))[0] for _ in range(1200)]


@pytest.fixture(scope="module")
def problems(stories):
    rng = random.Random(0)
    return [tell(story, story.questions[0], rng) for story in stories]


def test_a_seed_fixes_the_stories():
    def invent(seed):
        rng = random.Random(seed)
        return [invent_story(rng) for _ in range(50)]

    assert invent(1) == invent(1) != invent(2)


def test_every_problem_solves_to_its_simulated_answer(stories, problems):
    assert [story.faults for story in stories if story.faults] == []
    for told in problems:
        assert solve_told(told).answer == told.answer > 0


def test_every_sense_occurs(problems):
    calls = [part for told in problems for part in walk(told.derivation.asked)]
    senses = {call.frame.sense for call in calls if isinstance(call, Call) and call.frame}
    assert senses == set(Sense) - {Sense.OTHER}


def test_no_mark_is_left_in_the_text(problems):
    texts = [told.wording.text for told in problems]
    assert [text for text in texts if re.search(r"[#@&¦|<>{}\[\]]|  ", text)] == []
    assert len(set(texts)) == len(texts)


def test_withholding_a_needed_number_leaves_the_answer_open(stories):
    rng = random.Random(0)
    told = [tell(story, story.questions[0], rng, missing=True) for story in stories[:200]]
    unanswerable = [problem for problem in told if problem.answer is None]
    assert len(unanswerable) > 100
    assert {solve_told(problem).status for problem in unanswerable} == {Status.UNDERDETERMINED}


def test_sources_work_backwards_and_pass_over_distractors():
    start, lost, other = Quantity(9), Quantity(4), Quantity(7)
    left = derive("dec", start, lost)
    assert left.value == 5
    assert set(sources([lost, other, left], start)) == {lost, left}
    assert sources([other, left], start) is None


@pytest.mark.parametrize(
    ("formula", "values"), [("dec", (3, 5)), ("diff", (4, 4)), ("per", (7, 2))]
)
def test_senseless_amounts_are_unsound(formula, values):
    assert not derive(formula, *map(Quantity, values)).sound


def test_comparisons_name_only_what_differs():
    tom = Actor(0, "Tom", "he")
    plums, figs = (Clause(tom, "pick", noun(word), "today") for word in ("plum", "fig"))
    assert gap_says(plums, figs, "more")[0].split() == (
        ["@0s", "picked", "#", "more", "plums", "than", "figs", "today"]
    )
    assert gap_asks(plums, figs, "more")[0].startswith("how many more plums than figs did @0s pick")


def test_inflection():
    pasts = [verb(entry).past for entry in ("give away", "carry", "drop", "bake", "play")]
    assert pasts == ["gave away", "carried", "dropped", "baked", "played"]
    plurals = [noun(entry).many for entry in ("cherry", "box", "loaf/loaves of bread")]
    assert plurals == ["cherries", "boxes", "loaves of bread"]


@pytest.mark.parametrize("code", CODES)
def test_no_word_is_in_two_swap_classes(code):
    swaps = load_swaps(get_language(code))
    classes = [*swaps["names"].values(), *swaps["nouns"].values()]
    words = [form for entries in classes for entry in entries for form in entry.lower().split("/")]
    assert len(words) == len(set(words))
