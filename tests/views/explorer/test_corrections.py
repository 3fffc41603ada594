import json
import subprocess
import sys
from fractions import Fraction

import pytest

import neurosym
from neurosym.lang.presentation import Presentation
from neurosym.lang.registry import languages
from neurosym.training.config import Source
from neurosym.training.data.sources import open_source
from neurosym.views.explorer.corrections import solve_edit
from neurosym.views.explorer.examples import training_row, what_to_change

SHARING = "6 friends share 84 cards equally. How many does each get?"
BAKING = "A cake takes 3/4 of a cup. Jo has 12 cups and uses half. How much is left?"
TRAINABLE = [
    (SHARING, "ask 84/6"),
    (SHARING, "each * 6 = 84; ask each"),
    (BAKING, "ask 12 * (1/2)"),
    ("Two numbers add to 41 and differ by 13. Find both.", "a + b = 41; a - b = 13; ask [a, b]"),
]


@pytest.mark.parametrize(
    ("text", "typed", "pointed_at"),
    [
        (SHARING, "ask 84/6", {"84", "6"}),
        (SHARING, "each = 84/6 {unit: cards}  # 84/6\nask each", {"84", "6"}),
        (SHARING + " Tom guesses 14.", "ask 84/6", {"84", "6"}),
        (SHARING, "ask (84/2)/3", {"84"}),
        ("3 pies are shared by 4 girls. What does each get?", "ask 3/4", {"3", "4"}),
        (BAKING, "ask 12/2 - 3/4", {"12", "3/4"}),
        ("2 boys eat half of 1 pie. How much is that?", "ask 1/2", {"half"}),
    ],
)
def test_a_typed_division_points_at_the_numbers_of_the_problem(read, text, typed, pointed_at):
    solution = read(text, typed)
    spans = filter(None, (quantity.span for quantity in solution.graph.quantities.values()))
    assert {text[start:end] for start, end in spans} == pointed_at
    assert solution.answer == neurosym.solve_graph(typed).answer


def test_an_edit_may_change_a_meaning(read):
    reading = read(SHARING, "all = 84 {unit: friends}; ask all")
    assert solve_edit(reading, "all = 84 {unit: cards}; ask all").display == "84 cards"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (
            "ask 85 / 6",
            "does not give the number 85. Write each step from the problem's own numbers (6, 84).",
        ),
        ("ask 14", "could not be matched to the problem's words"),
        ("ask a + 84", "gives no answer yet"),
        ("count n; n * 6 <= 84; n * 6 > 84 - 6; ask n", "with = alone"),
        ("ask 84" + " + 6 - 1" * 14, "plain steps"),
    ],
)
def test_what_cannot_be_learned_says_what_to_change(read, typed, advice):
    assert advice in what_to_change(read(SHARING, typed))


def test_training_reads_every_row_that_passes(read, tmp_path):
    solutions = [read(*pair) for pair in TRAINABLE]
    assert [what_to_change(solution) for solution in solutions] == [None] * len(solutions)
    assert [part.display for part in solutions[-1].parts] == ["27", "14"]
    rows = list(map(training_row, solutions))
    assert list(map(Fraction, json.loads(rows[-1])["answer"])) == [27, 14]
    (tmp_path / "rows.jsonl").write_text("".join(rows), encoding="utf-8")
    source = open_source(Source(path="rows.jsonl"), tmp_path, languages()[0])
    assert source.summary == "4 of 4 problems"


@pytest.mark.slow
def test_the_check_needs_no_torch():
    program = f"""
import sys
sys.modules.update(torch=None, transformers=None, pytorch_lightning=None)
from neurosym import Solution, Status
from neurosym.views.explorer.corrections import solve_edit
from neurosym.views.explorer.examples import what_to_change
print(what_to_change(solve_edit(Solution(Status.UNSUPPORTED, question={SHARING!r}), "ask 84/6")))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "None\n"


@pytest.mark.slow
def test_every_sample_is_solved():
    answers = {
        "one step": "8",
        "a comparison": "28",
        "a number to ignore": "42",
        "two units": "1500",
        "a list": "64",
        "한 단계": "8",
        "누가 더 많이": "하윤",
        "어떤 수": "7",
    }
    samples = [item for each in languages() for item in each.part(Presentation).samples.items()]
    solved = {title: neurosym.solve(text).to_dict() for title, text in samples}
    found = {title: (row["status"], row["answer"]) for title, row in solved.items()}
    assert found == {title: ("solved", answer) for title, answer in answers.items()}


def test_numbering_and_options_are_neither_pointed_at_nor_taught(read):
    text = f"6. {SHARING} (2 marks)\nA. 14\nB. 78\nC. 90"
    solution = read(text, "ask 84/6")
    assert solution.graph.quantities["6"].span == (3, 4)
    assert json.loads(training_row(solution))["question"] == SHARING
    assert "does not give the number 78" in what_to_change(read(text, "ask 78"))


def test_a_text_past_the_limit_is_not_taught(read):
    assert "characters" in what_to_change(read("It is a long story. " * 1500 + SHARING, "ask 84/6"))
