"""Compiles one reading of a problem, the decoder's steps, to a quantity graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Span
from neurosym.ir.schemas import SCHEMAS, Sense
from neurosym.lang.language import Language
from neurosym.parsers.neural.frames import ARITHMETIC, FRAMES, Frame
from neurosym.parsers.neural.programs import Step, Vocabulary, result_sort
from neurosym.parsers.text.passage import Word

# For steps whose sense is not known, as in a training problem that has only an expression.
_PLAIN_FRAMES = {f.arithmetic: f for f in FRAMES if f.sense in (Sense.PART_WHOLE, Sense.PRODUCT)}


@dataclass
class _Relation:
    sense: Sense
    roles: dict[str, list[str]]
    clause: Span | None


def compile_reading(
    text: str,
    words: Sequence[Word],
    steps: Sequence[Step],
    vocabulary: Vocabulary,
    language: Language,
    clauses: Sequence[Span] = (),
) -> QuantityGraph:
    """`clauses` gives the clause that each word lies in."""
    return _Compiler(text, words, vocabulary, language, clauses).compile(steps)


class _Compiler:
    def __init__(
        self,
        text: str,
        words: Sequence[Word],
        vocabulary: Vocabulary,
        language: Language,
        clauses: Sequence[Span],
    ) -> None:
        self.graph = QuantityGraph(text)
        self.words, self.vocabulary, self.clauses = words, vocabulary, clauses
        self.language = language
        self.names: dict[int, str] = {}
        # An equated result is no new quantity: it is the one that it was equated with.
        self.same: dict[int, int] = {}
        self.relations: list[_Relation] = []

    def compile(self, steps: Sequence[Step]) -> QuantityGraph:
        made = [step for step in steps if result_sort(step.action)]
        results = dict(enumerate(made, self.vocabulary.first_result))
        equalities = [
            step.operands
            for step in steps
            if step.action == "equate" and not self._identify(step.operands, results)
        ]
        for choice, step in results.items():
            self._add_step(choice, step)
        pairs = [[self._name(choice) for choice in sides] for sides in equalities]
        asked = self._name(steps[-1].operands[0])
        self._join_chains({asked}.union(*pairs))
        for relation in self.relations:
            many = SCHEMAS[relation.sense].many
            roles = {r: names if r == many else names[0] for r, names in relation.roles.items()}
            self.graph.add_schema(relation.sense, roles, clause=relation.clause)
        for left, right in pairs:
            self.graph.add_equality(left, right)
        self.graph.ask(asked)
        return self.graph

    def _identify(self, sides: tuple[int, ...], results: dict[int, Step]) -> bool:
        for choice in sorted(sides, reverse=True):
            other = sum(sides) - choice
            earlier = other not in results or other < choice
            if choice in results and choice not in self.same and earlier:
                self.same[choice] = other
                return True
        return False

    def _add_step(self, choice: int, step: Step) -> None:
        operands = [self._name(operand) for operand in step.operands]
        clause = self.clauses[step.anchor] if self.clauses and step.anchor is not None else None
        if step.action == "unknown":
            self._result(choice, "x")
        elif step.action in ARITHMETIC:
            self._add_frame(choice, step.frame or _PLAIN_FRAMES[step.action], operands, clause)
        else:
            result = self._result(choice, self._result_name(step.action, None))
            self.graph.add_operator(step.action, operands, result, clause=clause)

    def _add_frame(
        self, choice: int, frame: Frame, operands: list[str], clause: Span | None
    ) -> None:
        units = {self.graph.quantities[name].unit for name in operands} - {None}
        unit = units.pop() if len(units) == 1 and SCHEMAS[frame.sense].op == "add" else None
        result = self._result(choice, self._result_name(frame.unknown, unit), unit)
        roles: dict[str, list[str]] = {}
        for role, name in zip(frame[1:], [*operands, result], strict=True):
            roles.setdefault(role, []).append(name)
        self.relations.append(_Relation(frame.sense, roles, clause))

    def _result_name(self, role: str, unit: str | None) -> str:
        name = self.language.role_names.get(role, role.removeprefix("list_"))
        return f"{unit}_{name}" if unit else name

    def _result(self, choice: int, stem: str, unit: str | None = None) -> str:
        if choice in self.same:
            self.names[choice] = self._name(self.same[choice])
        else:
            self.names[choice] = self.graph.add_quantity(self.graph.fresh_name(stem), unit=unit)
        return self.names[choice]

    def _name(self, choice: int) -> str:
        if choice not in self.names:
            self.names[choice] = self._add_given(choice)
        return self.names[choice]

    def _add_given(self, choice: int) -> str:
        index = choice - self.vocabulary.first_word
        if index < 0:
            constant = self.vocabulary.constants[choice - self.vocabulary.first_constant]
            return self.graph.literal(constant)
        word = self.words[index]
        if isinstance(word.value, str):
            return self.graph.literal(word.value)
        return self.graph.add_quantity(
            self.graph.fresh_name(self.language.given_name(self.words, index)),
            word.value,
            span=(word.start, word.end),
            unit=self.language.unit_of(self.words, index),
        )

    def _join_chains(self, kept: set[str]) -> None:
        """Makes one sum of many parts out of a chain of sums of two; products likewise."""
        uses = Counter(name for r in self.relations for names in r.roles.values() for name in names)
        uses.update(name for node in self.graph.nodes for _, name in node.edges)
        for inner in list(self.relations):
            schema = SCHEMAS[inner.sense]
            link = inner.roles[schema.total][0]
            unknown = self.graph.quantities[link].value is None
            if not (schema.many and unknown and uses[link] == 2 and link not in kept):
                continue
            for outer in self.relations:
                alike = (outer.sense, outer.clause) == (inner.sense, inner.clause)
                if alike and outer is not inner and link in outer.roles[schema.many]:
                    place = outer.roles[schema.many].index(link)
                    outer.roles[schema.many][place : place + 1] = inner.roles[schema.many]
                    self.relations.remove(inner)
                    del self.graph.quantities[link]
                    break
