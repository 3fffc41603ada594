"""Turns a corrected reading into a row for training, or says what stands in the way.

The check runs training's own reading of a row, which needs no torch.
"""

from __future__ import annotations

import json
from fractions import Fraction

from neurosym.datasets.layouts import ROWS_VERSION, read_row
from neurosym.errors import NeurosymError
from neurosym.files.writer import RowEncoder
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import ComparisonNode
from neurosym.ir.values import format_readable, format_value
from neurosym.parsers.neural.constants import CONSTANTS
from neurosym.parsers.neural.programs import MAX_RESULTS, Vocabulary
from neurosym.parsers.text.mentions import find_mentions
from neurosym.parsers.text.passage import read_words
from neurosym.parsers.text.screening import screen
from neurosym.rows.record import Record
from neurosym.solvers.solution import Solution, Status
from neurosym.training.alignment.derivations import derive
from neurosym.training.alignment.values import subterms
from neurosym.training.data.linearise import linearise
from neurosym.training.terms import Derivation, Given
from neurosym.views.marked_text import stem_of

_NUMBERS_NAMED = 8


def training_row(solution: Solution) -> str:
    """A line of JSON Lines, as docs/datasets.md lays out, with the words that the parser reads."""
    assert solution.answer is not None and solution.graph is not None
    write, answer = format_value if solution.is_exact else format_readable, solution.answer
    row = {
        "version": ROWS_VERSION,
        "question": stem_of(solution.question or "").text,
        "answer": list(map(write, answer)) if isinstance(answer, tuple) else write(answer),
        "graph": solution.graph.to_notation(),
    }
    return RowEncoder("jsonl").row(row, is_first=True).decode()


def what_to_change(solution: Solution) -> str | None:
    """None if training can learn from this reading."""
    graph, text = solution.graph, stem_of(solution.question or "").text
    if (refusal := screen(text, None)) and refusal[0] == Status.LIMIT:
        return refusal[1]
    if graph is None or solution.source != "graph":
        return "There is no working to learn from. Write it out, as in: ask 12 - 3"
    if solution.answer is None:
        return f"The working gives no answer yet: {solution.reason}"
    if any(isinstance(node, ComparisonNode) and node.op != "=" for node in graph.nodes):
        return "The solver cannot learn from <, > or ≠. Write the working with = alone."
    mentions = find_mentions(text)
    stated = [text[m.start : m.end] for m in mentions if isinstance(m.value, Fraction)]
    remedy = "Write each step from the problem's own numbers"
    remedy += f" ({', '.join(stated[:_NUMBERS_NAMED])})." if stated else "."
    # Training would guess where such a number came from, and might learn a coincidence.
    if strays := _numbers(graph) - {mention.value for mention in mentions} - set(CONSTANTS):
        return f"The problem does not give the number {format_readable(min(strays))}. {remedy}"
    derivations = derive(read_row(Record(1, json.loads(training_row(solution))), None))
    if not any(map(_draws_on_the_text, derivations)):
        return f"The working could not be matched to the problem's words. {remedy}"
    if not any(_can_be_written(derivation, text) for derivation in derivations):
        return f"The solver cannot write this working. Use plain steps, {MAX_RESULTS} at most."
    return None


def _numbers(graph: QuantityGraph) -> set[Fraction]:
    return {q.value for q in graph.quantities.values() if isinstance(q.value, Fraction)}


def _draws_on_the_text(derivation: Derivation) -> bool:
    return any(isinstance(term, Given) for term in subterms(*derivation.roots))


def _can_be_written(derivation: Derivation, text: str) -> bool:
    try:
        linearise(derivation, read_words(text), Vocabulary())
    except NeurosymError:
        return False
    return True
