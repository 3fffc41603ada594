"""Turns a derivation into the steps that the decoder should take."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from neurosym.errors import NeurosymError
from neurosym.parsers.neural.frames import ARITHMETIC
from neurosym.parsers.neural.programs import MAX_RESULTS, Instruction, Vocabulary
from neurosym.parsers.text.passage import Word
from neurosym.training.terms import Call, Constant, Derivation, Given, Term, Unknown, first_offset


def linearise(
    derivation: Derivation, words: Sequence[Word], vocabulary: Vocabulary
) -> tuple[Instruction, ...]:
    """Steps in one fixed order: operands go results first, then by the text, constants last."""
    program = _Program(words, vocabulary)
    for sides in derivation.equations:
        program.steps.append(
            Instruction("equate", tuple(sorted(program.operands(sides), key=program.rank)))
        )
    asked = program.choice(derivation.asked)
    return (*program.steps, Instruction("ask_all" if derivation.asks_several else "ask", (asked,)))


class _Program:
    def __init__(self, words: Sequence[Word], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # Augmentation may add or move words; the original ones keep their offsets.
        self.starts = sorted((word.start, i) for i, word in enumerate(words) if word.start >= 0)
        self.words = words
        self.steps: list[Instruction] = []
        self.results: dict[Term, int] = {}

    def rank(self, choice: int) -> tuple[bool, int]:
        return choice < self.vocabulary.first_result, choice

    def operands(self, terms: Sequence[Term]) -> list[int]:
        for term in sorted(terms, key=first_offset):
            self.choice(term)
        return [self.choice(term) for term in terms]

    def choice(self, term: Term) -> int:
        if isinstance(term, Given):
            index = self._word_at(term.start)
            if self.words[index].value is None:
                raise NeurosymError(f"the text has no word or number for {term.value!r}")
            return self.vocabulary.first_word + index
        if isinstance(term, Constant):
            if term.value not in self.vocabulary.constant_index:
                raise NeurosymError(f"the model has no constant {term.value}")
            return self.vocabulary.constant_index[term.value]
        if term not in self.results:
            step = Instruction("unknown", ()) if isinstance(term, Unknown) else self._step(term)
            if len(self.results) == MAX_RESULTS:
                raise NeurosymError(f"the solution takes more than {MAX_RESULTS} steps")
            self.steps.append(step)
            self.results[term] = self.vocabulary.first_result + len(self.results)
        return self.results[term]

    def _step(self, call: Call) -> Instruction:
        anchor = None if call.anchor is None else self._word_at(call.anchor)
        if call.op not in self.vocabulary.index:
            raise NeurosymError(f"the model has no operator {call.op}")
        if call.op not in ARITHMETIC:
            return Instruction(call.op, tuple(map(self.choice, call.args)), None, anchor)
        first, second = self.operands(call.args)
        if self.rank(first) <= self.rank(second):
            return Instruction(call.op, (first, second), call.frame, anchor)
        action = call.op if call.op in ("add", "mul") else "r" + call.op
        return Instruction(action, (second, first), call.frame and call.frame.swapped(), anchor)

    def _word_at(self, offset: int) -> int:
        return self.starts[max(bisect_right(self.starts, (offset, len(self.words))) - 1, 0)][1]
