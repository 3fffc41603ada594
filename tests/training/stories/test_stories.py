import random
from pathlib import Path

import pytest

from neurosym.ir.schemas import Sense
from neurosym.lang.registry import CODES, get_language
from neurosym.parsers.neural.frames import Frame
from neurosym.solvers.solution import Status
from neurosym.training.config import Source
from neurosym.training.stories.__main__ import main
from neurosym.training.stories.checker import check_story, solve_told
from neurosym.training.stories.reader import read_stories
from neurosym.training.stories.teller import tell

FIGS = """
# A comment
==
- Bo [had|picked] {had=9} figs. ~ Bo had some figs.
- <Then> he ate {ate=4} | <and> went home. ~ He ate some.
- He has {left=5} left. // That left {left}. ~
= left = dec(had, ate)
? left: Count what is left.
? had: Count what he had.
"""


def tellings(text, question=0, count=12, **options):
    (story,) = read_stories(text)
    assert story.faults == []
    asked = story.questions[question]
    return [tell(story, asked, random.Random(seed), **options) for seed in range(count)]


def test_marks_become_plain_text_with_clauses_and_connectives():
    told = tellings(FIGS)
    rest = "9 figs. Then he ate 4 and went home. Count what is left."
    assert {t.wording.text for t in told} == {f"Bo had {rest}", f"Bo picked {rest}"}
    wording = told[0].wording
    assert [wording.text[start:end] for start, end in wording.connectives] == ["Then", "and"]
    openers = [wording.text[start:].split()[0] for start in wording.clause_starts]
    assert openers == ["Bo", "Then", "and", "Count"]


def test_the_asked_quantity_is_withheld_and_found_backwards():
    told = tellings(FIGS, question=1)
    assert {t.wording.text.split(". ")[0] for t in told} == {"Bo had some figs"}
    assert {t.wording.text.split(". ")[2] for t in told} == {"He has 5 left", "That left 5"}
    assert told[0].derivation.asked.frame == Frame(Sense.DECREASE, "delta", "result", "start")
    assert solve_told(told[0]).answer == 9


def test_a_missing_fact_leaves_the_answer_open():
    for told in tellings(FIGS, count=3, missing=True):
        assert "some" in told.wording.text
        assert solve_told(told).status is Status.UNDERDETERMINED


def test_only_starred_lines_swap_places():
    story = "- Listen.\n* Al has {a=3}.\n* Bo has {b=4}.\n? sum(a, b) = 7: Add."
    assert {told.wording.text for told in tellings(story)} == {
        "Listen. Al has 3. Bo has 4. Add.",
        "Listen. Bo has 4. Al has 3. Add.",
    }


@pytest.mark.parametrize(
    ("formula", "answer", "frame"),
    [
        ("inc(a, b)", 15, (Sense.INCREASE, "start", "delta", "result")),
        ("dec(a, b)", 9, (Sense.DECREASE, "start", "delta", "result")),
        ("sum(a, b)", 15, (Sense.PART_WHOLE, "parts", "parts", "whole")),
        ("rest(a, b)", 9, (Sense.PART_WHOLE, "whole", "parts", "parts")),
        ("prod(a, b)", 36, (Sense.PRODUCT, "factors", "factors", "product")),
        ("per(a, b)", 4, (Sense.PRODUCT, "product", "factors", "factors")),
        ("more(a, b)", 15, (Sense.DIFFERENCE, "smaller", "difference", "larger")),
        ("less(a, b)", 9, (Sense.DIFFERENCE, "larger", "difference", "smaller")),
        ("diff(a, b)", 9, (Sense.DIFFERENCE, "larger", "smaller", "difference")),
        ("times(a, b)", 36, (Sense.RATIO, "reference", "ratio", "compared")),
        ("ratio(a, b)", 4, (Sense.RATIO, "compared", "reference", "ratio")),
        ("need(a, b)", 9, (Sense.MATCH_DIFFERENCE, "larger", "smaller", "adjustment")),
        ("scale(a, b)", 4, (Sense.MATCH_RATIO, "target", "current", "scale")),
        ("a / b - 1", 3, None),
        ("list_max([a, b], 1)", 12, None),
    ],
)
def test_formulas(formula, answer, frame):
    (told,) = tellings(f"- Take {{a=12}} and {{b=3}}.\n? {formula} = {answer}: Go.", count=1)
    assert told.derivation.asked.frame == frame
    assert solve_told(told).answer == answer


def test_simultaneous_facts_bring_in_an_unknown():
    story = (
        "- Al and Bo have {both=31}.\n- Bo has {gap=7} more.\n"
        "= both = sum(al, bo)\n= bo = more(al, gap)\n? al = 12: Count Al's."
    )
    (told,) = tellings(story, count=1)
    assert len(told.derivation.equations) == 1
    assert solve_told(told).answer == 12


def test_a_label_is_not_found_inside_a_formula():
    story = "- We know that {e=1A×A=96} holds.\n? digit_unk_solver(e, 'A') = 6: Find A."
    (told,) = tellings(story, count=1)
    assert told.derivation.asked.args[1].start == told.wording.text.rindex("A")
    assert solve_told(told).answer == 6


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("! Hello.", "line 3: a line starts with"),
        ("= a", "line 3: a relation needs one '='"),
        ("= b = dec(a)", "line 3: dec() takes two arguments"),
        ("= b = a + 17", "line 3: 17 is not a constant"),
        ("= b = open(a)", "line 3: 'open(a)' is not a known formula"),
        ("= b = (a", "line 3: cannot read the formula"),
        ("? a", "line 3: a question needs ':'"),
        ("- The end.", "it has no question"),
        ("? a + 1 = 11: Go.", "solving gives 10, not 11"),
        ("? a + 1: Go.", "has no value"),
        ("? a + 1 = 10: Take {b}.", "{b} is never given a value"),
        ("? a + b = 10: Take {b=3 or 4}.", "2 mentions, not one"),
    ],
)
def test_faults(line, fault):
    (story,) = read_stories(f"==\n- Bo has {{a=9}} figs.\n{line}")
    (found,) = check_story(story)
    assert fault in found


def test_the_command_names_the_file_and_line(tmp_path, capsys):
    path = tmp_path / "mine.txt"
    path.write_text(FIGS + "==\n- Al has {a=9}.\n? a + 1 = 3: Go.\n")
    assert main([str(path), "--show", "1"]) == 1
    printed = capsys.readouterr().out
    assert "mine.txt:10: ? a + 1: solving gives 10, not 3" in printed
    assert "Change.Decrease(" in printed
    assert "1 sound stories, 1 faulty" in printed


SHIPPED = [
    path for code in CODES for path in Source(kind="stories").paths(Path(), get_language(code))
]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_shipped_stories_read_and_a_sample_checks_clean(path):
    stories = read_stories(path.read_text(encoding="utf-8"))
    assert stories
    assert [story.line_number for story in stories if story.faults or not story.questions] == []
    for story in random.Random(0).sample(stories, min(3, len(stories))):
        assert check_story(story, tellings=1) == [], f"line {story.line_number}"
