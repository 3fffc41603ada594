"""Questions that are all maths: expressions, equations and conversions, in signs or in words."""

from __future__ import annotations

import itertools
import math
import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from neurosym.errors import OperatorError
from neurosym.ir.schemas import Domain
from neurosym.ir.values import format_readable
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered, spaced, unit_pattern
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    call,
    is_percent,
    letters_of,
    number_of,
    rebuilt,
    walk,
)
from neurosym.parsers.text.maths.polynomials import polynomial, write_polynomial
from neurosym.parsers.text.maths.tokens import Token
from neurosym.parsers.text.maths.wording import Wording, hides_digits
from neurosym.solvers.rules import equations, forms
from neurosym.solvers.rules.measures import Measures
from neurosym.solvers.rules.rounding import rounded
from neurosym.solvers.rules.working import Working, together
from neurosym.solvers.solution import Solution, Status


def calculate(text: str, language: Language) -> Solution | None:
    hides = hides_digits(text, language)
    if hides is None:  # 5A + 3 = 61 hides a digit if one fits, and is 5 × A if none does.
        found = Calculation(text, language, digits_hide=True).solve()
        if found or len(set(re.findall("[A-F](?![a-z ][a-z])", text))) > 1:
            return found
    return Calculation(text, language, digits_hide=bool(hides)).solve()


