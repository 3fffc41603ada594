"""Compiles one reading of a problem, the decoder's steps, to a quantity graph."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from neurosym.compiler.terms import Calculation, Term, read_steps
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Span
from neurosym.ir.schemas import SCHEMAS, Sense
from neurosym.lang.language import Language
from neurosym.lang.meanings import Story
from neurosym.lang.spans import Word
from neurosym.parsers.neural.programs import Instruction, Vocabulary

_NOT_IN_A_NAME = re.compile(r"[\W²³¹¼-¾]+")
_LONGEST_NAME = 40


@dataclass
class _Fact:
    sense: Sense
    roles: dict[str, list[str]]
    clause: Span | None
    converts: bool


def compile_reading(
    text: str,
    words: Sequence[Word],
    steps: Sequence[Instruction],
    vocabulary: Vocabulary,
    language: Language,
) -> QuantityGraph:
    """The graph of the steps as they stand, with no meanings and no conversions."""
    return build_graph(text, words, read_steps(steps, words, vocabulary, Story()), language)


def build_graph(
    text: str, words: Sequence[Word], calculation: Calculation, language: Language
) -> QuantityGraph:
    return _Builder(text, words, language).build(calculation)


@lru_cache(maxsize=4096)
def _as_name(words: str) -> str:
    return _NOT_IN_A_NAME.sub("_", words.lower())[:_LONGEST_NAME].strip("_")


class _Builder:
    def __init__(self, text: str, words: Sequence[Word], language: Language) -> None:
        self.graph = QuantityGraph(text)
        self.words, self.language = words, language
        self.names: dict[Term, str] = {}
        # An equated result is no new quantity: it is the one that it was equated with.
        self.same: dict[Term, Term] = {}
        self.facts: list[_Fact] = []

    def build(self, calculation: Calculation) -> QuantityGraph:
        results = [t for t in calculation.terms() if t.action not in ("given", "constant")]
        equalities = [s for s in calculation.equations if not self._identify(s, results)]
        for term in results:
            self._add_step(term)
        pairs = [list(map(self._name, sides)) for sides in equalities]
        asked = self._name(calculation.asked)
        self._join_chains({asked}.union(*pairs))
        for fact in self.facts:
            many = SCHEMAS[fact.sense].many
            roles = {r: names if r == many else names[0] for r, names in fact.roles.items()}
            self.graph.add_schema(fact.sense, roles, clause=fact.clause)
        for left, right in pairs:
            self.graph.add_equality(left, right)
        self.graph.ask(asked)
        return self.graph

    def _identify(self, sides: list[Term], results: list[Term]) -> bool:
        earlier, later = sorted(sides, key=lambda t: results.index(t) if t in results else -1)
        for term, other in ((later, earlier), (earlier, later)):
            is_free = term in results and term not in self.same and term is not other
            if is_free and (other is earlier or other not in results):
                self.same[term] = other
                return True
        return False

    def _add_step(self, term: Term) -> None:
        operands = list(map(self._name, term.operands))
        if term in self.same:
            result = self.names[term] = self._name(self.same[term])
        else:
            result = self.names[term] = self._add_quantity(term, *self._result_names(term))
        if term.frame:
            roles: dict[str, list[str]] = {}
            for role, name in zip(term.frame[1:], [*operands, result], strict=True):
                roles.setdefault(role, []).append(name)
            self.facts.append(_Fact(term.frame.sense, roles, term.clause, term.converts))
        elif term.action != "unknown":
            self.graph.add_operator(term.action, operands, result, clause=term.clause)

    def _result_names(self, term: Term) -> list[str]:
        """From its meaning alone if that is still free, and else with its role too."""
        if term.action == "unknown":
            named = f"{term.meaning.owner or ''} {term.meaning.unit or ''}"
            return [named, "x"] if term.meaning.owner else ["x"]
        role = term.frame.unknown if term.frame else term.action
        word = self.language.role_names.get(role, role.removeprefix("list_"))
        owner, item, unit = term.meaning.owner, term.meaning.item, term.meaning.unit
        thing = (item if item and unit and unit in item and not term.converts else unit) or item
        if not thing or term.action == "list":
            return [word]
        named = f"{owner or ''} {thing}"
        return [named] * bool(owner or term.converts or term.meaning.is_rate) + [f"{named} {word}"]

    def _name(self, term: Term) -> str:
        if term not in self.names:
            if term.word is None or isinstance(term.value, str):
                self.names[term] = self.graph.literal(term.value)
            else:
                self.names[term] = self._add_quantity(term, term.meaning.name or "number")
        return self.names[term]

    def _add_quantity(self, term: Term, *names: str) -> str:
        stems = list(map(_as_name, names))
        stem = next((stem for stem in stems if stem not in self.graph.quantities), stems[-1])
        word = None if term.word is None else self.words[term.word]
        return self.graph.add_quantity(
            self.graph.fresh_name(stem if stem.isidentifier() else "amount"),
            term.value,
            span=word and (word.start, word.end),
            unit=term.meaning.unit,
            item=term.meaning.item,
            owner=term.meaning.owner,
        )

    def _join_chains(self, kept: set[str]) -> None:
        """Makes one sum of many parts out of a chain of sums of two; products likewise."""
        uses = Counter(name for fact in self.facts for ns in fact.roles.values() for name in ns)
        uses.update(name for node in self.graph.nodes for _, name in node.edges)
        for inner in [fact for fact in self.facts if not fact.converts]:
            schema = SCHEMAS[inner.sense]
            link = inner.roles[schema.total][0]
            unknown = self.graph.quantities[link].value is None
            if not (schema.many and unknown and uses[link] == 2 and link not in kept):
                continue
            for outer in self.facts:
                alike = (outer.sense, outer.clause) == (inner.sense, inner.clause)
                if not alike or outer is inner or outer.converts:
                    continue
                if link in outer.roles[schema.many]:
                    place = outer.roles[schema.many].index(link)
                    outer.roles[schema.many][place : place + 1] = inner.roles[schema.many]
                    self.facts.remove(inner)
                    del self.graph.quantities[link]
                    break
