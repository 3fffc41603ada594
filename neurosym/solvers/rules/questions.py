"""Answers a question's statements, in the unit and the form that it asks for."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.ir.values import format_readable
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered, spaced, unit_pattern
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import (
    Amount,
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    call,
    is_percent,
    letters_of,
    number_of,
    walk,
)
from neurosym.parsers.text.maths.polynomials import polynomial, write_polynomial
from neurosym.parsers.text.maths.wording import Wording
from neurosym.solvers.rules import equations, forms
from neurosym.solvers.rules.measures import Measures
from neurosym.solvers.rules.rounding import rounded
from neurosym.solvers.rules.working import Working, together
from neurosym.solvers.solution import Solution, Status

_THE_NUMBER = Letter("□")


class Question:
    """`wording` is the text less its instructions, for a rule to read statements from."""

    def __init__(
        self, text: str, language: Language, *, digits_hide: bool = False, units: bool = True
    ) -> None:
        self.text, self.language = text, language
        self.words, self.units = language.part(MathsWords), language.part(UnitWords)
        plain = plain_text(text)
        self._lower = lowered(plain)
        self.instructions = forms.find_instructions(self._lower, self.words)
        self._forms = self.instructions.forms
        plain = self.instructions.without(plain)
        plain, self._unit, self._larger_unit = self._without_asked_unit(plain)
        self.wording = Wording(plain, language, digits_hide=digits_hide, units=units)
        self.working = Working(text)
        self._is_algebra = False
        self._measured: set[str] = set()
        self._in_percent: set[str] = set()

    def answer(self, statements: list[Statement]) -> Solution | None:
        """Relations are the facts, and any other expression is asked for."""
        sides = [side for statement in statements for side in statement.sides]
        self._measures = Measures(sides, self._unit, self.units, self.text)
        facts = [self._fact(statement) for statement in statements if statement.signs]
        asked = list(dict.fromkeys(s.sides[0] for s in statements if not s.signs))
        if not facts:
            return self._evaluate(asked)
        letters = letters_of(*(side for fact in facts for side in fact.sides))
        if letters and _THE_NUMBER.name not in letters and _THE_NUMBER in asked:
            asked.remove(_THE_NUMBER)  # "What number goes in the blank?"
        if len(asked) > 1 and not all(isinstance(x, Letter) for x in asked):
            if self.wording.is_worded or not letters:
                return None
            asked = [x for x in asked if not isinstance(x, Letter)]
        if any(isinstance(x, Number | Amount) for x in asked):
            return None
        if "remainder" in self._forms:
            [division, *_, blank] = facts[0].sides
            return self._divide(division) if len(facts) == 1 and isinstance(blank, Letter) else None
        return self._solve(facts, asked, letters)

    def written(self, solution: Solution) -> Solution:
        """Rounded, and with its display."""
        answer, rounding = solution.answer, self.instructions.rounding
        if rounding and answer is not None:
            if result := rounded(solution, rounding, self.units, self.text):
                return result
            raise OperatorError("this cannot be rounded")
        if isinstance(answer, tuple):
            joiner = " × " if self.wording.has_used("factorise") else ", "
            return replace(solution, written=joiner.join(self._write(x, None) for x in answer))
        if isinstance(answer, Fraction) and solution.is_exact:
            return replace(solution, written=self._write(answer, solution.unit))
        return solution

    def _evaluate(self, asked: list[Expression]) -> Solution | None:
        has_form = bool(self._forms or self.instructions.rounding or self._unit)
        if not asked or (len(asked) > 1 and not (has_form and all(map(_is_plain, asked)))):
            return None
        node, is_one = asked[0], len(asked) == 1
        if letters_of(*asked):
            return self._simplify(node) if is_one else None
        if isinstance(node, Call) and node.op == "ratio":
            return self._ratio(node)
        if "remainder" in self._forms:
            return self._divide(node) if is_one else None
        is_in_words = node.span and self.words.is_number(self.text[slice(*node.span)])
        if has_form or isinstance(node, Call) or (is_in_words and isinstance(node, Number)):
            return together([self._find(node) for node in asked])
        return None

    def _solve(
        self, facts: list[Statement], asked: list[Expression], letters: list[str]
    ) -> Solution | None:
        nodes = walk(*(side for fact in facts for side in fact.sides))
        percents = [n.operands[0] for n in nodes if isinstance(n, Call) and is_percent(n)]
        self._in_percent = {node.name for node in percents if isinstance(node, Letter)}
        self._is_algebra = any(map(str.isalpha, letters))
        given = {name for fact in facts if _is_assignment(fact) for name in fact.letters}
        sought = [name for name in letters if name not in given]
        blanks = [name for name in sought if name[0] == "?"]
        asked = asked or [Letter(name) for name in blanks or sought]
        if not asked or not set(letters_of(*asked)) <= set(letters):
            return None
        is_open = letters[1:] == [] and asked == list(map(Letter, letters))
        is_open = is_open and not self.wording.hidden_digits()
        if is_open and not any("=" in fact.signs for fact in facts):
            if not self._is_algebra:
                return None
            return equations.inequality(self.text, facts, letters[0], self.written)
        for fact in facts:
            self.working.state(fact)
        parts = [self._find(node) for node in asked]
        if is_open and parts[0].status is Status.UNDERDETERMINED and equations.may_turn(facts):
            either = self.words.either
            return equations.two_roots(self.text, facts[0], letters[0], self.written, either)
        names = [x.name for x in asked if isinstance(x, Letter) and x.name.isalpha()]
        if len(names) == len(parts) > 1:
            named = zip(names, parts, strict=True)
            parts = [replace(part, written=f"{name} = {part.display}") for name, part in named]
        return together(parts, ", ")

    def _find(self, node: Expression) -> Solution:
        plain, power = self._measures.convert(node)
        name = node.name if isinstance(node, Letter) else None
        unit = self._measures.name if power or name in self._measured else None
        if self._unit and not unit:
            raise OperatorError("the answer is not in the unit that is asked for")
        if name in self._in_percent:
            unit = self.units.percent
        elif "percent" in self._forms:
            plain, unit = call("mul", plain, 100), self.units.percent
        return self.written(self.working.solve(plain, unit))

    def _write(self, value: Fraction | str, unit: str | None) -> str:
        if isinstance(value, str):
            return value
        if self._larger_unit:
            many, rest = divmod(value, self._measures.size_of(self._larger_unit))
            larger = self.units.write(Fraction(many), self._larger_unit)
            return f"{larger} {self.units.write(rest, unit)}"
        if "ratio" in self._forms:
            return f"{value.numerator}:{value.denominator}"
        if not self._forms and not unit and self._is_algebra:
            return format_readable(value)
        return forms.write(value, self._forms, unit, self.language, self.text)

    def _fact(self, statement: Statement) -> Statement:
        """In one unit, and with a proportion as its cross products."""
        sides, powers = zip(*map(self._measures.convert, statement.sides), strict=True)
        bare = {side.name for side in statement.sides if isinstance(side, Letter)}
        measured = zip(statement.sides, powers, strict=True)
        stated = {power for side, power in measured if not isinstance(side, Letter)}
        if len(stated) > 1:
            raise OperatorError("the sides have different units")
        amounts = [node.of for node in walk(*statement.sides) if isinstance(node, Amount)]
        self._measured.update(letters_of(*amounts), bare if 1 in stated else ())
        ratios = [side.operands for side in sides if isinstance(side, Call) and side.op == "ratio"]
        if statement.signs == ("=",) and list(map(len, ratios)) == [2, 2]:
            (a, b), (c, d) = ratios
            sides = call("mul", a, d), call("mul", b, c)
        return statement._replace(sides=tuple(sides))

    def _simplify(self, node: Expression) -> Solution | None:
        if not spaced(self.words.simplifying).search(self._lower) or isinstance(node, Letter):
            return None
        if not all(name.isalpha() for name in letters_of(node)):
            return None
        written = write_polynomial(polynomial(node))
        graph = self.working.graph
        self.working.name(node, "expression")
        graph.ask(self.working.given("simplified", written, node.span))
        return Solution(Status.SOLVED, written, self.text, 1.0, graph=graph, written=written)

    def _ratio(self, ratio: Call) -> Solution | None:
        """In its lowest terms. A ratio of two terms has their quotient as its value."""
        if not spaced(self.words.simplifying).search(self._lower) and not self._forms:
            return None
        terms, powers = zip(*map(self._measures.convert, ratio.operands), strict=True)
        values = list(map(number_of, terms))
        if min(values) <= 0 or len(set(powers)) > 1:
            return None
        if self._forms - {"ratio", "simplest"}:
            self._forms.discard("ratio")
            return self._find(call("div", *terms)) if len(terms) == 2 else None
        scale = math.lcm(*(value.denominator for value in values))
        common = Fraction(math.gcd(*(int(value * scale) for value in values)), scale)
        lowest = [call("div", term, common) for term in terms]
        solution = self.working.solve(call("div" if len(terms) == 2 else "list", *lowest))
        return replace(solution, written=":".join(format_readable(v / common) for v in values))

    def _divide(self, node: Expression) -> Solution | None:
        if not isinstance(node, Call) or node.op != "div":
            return None
        if any(number_of(x).denominator != 1 or number_of(x) < 0 for x in node.operands):
            return None
        steps = {"fdiv": "quotient", "mod": "remainder"}
        parts = [
            self.working.solve(replace(call(op, *node.operands), name=name))
            for op, name in steps.items()
        ]
        written = self.words.remainder.format(*(part.answer for part in parts))
        return replace(together(parts), written=written)

    def _without_asked_unit(self, plain: str) -> tuple[str, str | None, str | None]:
        """The rest of the text, the unit, and the larger unit of "in hours and minutes"."""
        lower = lowered(plain)
        for pattern in self.words.target_units:
            found = spaced(pattern.replace("{U}", unit_pattern(self.units))).search(lower)
            if found and not (len(found["unit"]) == 1 and "=" in lower):
                unit = plain[slice(*found.span("unit"))]
                return blanked(plain, found.span()), unit, found.groupdict().get("larger")
        return plain, None, None


def _is_assignment(fact: Statement) -> bool:
    """x = 3 gives a value, where ___ = 3 + 4 asks for one."""
    [letter, *rest] = fact.sides
    is_named = isinstance(letter, Letter) and letter.name.isalpha()
    return is_named and fact.signs == ("=",) and isinstance(rest[0], Number)


def _is_plain(node: Expression) -> bool:
    return not isinstance(node, Call) or (node.op == "div" and node.depth == 1)
