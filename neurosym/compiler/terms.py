"""A reading as expressions: the decoder's steps, with each choice resolved to what it points at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from neurosym.ir.nodes import Span
from neurosym.ir.schemas import Sense
from neurosym.lang.meanings import Meaning, Story
from neurosym.lang.spans import Word
from neurosym.parsers.neural.frames import FRAMES, Frame
from neurosym.parsers.neural.programs import Instruction, Vocabulary, result_sort

# For steps whose sense is not known, as in a training problem that has only an expression.
PLAIN_FRAMES = {f.arithmetic: f for f in FRAMES if f.sense in (Sense.PART_WHOLE, Sense.PRODUCT)}


@dataclass(eq=False, slots=True)
class Term:
    """A given, a constant, an unknown, or an action on other terms.

    A `sub` or `div` takes its second operand from its first, whichever way the decoder wrote it.
    """

    action: str
    operands: list[Term] = field(default_factory=list)
    value: Fraction | str | None = None
    word: int | None = None
    frame: Frame | None = None
    clause: Span | None = None
    meaning: Meaning = field(default_factory=Meaning)
    converts: bool = False
    """It is its first operand in another unit."""


def walk(terms: Iterable[Term], found: dict[Term, None] | None = None) -> dict[Term, None]:
    """The terms and all that they rest on, each once, operands first."""
    found = {} if found is None else found
    for term in terms:
        if term not in found:
            if term.operands:
                walk(term.operands, found)
            found[term] = None
    return found


@dataclass(slots=True)
class Calculation:
    """`results` also holds those that nothing reads. `flaws` are what its units rule out."""

    results: list[Term]
    equations: list[list[Term]]
    asked: Term
    flaws: list[str] = field(default_factory=list)

    def terms(self) -> list[Term]:
        roots = [*self.results, *(side for sides in self.equations for side in sides), self.asked]
        return list(walk(roots))

    def leave_out(self, word: int) -> None:
        """Skips each step that adds or subtracts with the number at this word."""
        kept: dict[Term, Term] = {}
        for term in self.terms():
            term.operands = [kept.get(operand, operand) for operand in term.operands]
            others = [operand for operand in term.operands if operand.word != word]
            if term.action in ("add", "sub") and len(others) == 1:
                kept[term] = others[0]
        self.results = [term for term in self.results if term not in kept]
        self.equations = [[kept.get(side, side) for side in sides] for sides in self.equations]
        self.asked = kept.get(self.asked, self.asked)


def read_steps(
    steps: Sequence[Instruction],
    words: Sequence[Word],
    vocabulary: Vocabulary,
    story: Story,
    clauses: Sequence[Span] = (),
) -> Calculation:
    """`clauses` gives the clause that each word lies in."""
    terms: dict[int, Term] = {}

    def term_of(choice: int) -> Term:
        if choice not in terms and (index := choice - vocabulary.first_word) >= 0:
            terms[choice] = Term("given", value=words[index].value, word=index)
            terms[choice].meaning = story.givens.get(index) or Meaning()
        elif choice not in terms:
            value = vocabulary.constants[choice - vocabulary.first_constant]
            terms[choice] = Term("constant", value=value)
        return terms[choice]

    results: list[Term] = []
    equations = []
    for step in steps:
        operands = list(map(term_of, step.operands))
        if step.action == "equate":
            equations.append(operands)
        elif result_sort(step.action):
            action, frame = step.action, step.frame or PLAIN_FRAMES.get(step.action)
            if frame and action in ("rsub", "rdiv"):
                action, operands, frame = action[1:], operands[::-1], frame.swapped()
            clause = clauses[step.anchor] if clauses and step.anchor is not None else None
            results.append(Term(action, operands, frame=frame, clause=clause))
            terms[vocabulary.first_result + len(results) - 1] = results[-1]
    return Calculation(results, equations, term_of(steps[-1].operands[0]))
