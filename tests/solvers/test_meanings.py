"""Owners, items and units, from the text to the answer. The traps come in pairs."""
# ruff: noqa: E501

import re
from fractions import Fraction

import pytest

import neurosym
from neurosym.compiler.conversions import convert_units
from neurosym.compiler.reading import build_graph
from neurosym.compiler.terms import PLAIN_FRAMES, Calculation, Term
from neurosym.ir.units import UNITS
from neurosym.lang.meanings import MeaningReader
from neurosym.lang.registry import language_of
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.passage import read_words
from neurosym.solvers.algebra import in_letters

COMIC = "Oliver buys a comic for £2.75 and a drink for 85p. How much does he spend altogether?"
STICKERS = (
    "Mei has 46 stickers. She has 18 more stickers than Raj. How many stickers does Raj have?"
)


def read(text):
    language = language_of(text)
    words = read_words(text, language)
    story = language.part(MeaningReader).read(text, words, language.question_range(words))
    return language, words, story


# fmt: off
@pytest.mark.parametrize(("text", "expected"), [
    ("Ana has 2 kg of flour and uses 1. How much is left?", [("Ana", "flour", "kg")] * 2),
    ("Mr. Ito has 9 red pens. His niece Yui has 4. She loses 2. How many are left?", [("Mr. Ito", "red pens", "pens"), ("Yui", "red pens", "pens"), ("Yui", "red pens", "pens")]),
    ("A baker earns $12 an hour. Each tray holds 6 buns. How many?", [("baker", "money", "dollars per hour"), ("tray", "buns", "buns per tray")]),
    ("Lia read 3, 5 and 7 pages. What is the mean?", [("Lia", "pages", "pages")] * 3),
    ("Kofi has 5 pieces of gum and 2 boxes of mints. How many?", [("Kofi", "gum", "pieces"), ("Kofi", "boxes of mints", "boxes")]),
])
def test_each_number_has_its_owner_item_and_unit(text, expected):
    assert [(m.owner, m.item, m.unit) for m in read(text)[2].givens.values()] == expected


@pytest.mark.parametrize(("text", "action", "answer"), [
    ("A plank is 2 m long and 35 cm is sawn off. How many cm are left?", "sub", 165),
    ("A plank is 2 m long and 35 cm is sawn off. How many metres are left?", "sub", Fraction("1.65")),
    ("A tap gives 6 litres per minute. How many litres come in 2 hours?", "mul", 720),
    ("A boat goes 5 km in 20 minutes. What is its speed in km per hour?", "div", 15),
    ("A 3 litre jug fills glasses of 200 ml. How many glasses?", "div", 15),
    ("A mat is 2 m by 50 cm. What is its area in square metres?", "mul", 1),
    ("A tank has a floor of 300 square cm and is 20 cm deep. How many litres does it hold?", "mul", 6),
    ("Rent is €400 a month. What does it cost for 3 years?", "mul", 14400),
    ("Zoe had €3 and found 40 cents. How much has she now?", "add", Fraction("3.4")),
    ("One yard is 3 feet. How many feet are in 5 yards?", "mul", 15),
    ("On a map a cm stands for 5 km. How many km is 7 cm?", "mul", 35),
    ("On a map, 300 km is drawn as 6 cm. How many km does each cm stand for?", "div", 50),
    ("I must practise 90 minutes over 3 days. How many minutes a day is that?", "div", 30),
    ("Ana pours 6 cups of 200 ml. How many ml is that?", "mul", 1200),
    ("물 2L 중에서 300mL를 마셨습니다. 남은 물은 몇 mL입니까?", "sub", 1700),
])
def test_the_table_converts_for_a_reading_that_does_not(text, action, answer):
    language, words, story = read(text)
    givens = [Term("given", value=words[i].value, word=i, meaning=m) for i, m in story.givens.items()]
    result = Term(action, givens[-2:], frame=PLAIN_FRAMES[action])
    calculation = Calculation([result], [], result)
    convert_units(calculation, story, language.part(UnitWords))
    assert neurosym.solve_graph(build_graph(text, words, calculation, language)).answer == answer


@pytest.mark.parametrize(("text", "sound", "answer", "trap", "status", "named"), [
    ("Ivy has 6 plums and 2 figs. How many {} does Ivy have?", "plums", 6, "lemons", "underdetermined", "lemons"),
    ("Ivy has 6 plums. Leo has 2 plums. How many plums does {} have?", "Leo", 2, "Max", "underdetermined", "Max"),
    ("Ivy has 6 red caps and 2 blue caps. How many {} caps does she have?", "blue", 2, "white", "underdetermined", "white caps"),
    ("Ivy ran 6 laps on Monday and 2 laps on Tuesday. How many laps did she run on {}?", "Tuesday", 2, "Sunday", "underdetermined", "Sunday"),
    ("Ivy buys 6 {} and 2 more. How much does she pay?", None, None, "plums", "underdetermined", "price"),
    ("Ivy had 30 beads. She lost 7 beads and has {} beads left. How many beads did she lose?", "23", 7, "19", "inconsistent", "30 beads.*7 beads.*19 beads"),
    ("A club has {} members. There are 9 boys and 8 girls. How many members does the club have?", "17", 17, "20", "inconsistent", "20 members.*9 boys"),
])
def test_one_word_makes_a_trap(text, sound, answer, trap, status, named):
    assert sound is None or neurosym.solve(text.format(sound)).answer == answer
    trapped = neurosym.solve(text.format(trap))
    assert (trapped.status, trapped.answer) == (status, None)
    assert re.search(named, trapped.reason)


