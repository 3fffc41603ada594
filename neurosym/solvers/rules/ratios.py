"""Stories that ask for a ratio of things they count, or give a ratio and one amount."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial, reduce

from neurosym.lang.language import Language
from neurosym.lang.maths import spaced
from neurosym.lang.ratios import RatioWords
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import (
    Amount,
    Call,
    Expression,
    Number,
    Statement,
    call,
    number_of,
)
from neurosym.solvers.rules.questions import Question
from neurosym.solvers.rules.working import Working, together
from neurosym.solvers.solution import Solution

_SENTENCE_END = r"[.?!](?!\S)"
_sum = partial(reduce, partial(call, "add"))


def use_ratio(text: str, language: Language) -> Solution | None:
    story = _Story(text, language)
    if spaced(story.words.beyond_rules).search(story.text) or story.wording.find("{r}"):
        return None
    if story.wording.has_loose_numbers() or not story.amounts:
        return None
    if asked := spaced(story.words.asks_ratio).search(story.text):
        return story.ratio_of_counts(asked.start()) if not story.ratios else None
    return story.amount_by_ratio() if len(story.ratios) == len(story.amounts) == 1 else None


class _Story:
    def __init__(self, text: str, language: Language) -> None:
        self.words, self.units = language.part(RatioWords), language.part(UnitWords)
        self.question = Question(text, language)
        self.wording = self.question.wording
        self.wording.rewrite(self.words.phrases)
        self.text = self.wording.text
        self.ratios: dict[int, Call] = {}
        self.amounts: dict[int, Expression] = {}
        for found in self.wording.stretches():
            node = self.wording.statement(found[0]).sides[0]
            if isinstance(node, Call) and node.op == "ratio":
                self.ratios[found.start()] = node
            else:
                self.amounts[found.start()] = node

    def ratio_of_counts(self, start: int) -> Solution | None:
        words = self.words
        counts = [
            (words.names(words.counted(self.text[at + 1 :])), x) for at, x in self.amounts.items()
        ]
        terms = words.terms(self._around(start, _SENTENCE_END))
        if not terms or spaced(f"{words.difference}|{words.each}").search(self.text):
            return None
        if not all(names and isinstance(x, Number | Amount) for names, x in counts):
            return None
        shared = set.intersection(*map(words.names, terms))
        told = self.text.replace(self._around(start, _SENTENCE_END), "").split()
        chosen: list[Expression] = []
        for term in terms:
            names, is_whole = words.names(term), spaced(words.whole).search(term)
            own = names - shared
            found = [
                x for kind, x in counts if (kind == names if is_whole else own and own <= kind)
            ]
            if is_whole and not found and self._are_parts([kind for kind, _ in counts], names):
                found = [_sum(self.amounts.values())]
            # A second mention may come with a count that is worded in another way.
            mentions = [word for word in told if own & words.names(word)]
            if len(found) != 1 or (len(mentions) > len(own) and not is_whole):
                return None
            chosen += found
        ratio = call("ratio", *chosen)
        return self.question.answer([Statement((ratio,), (), (start, len(self.text)))])

    def _are_parts(self, kinds: list[set[str]], whole: set[str]) -> bool:
        """The counts are one list, so that none of them can be the whole of the others."""
        first, last = min(self.amounts), max(self.amounts)
        is_one_list = not re.search(r"[.?!]|\bof\b", self.text[first:last])
        return is_one_list and (len(kinds) == 2 or all(whole <= kind for kind in kinds[-1:]))

    def amount_by_ratio(self) -> Solution | None:
        words = self.words
        [(ratio_at, ratio)], [(amount_at, amount)] = self.ratios.items(), self.amounts.items()
        sentence = self._around(ratio_at, _SENTENCE_END)
        terms = [words.names(term) for term in words.terms(sentence)]
        is_shared = spaced(words.sharing).search(sentence) and self.text[amount_at] in sentence
        if len(terms) != len(ratio.operands):
            terms = []
        if not (terms or is_shared) or not all(number_of(x) > 0 for x in ratio.operands):
            return None
        self._parts = list(ratio.operands)
        self._keys = [own - set().union(*(t for t in terms if t is not own)) for own in terms]
        self._told = words.names(self.text[: self.text.index(sentence) + len(sentence)])
        clause = self._around(amount_at, words.clause_end)
        counted = words.counted(self.text[amount_at + 1 :])
        if self.text[ratio_at] in clause and not is_shared:
            clause = counted
        given = _sum(self._parts) if is_shared else self._share(clause, words.names(counted))
        self._told |= words.names(counted)
        questions = list(spaced(words.question).finditer(self.text))
        question = (
            re.split(words.clause_end, self.text[questions[-1].start() :])[0] if questions else ""
        )
        if not question or spaced(words.each).search(question):
            is_all = is_shared and not words.names(question) - self._told
            asked: list[Expression | None] = list(self._parts) if is_all else [None]
        else:
            noun = words.names(words.counted(question.partition("many")[2]))
            asked = [self._share(question, noun if spaced(words.whole).search(question) else set())]
        if given is None or None in asked or given in asked or len(questions) > 1:
            return None
        unit = amount.unit if isinstance(amount, Amount) else None
        named = {self.units.find(word) for word in re.findall("[a-z]{2,}", question)}
        if named - {None, self.units.find(unit or "")}:
            return None
        size = amount.of if isinstance(amount, Amount) else amount
        given = replace(given, name="parts") if isinstance(given, Call) else given
        one_part = replace(call("div", size, given), name="each")
        return together([self._solve(call("mul", one_part, x), unit) for x in asked if x])

    def _share(self, clause: str, noun: set[str]) -> Expression | None:
        """How many parts of the ratio a clause is about."""
        words, parts, names = self.words, self._parts, self.words.names(clause)
        named = [part for part, key in zip(parts, self._keys, strict=False) if key & names]
        new = names - self._told - (set() if named else noun)
        if any(not self.units.find(word) for word in new):
            return None
        if spaced(words.difference).search(clause):
            pair = named if len(parts) > 2 else parts
            return (
                call("sub", *sorted(pair, key=number_of, reverse=True)) if len(pair) == 2 else None
            )
        if named:
            is_sum = len(named) == 1 or spaced(words.whole).search(clause)
            return _sum(named) if is_sum else None
        for pattern, pick in ((words.largest, max), (words.smallest, min)):
            if spaced(pattern).search(clause):
                return pick(parts, key=number_of)
        is_whole = spaced(words.whole).search(clause) or (
            noun and self._keys and (noun <= self._told or spaced(words.groups).search(clause))
        )
        return _sum(parts) if is_whole else None

    def _solve(self, amount: Expression, spelling: str | None) -> Solution:
        found = self.units.find(spelling or "", self.question.text)
        unit = self.units.name(found) if found and found.is_money else spelling
        solution = Working(self.question.text).solve(amount, unit)
        return self.question.written(solution)

    def _around(self, at: int, end: str) -> str:
        return re.split(end, self.text[:at])[-1] + re.split(end, self.text[at:])[0]