class Calculation:
    """Relations are the facts, and any other expression is asked for."""

    def __init__(
        self, text: str, language: Language, *, digits_hide: bool = False, units: bool = True
    ) -> None:
        self.text, self.language = text, language
        self.words, self.units = language.part(MathsWords), language.part(UnitWords)
        plain = plain_text(text)
        self.lower = lowered(plain)
        self.instructions = forms.find_instructions(self.lower, self.words)
        self.forms = self.instructions.forms
        plain, self.target = self._without_target_unit(self.instructions.without(plain))
        self.wording = Wording(plain, language, digits_hide=digits_hide, units=units)
        self.working = Working(text)
        self.hides_digits = self.is_algebra = False
        self.in_percent: set[str] = set()

    def solve(self) -> Solution | None:
        wording, rounding = self.wording, self.instructions.rounding
        while rounding and wording.take(self.words.rounded):
            pass
        is_estimate = rounding and wording.take(self.words.estimating)
        if is_estimate:
            wording.take(self.words.by_rounding)
        is_distinct = bool(wording.take(self.words.distinct))
        wording.rewrite(self.words.phrases)
        if not wording.is_spent(self.words.filler):
            return None
        stretches = wording.stretches()
        statements = [wording.statement(found[0]) for found in stretches]
        for (a, first), (b, second) in itertools.pairwise(zip(stretches, statements, strict=True)):
            is_apart = wording.text[a.end() : b.start()].strip(" ")
            if not (
                is_apart or (second.signs and first.signs) or isinstance(first.sides[0], Letter)
            ):
                return None
        if numerals := wording.hidden_digits():
            self._restrict_digits(statements, numerals, is_distinct)
        elif is_distinct:
            return None
        if is_estimate:
            statements = self._estimated(statements)
        solution = self.answer(_with_functions_applied(statements))
        # Words and hidden digits can be read in other ways, so a dead end there proves nothing.
        is_dead_end = solution and solution.status in (Status.INCONSISTENT, Status.UNDERDETERMINED)
        return None if is_dead_end and (wording.is_worded or numerals) else solution

    def answer(self, statements: list[Statement]) -> Solution | None:
        sides = [side for statement in statements for side in statement.sides]
        self.measures = Measures(sides, self.target, self.units, self.text)
        self.measured: set[str] = set()
        facts = [self._fact(statement) for statement in statements if statement.signs]
        letters = letters_of(*(side for fact in facts for side in fact.sides))
        asked = list(dict.fromkeys(s.sides[0] for s in statements if not s.signs))
        if (
            len(asked) > 1
            and not all(isinstance(x, Letter) for x in asked)
            and (self.wording.is_worded or not letters)
            and facts
        ):
            return None
        if letters and "□" not in letters and Letter("□") in asked:  # "What number goes in…"
            asked.remove(Letter("□"))
        if len(asked) > 1 and any(isinstance(x, Call) and letters_of(x) for x in asked):
            asked = [x for x in asked if not isinstance(x, Letter)]
        if not facts:
            return self._evaluate(asked)
        if not letters and len(asked) != 1 or any(isinstance(x, Number) for x in asked):
            return None
        if "remainder" in self.forms:
            blank, division = facts[0].sides[-1], facts[0].sides[0]
            return self._divide(division) if len(facts) == 1 and isinstance(blank, Letter) else None
        return self._solve_facts(facts, asked, letters)

    def _estimated(self, statements: list[Statement]) -> list[Statement]:
        """With each number rounded in place of the answer, but for those that would become 0."""
        rounding, self.instructions.rounding = self.instructions.rounding, None
        if not rounding or rounding.digits or rounding.unit or rounding.direction != "nearest":
            raise OperatorError("these numbers cannot be rounded")
        step = rounding.step

        def near(node: Expression) -> Expression | None:
            if not (isinstance(node, Number) and node.span and abs(node.value) >= step):
                return None
            return call("mul", call("round", call("div", node, step), 0), step)

        return [s._replace(sides=tuple(rebuilt(x, near) for x in s.sides)) for s in statements]

    def _evaluate(self, asked: list[Expression]) -> Solution | None:
        has_form = bool(self.forms or self.instructions.rounding or self.target)
        if not asked or (len(asked) > 1 and not (has_form and all(map(_is_plain, asked)))):
            return None
        [node, *others] = asked
        if letters_of(*asked):
            return None if others else self._simplify(node)
        if isinstance(node, Call) and node.op == "ratio" and not others:
            return self._ratio(node)
        if "remainder" in self.forms:
            return None if others else self._divide(node)
        if not has_form and not isinstance(node, Call):
            is_in_words = self.words.is_number(self.text[slice(*node.span or (0, 0))])
            if not (is_in_words and isinstance(node, Number)):
                return None
        return together([self._find(node) for node in asked])

    def _solve_facts(
        self, facts: list[Statement], asked: list[Expression], letters: list[str]
    ) -> Solution | None:
        self.in_percent = {
            name
            for node in walk(*(side for fact in facts for side in fact.sides))
            if isinstance(node, Call) and is_percent(node) and isinstance(node.operands[0], Letter)
            for name in letters_of(node)
        }
        self.is_algebra = any(map(str.isalpha, letters))
        given = {f.sides[0].name for f in facts if _is_assignment(f)}  # type: ignore[union-attr]
        sought = [name for name in letters if name not in given]
        blanks = [name for name in sought if name[0] == "?"]
        asked = asked or [Letter(name) for name in blanks or sought]
        if not asked or not set(letters_of(*asked)) <= set(letters):
            return None
        is_one = len(letters) == 1 and asked == [Letter(letters[0])]
        if is_one and not any("=" in fact.signs for fact in facts):
            if not letters[0].isalpha() or self.hides_digits:
                return None
            return equations.inequality(self.text, facts, letters[0], self._written)
        for fact in facts:
            self.working.state(fact)
        parts = [self._find(node) for node in asked]
        if is_one and len(facts) == 1 and parts[0].status is Status.UNDERDETERMINED:
            if len(facts[0].sides) == 2 and not self.hides_digits and _has_turn(facts[0]):
                either = self.words.either
                return equations.two_roots(self.text, facts[0], letters[0], self._written, either)
        if len(parts) > 1 and all(isinstance(x, Letter) and x.name.isalpha() for x in asked):
            names = letters_of(*asked)
            parts = [
                replace(p, written=f"{n} = {p.display}") for n, p in zip(names, parts, strict=True)
            ]
        return together(parts, ", ")

    def _find(self, node: Expression) -> Solution:
        plain, power = self.measures.convert(node)
        name = node.name if isinstance(node, Letter) else None
        unit = self.measures.name if power or name in self.measured else None
        if self.target and not unit:
            raise OperatorError("the answer is not in the unit that is asked for")
        if name in self.in_percent:
            unit = self.units.percent
        elif "percent" in self.forms:
            plain, unit = call("mul", plain, 100), self.units.percent
        return self._written(self.working.solve(plain, unit))

    def _written(self, solution: Solution) -> Solution:
        answer, rounding = solution.answer, self.instructions.rounding
        if rounding and answer is not None:
            if result := rounded(solution, rounding, self.units, self.text):
                return result
            raise OperatorError("this cannot be rounded")
        if isinstance(answer, tuple):
            is_product = self.wording.has_used("factorise")
            items = (self._number(item, solution.unit) for item in answer)
            return replace(solution, written=(" × " if is_product else ", ").join(items))
        if isinstance(answer, Fraction) and solution.is_exact:
            return replace(solution, written=self._number(answer, solution.unit))
        return solution

    def _number(self, value: Fraction | str, unit: str | None) -> str:
        if isinstance(value, str):
            return value
        if "ratio" in self.forms:
            return f"{value.numerator}:{value.denominator}"
        if not self.forms and not unit and self.is_algebra:
            return format_readable(value)
        return forms.write(value, self.forms, unit, self.language, self.text)

    def _fact(self, statement: Statement) -> Statement:
        """In one unit, and with a proportion as its cross products."""
        sides, powers = zip(*map(self.measures.convert, statement.sides), strict=True)
        bare = {s.name for s in statement.sides if isinstance(s, Letter)}
        stated = {
            p for s, p in zip(statement.sides, powers, strict=True) if not isinstance(s, Letter)
        }
        if len(stated) > 1:
            raise OperatorError("the sides have different units")
        blanks = (getattr(n, "of", None) for n in walk(*statement.sides))
        self.measured |= {n.name for n in blanks if isinstance(n, Letter)}
        self.measured |= bare if 1 in stated else set()
        ratios = [side.operands for side in sides if isinstance(side, Call) and side.op == "ratio"]
        if len(ratios) == len(sides) == 2 and statement.signs == ("=",):
            if len(ratios[0]) == len(ratios[1]) == 2:
                (a, b), (c, d) = ratios
                sides = call("mul", a, d), call("mul", b, c)
        return statement._replace(sides=tuple(sides))

    def _restrict_digits(
        self, statements: list[Statement], numerals: list[Token], distinct: bool
    ) -> None:
        self.hides_digits = True
        letters = [n for s in statements for n in walk(*s.sides) if isinstance(n, Letter)]
        at = {letter.span[0]: letter.name for letter in letters if letter.span}
        hidden = {at[i] for numeral in numerals for i in range(*numeral[2:]) if i in at}
        leading = {at.get(numeral.start) for numeral in numerals if numeral.value[1] != "."}
        names = sorted(hidden | {name for name in at.values() if name.isupper()})
        graph = self.working.graph
        for i, name in enumerate(names):
            self.working.restrict(name, Domain.NATURAL if name in leading else Domain.COUNT)
            quantity = self.working.name(Letter(name))
            graph.add_comparison("<=", quantity, graph.literal(9))
            for other in names[:i] if distinct else ():
                graph.add_comparison("!=", quantity, self.working.name(Letter(other)))
        # The box that a question names is the one in the numeral.
        for box in {n.name for n in letters if len(n.name) == 1 and not n.name.isalpha()}:
            same = [name for name in names if name[0] == box]
            if len(same) == 1:
                self.working.state(Statement((Letter(box), Letter(same[0])), ("=",), (0, 0)))

    def _simplify(self, node: Expression) -> Solution | None:
        if not spaced(self.words.simplifying).search(self.lower) or isinstance(node, Letter):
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
        if not spaced(self.words.simplifying).search(self.lower) and not self.forms:
            return None
        terms = self.measures.convert(ratio)[0].operands  # type: ignore[union-attr]
        values = list(map(number_of, terms))
        if min(values) <= 0:
            return None
        if self.forms - {"ratio", "simplest"}:
            self.forms.discard("ratio")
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
        parts = [self.working.solve(call(op, *node.operands)) for op in ("fdiv", "mod")]
        written = self.words.remainder.format(*(part.answer for part in parts))
        return replace(together(parts), written=written)

    def _without_target_unit(self, plain: str) -> tuple[str, str | None]:
        lower = lowered(plain)
        for pattern in self.words.target_units:
            found = spaced(pattern.replace("{U}", unit_pattern(self.units))).search(lower)
            if found and not (len(found["unit"]) == 1 and "=" in lower):
                return blanked(plain, found.span()), plain[slice(*found.span("unit"))]
        return plain, None