@pytest.mark.parametrize(("text", "wrong"), [
    ("Ivy has 30 dollars. She did not spend 7 dollars on a cap. How much money does Ivy have?", 23),
    ("Ivy had 20 pins and lost all but 6. How many pins does she have now?", 14),
    ("Ivy has 6 goats and buys 2 pigs. How many goats does Ivy have?", 8),
    ("Ivy has 2 plums and Leo has 6 plums. How many more plums does Ivy have than Leo?", 4),
    ("A box weighs 6 kg and is 2 m long. What is the total?", 8),
    ("Ivy had more than 20 pins and lost 6. How many pins does she have now?", 14),
    ("Ivy gave 6 pins to Leo and 2 pins to Max. How many pins does Ivy have left?", 8),
    ("Ivy had 20 pins. She showed 6 pins to Leo. How many pins does she have?", 14),
    ("Ivy had 20 pins. She sorted 6 pins. How many pins does she have?", 26),
    ("A tray holds at least 6 buns. How many buns are on 4 trays?", 24),
    ("Ivy has 20 pins and buys -6 pins. How many pins does she have now?", 14),
])
def test_a_reading_that_plainly_fails_is_never_solved(text, wrong):
    solution = neurosym.Solver(threshold=0).solve(text)
    assert (solution.status, solution.answer) != ("solved", wrong)


@pytest.mark.parametrize(("text", "right", "wrong"), [
    (COMIC, ["3.6", "£3.60", "360p", "3.60 pounds", "three pounds and sixty pence", "3 3/5", 3.6], ["3.60 kg", "$3.60", "360", "3.60p", "3.6 apples", "", "3.6 or 4"]),
    (STICKERS, ["28", "twenty-eight stickers", "Raj has 28.", "46 - 18 = 28"], ["28 marbles", "28 cm", "28%", "64"]),
    ("Ann ran 2 km and Bob ran 900 m. Who ran farther?", ["Ann", "ann."], ["Bob", "2"]),
])
def test_a_response_is_marked_in_any_equal_form(text, right, wrong):
    solution = neurosym.solve(text)
    assert [response for response in right if not solution.check(response)] == []
    assert [response for response in wrong if solution.check(response)] == []
# fmt: on


def test_the_answer_has_its_unit_and_its_usual_form():
    solution = neurosym.solve(COMIC)
    assert (solution.answer, solution.unit, solution.display) == (
        Fraction(18, 5),
        "pounds",
        "£3.60",
    )
    assert "Change 85p to pounds: 85 ÷ 100 = £0.85" in solution.explain()


def test_a_step_is_told_in_the_problem_s_words():
    solution = neurosym.solve(STICKERS)
    assert solution.graph.asked == "raj_stickers"
    assert solution.explain().splitlines() == [
        "1. Raj has 18 fewer stickers than Mei: 46 − 18 = 28 stickers  [Compare.Difference]",
        "   From “Mei has 46 stickers.” and “She has 18 more stickers than Raj.”",
        "Answer: 28 stickers",
    ]


def test_facts_solved_together_are_told_in_one_letter():
    graph = neurosym.QuantityGraph.from_notation("a = b + 30; a + b = 120; ask b")
    algebra = in_letters(graph.nodes, {"30": Fraction(30), "120": Fraction(120)})
    assert (algebra.letters, algebra.equations) == ({"b": "x"}, ["x + 30 + x = 120"])


def test_the_unit_table_agrees_with_pint():
    registry = pytest.importorskip("pint").UnitRegistry()
    names = {
        "in": "inch",
        "t": "tonne",
        "floz": "fluid_ounce",
        "pt": "pint",
        "h": "hour",
        "min": "minute",
    }
    bases = {"length": "m", "mass": "g", "time": "s"}
    physical = [unit for unit in UNITS.values() if unit.dimension in bases]
    assert len(physical) > 50
    for unit in physical:
        stem = unit.symbol.rstrip("23")
        name = names.get(stem, stem) + (f"**{unit.power}" if stem != unit.symbol else "")
        size = registry.Quantity(1, name).to(f"{bases[unit.dimension]}**{unit.power}").magnitude
        assert size == pytest.approx(float(unit.size), rel=1e-5), unit


def test_a_pronoun_after_than_is_another_person_unless_it_looks_back():
    for compared, owner in (("he has", "Tom"), ("he had before", "Leo")):
        story = read(f"Tom has 9 figs. Leo has 2 more than {compared}. How many has Leo?")[2]
        assert [m.than for m in story.givens.values()] == [None, owner]


def test_a_letter_that_is_asked_for_is_no_unit():
    story = read("A is 4, and C is 3 more than A. What is the smallest number of C?")[2]
    assert story.asked.unit is None


@pytest.mark.parametrize(
    "text",
    [
        "Ivy has 3 more than 2 times as many pins as Leo, who has 5. How many has Ivy?",
        "Ivy needs at least 20 pins and has 6. How many more must she buy?",
        "Ivy scored -6 points and then 20 points. What is her score?",
        "Anyone who buys more than 5 pins pays $2 each. What do 8 pins cost?",
    ],
)
def test_gaps_goals_rules_and_scores_are_sound_amounts(text):
    assert [m for m in read(text)[2].givens.values() if m.unsound] == []


def test_a_rate_is_given_per_the_unit_that_the_question_names():
    assert (
        neurosym.solve("I earn $78k a year. How much is that per month?").display
        == "$6500 per month"
    )
