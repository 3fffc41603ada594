"""One shape and one formula: the text gives all its measures but the one that is asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from neurosym.ir.units import UNITS
from neurosym.ir.values import format_readable
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered, spaced
from neurosym.lang.shapes import ShapeWords
from neurosym.lang.spans import MentionKind
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths import read_statement
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    call,
)
from neurosym.solvers.rules.rounding import rounded
from neurosym.solvers.rules.working import Working, labelled
from neurosym.solvers.solution import Solution, Status

_FORMULAS = {
    "square": {"area": "s*s", "perimeter": "4*s"},
    "rectangle": {"area": "l*w", "perimeter": "2*(l+w)"},
    "triangle": {"area": "b*h / 2", "perimeter": "s+t+u", "hypotenuse": "√(f*f+g*g)"},
    "parallelogram": {"area": "b*h"},
    "trapezoid": {"area": "(a+b)*h / 2"},
    "circle": {"area": "π*r*r", "perimeter": "2*π*r", "diameter": "2*r"},
    "cube": {"volume": "s*s*s", "surface": "6*s*s"},
    "cuboid": {"volume": "l*w*h", "surface": "2*(l*w+l*h+w*h)"},
    "cylinder": {"volume": "π*r*r*h", "surface": "2*π*r*(r+h)"},
    "cone": {"volume": "π*r*r*h / 3"},
    "sphere": {"volume": "4*π*r*r*r / 3", "surface": "4*π*r*r"},
}
_LETTERS = {"a": "base", "b": "base", "f": "leg", "g": "leg", "h": "height", "l": "length"}
_LETTERS |= {"r": "radius", "s": "side", "t": "side", "u": "side", "w": "width"}
_AMOUNTS = (MentionKind.CARDINAL, MentionKind.FRACTION)
_POWERS = {"area": 2, "surface": 2, "volume": 3}
_PI, _SCHOOL_PI = Fraction("3.14159265358979323846"), Fraction("3.14")


class _Given(NamedTuple):
    measure: str
    number: Number
    unit: str | None


def measure_shape(text: str, language: Language) -> Solution | None:
    words, units = language.part(ShapeWords), language.part(UnitWords)
    lower = lowered(plain_text(text))
    rounding, stated_pi = language.part(MathsWords).rounding(lower), spaced(words.pi).search(lower)
    rest = blanked(lower, rounding.span) if rounding else lower
    rest = blanked(rest, stated_pi.span()) if stated_pi else rest
    nouns = "|".join(f"(?:{said})" for said in words.measures.values())
    asked = list(spaced(words.asking.replace("{M}", nouns)).finditer(rest))
    if len(asked) != 1 or (rounding and not rounding.is_final):
        return None
    [question] = asked
    sought = next(
        m for m, said in words.measures.items() if spaced(said).fullmatch(question["measure"])
    )
    rest = blanked(rest, question.span("measure"))
    if question["unit"]:
        rest = blanked(rest, question.span("unit"))
    givens, rest = _read_givens(rest, language)
    shape, rest = _read_shape(rest, words)
    owner = question.groupdict().get("owner")
    if owner and owner in rest and rest.count(owner) < 2:
        return None  # It asks about something that the story has not told of.
    unbound = spaced("|".join(words.measures[name] for name in (*_POWERS, "perimeter")))
    if not (givens and shape) or spaced(words.beyond_rules).search(rest) or unbound.search(rest):
        return None
    lengths = {_length_unit(g.unit, g.measure, units) for g in givens if g.unit}
    if question["unit"]:
        lengths.add(_length_unit(question["unit"].strip(), sought, units))
    stray = (units.find(_spelling(word)) for word in re.findall(r"(?<=\()m|[a-z]{2,}[23²³]?", rest))
    lengths |= {u.symbol.rstrip("23") for u in stray if u and u.dimension == "length"} - {"in"}
    if len(lengths) > 1 or None in lengths or any(given.number.value <= 0 for given in givens):
        return None
    sides = sorted(given.number.value for given in givens if given.measure == "side")
    if len(sides) == 3 and sides[0] + sides[1] <= sides[2]:
        return None  # There is no such triangle.
    in_pi = spaced(words.in_terms_of_pi).search(lower)
    pi = Number(_PI, None, "π") if rounding else Number(Fraction(1) if in_pi else _SCHOOL_PI)
    if stated_pi:
        [value] = re.finditer(r"[\d./]+", stated_pi[0])
        pi = Number(Fraction(value[0]), tuple(at + stated_pi.start() for at in value.span()))  # type: ignore[arg-type]
    found = next(_applied(shape, givens, sought, pi), None)
    if found is None:
        return None
    whole, formula, has_pi = found
    working, unit = Working(text), _unit_of(sought, lengths, units)
    if whole is None:
        solution = working.solve(replace(formula, name=sought), unit)  # type: ignore[arg-type]
    else:
        working.state(Statement((formula, whole), ("=",), question.span()))
        working.state(Statement((Letter(sought), Number(Fraction(0))), (">",), question.span()))
        solution = working.solve(Letter(sought), unit)
    if solution.status is not Status.SOLVED or not isinstance(solution.answer, Fraction):
        return None
    if rounding:
        return rounded(solution, rounding, units, text)
    if has_pi and in_pi:
        is_multiple = whole is None and not stated_pi
        written = " ".join(filter(None, (f"{format_readable(solution.answer)}π", unit)))
        return labelled(solution, written) if is_multiple else None
    if has_pi and not stated_pi:
        reason = "the text gives no value for π, so it is taken as 3.14"
        solution = replace(solution, status=Status.UNCERTAIN, reason=reason, confidence=0.9)
    if not solution.is_exact:
        return solution
    return replace(solution, written=units.write(Fraction(str(solution.answer)), unit, text))


def _read_givens(rest: str, language: Language) -> tuple[list[_Given], str]:
    """None at all unless each number is a measure. Also the text less the words read."""
    words, units, text = language.part(ShapeWords), language.part(UnitWords), rest
    givens: list[_Given] = []
    done, sides = 0, iter(("length", "width", "height"))
    for mention in language.read_phrases(text):
        if mention.kind is MentionKind.IMPLIED or _is_in_noun(text, mention.start, words):
            continue
        if mention.start < done:  # the 2 of cm2
            continue
        if not isinstance(mention.value, Fraction) or mention.kind not in _AMOUNTS:
            return [], rest
        start, end, unit = mention.start, mention.end, None
        if (named := spaced(words.unit).match(text, end)) and units.find(_spelling(named[1])):
            unit, end = _spelling(named[1]), named.end()
        between, measure = text[done:start], None
        for name, said in words.measures.items():
            noun = spaced(rf"(?<![a-z])(?:{said})(?:{words.link})$").search(text, done, start)
            if noun and (not measure or noun.start() < start):
                measure, start = name, noun.start()
        after = (m for m, said in words.after.items() if spaced(rf" (?:{said})\b").match(text, end))
        measure = measure or next(after, None)
        is_side = spaced(words.by).match(text, end) or spaced(words.by).fullmatch(between)
        if not measure and is_side:
            measure = next(sides, None)
        if not measure and givens and spaced(words.joint).fullmatch(between):
            measure = givens[-1].measure
        if not measure:
            return [], rest
        givens.append(_Given(measure, Number(mention.value, (mention.start, mention.end)), unit))
        rest, done = blanked(rest, (mention.start, end)), end
        if noun := spaced(words.measures[measure]).match(text, start):
            rest = blanked(rest, noun.span())
    return givens, rest


def _is_in_noun(text: str, at: int, words: ShapeWords) -> bool:
    """The "one" of "one side" counts nothing."""
    return spaced(words.one_side).match(text, at) is not None


def _spelling(unit: str) -> str:
    return re.sub(r"[.^]", "", unit).replace("²", "2").replace("³", "3")


def _read_shape(rest: str, words: ShapeWords) -> tuple[str | None, str]:
    found = []
    for shape, said in words.shapes.items():
        rest, count = spaced(said).subn(" ", rest)
        found += [shape] * bool(count)
    return found[0] if len(found) == 1 else None, rest


def _length_unit(spelling: str, measure: str, units: UnitWords) -> str | None:
    """The symbol of the length that the unit is made from, if it suits the measure."""
    unit = units.find(_spelling(spelling))
    symbol = unit.symbol.rstrip("23") if unit else ""
    suits = unit and unit.kind == ("length", _POWERS.get(measure, 1))
    return symbol if suits and UNITS[symbol].kind == ("length", 1) else None


def _unit_of(sought: str, lengths: set[str | None], units: UnitWords) -> str | None:
    power = _POWERS.get(sought, 1)
    return next((units.name(UNITS[f"{x}{power}".removesuffix("1")]) for x in lengths if x), None)


def _applied(
    shape: str, givens: list[_Given], sought: str, pi: Number
) -> Iterator[tuple[Number | None, Expression, bool]]:
    """Each formula that fits: its value if that is given, its filled-in side, and if it has π."""
    for whole, notation in _FORMULAS[shape].items():
        statement = read_statement(notation)
        assert statement is not None
        known: dict[str, list[Expression]] = {}
        for measure, number, _ in givens:
            if measure == "diameter" != whole:
                known.setdefault("radius", []).append(
                    replace(call("div", number, 2), name="radius")
                )
            else:
                known.setdefault(measure, []).append(number)
        if sought == "diameter" != whole:
            known.setdefault("radius", []).append(call("div", Letter(sought), 2))
        elif sought != whole:
            known.setdefault(sought, []).append(Letter(sought))
        letters = [letter for letter in statement.letters if letter != "π"]
        needed = Counter([*map(_LETTERS.get, letters), *[whole] * (sought != whole)])
        if needed != {measure: len(amounts) for measure, amounts in known.items()}:
            continue
        values = {"π": pi} | {letter: known[_LETTERS[letter]].pop(0) for letter in letters}
        filled = _filled(statement.sides[0], values)
        total = None if sought == whole else known[whole][0]
        yield total if isinstance(total, Number) else None, filled, "π" in statement.letters


def _filled(node: Expression, values: Mapping[str, Expression]) -> Expression:
    """A formula's own offsets are none of the text's, so they go."""
    if isinstance(node, Call):
        return call(node.op, *(_filled(operand, values) for operand in node.operands))
    return values[node.name] if isinstance(node, Letter) else replace(node, span=None)