def _with_functions_applied(statements: list[Statement]) -> list[Statement]:
    """After f(x) = 2x + 3, the product f(4) is 2 × 4 + 3."""
    for definition in statements:
        head, body = definition.sides[0], definition.sides[-1]
        if definition.signs != ("=",) or not (isinstance(head, Call) and head.op == "mul"):
            continue
        name, argument = head.operands
        if not (isinstance(name, Letter) and isinstance(argument, Letter) and name.span):
            continue
        is_bracketed = argument.span and argument.span[0] == name.span[1] + 1
        if name.name in "fgh" and is_bracketed and letters_of(body) == [argument.name]:
            apply = partial(_applied, name, argument, body)
            others = [s for s in statements if s is not definition]
            return [s._replace(sides=tuple(rebuilt(x, apply) for x in s.sides)) for s in others]
    return statements


def _applied(
    name: Letter, argument: Letter, body: Expression, node: Expression
) -> Expression | None:
    if not isinstance(node, Call) or node.op != "mul" or node.operands[0] != name:
        return None
    return rebuilt(body, lambda inner: node.operands[1] if inner == argument else None)


def _is_assignment(fact: Statement) -> bool:
    """x = 3 gives a value, where ___ = 3 + 4 asks for one."""
    [letter, *rest] = fact.sides
    is_named = isinstance(letter, Letter) and letter.name.isalpha()
    return is_named and fact.signs == ("=",) and isinstance(rest[0], Number)


def _is_plain(node: Expression) -> bool:
    return not isinstance(node, Call) or (node.op == "div" and node.depth == 1)


def _has_turn(fact: Statement) -> bool:
    return any(isinstance(n, Call) and n.op in ("abs", "pow", "mul") for n in walk(*fact.sides))
