"""Writes the loops that try every value of an equation's capitals."""

from __future__ import annotations

from neurosym.ir.operators.equations import Side, capitals_of
from neurosym.ir.operators.puzzles import LARGEST_DIGIT, Puzzle, place_values

_FEW_CAPITALS = 4


def search_lines(puzzle: Puzzle) -> list[str]:
    """The clauses of a generator that yields the asked capital of each solution."""
    equation = puzzle.equation
    lines, looped = [puzzle.asked], ""
    for places in range(1, _columns(puzzle) + 1):
        column = capitals_of("".join(numeral[-places:] for numeral in equation.numerals))
        if fresh := [capital for capital in column if capital not in looped]:
            looped += "".join(fresh)
            left, right = (_side(puzzle, side, [], places) for side in equation.sides)
            lines += [_loop(puzzle, capital) for capital in fresh]
            lines.append(f"if ({left} - {right}) % {10**places} == 0")
    lines += [_loop(puzzle, capital) for capital in equation.capitals if capital not in looped]
    divisors: list[str] = []
    test, *others = (_side(puzzle, side, divisors) for side in equation.sides)
    for sign, other in zip(equation.signs, others, strict=True):
        test += f" {'==' if sign == '=' else sign} {other}"
    return [*lines, *(f"if {divisor} != 0" for divisor in divisors), f"if {test}"]


def _columns(puzzle: Puzzle) -> int:
    """A long sum or product is checked a column at a time, as by hand, to keep the search short."""
    equation = puzzle.equation
    if len(equation.capitals) <= _FEW_CAPITALS or puzzle.largest != LARGEST_DIGIT:
        return 0
    if equation.signs != ("=",) or not all(map(_is_whole, equation.sides)):
        return 0
    return max(map(len, equation.numerals)) - 1


def _is_whole(side: Side) -> bool:
    if isinstance(side, str):
        return "." not in side
    return side.sign != "/" and _is_whole(side.left) and _is_whole(side.right)


def _loop(puzzle: Puzzle, capital: str) -> str:
    values = puzzle.values_of(capital)
    return f"for {capital} in range({'1, ' * values.start}{values.stop})"


def _side(puzzle: Puzzle, side: Side, divisors: list[str], places: int = 0) -> str:
    if isinstance(side, str):
        return _numeral(puzzle, side[-places:])
    left, right = (_side(puzzle, part, divisors, places) for part in (side.left, side.right))
    if side.sign != "/":
        return f"({left} {side.sign} {right})"
    if not right.isdigit() or right == "0":
        divisors.append(right)
    return f"Fraction({left}, {right})"


def _numeral(puzzle: Puzzle, numeral: str) -> str:
    if puzzle.joins_text(numeral):
        form = "".join(f"{{{c}}}" if c.isalpha() else c for c in numeral)
        return f"Fraction(f'{form}')"
    worth, known, scale = place_values(numeral)
    terms = [c if times == 1 else f"{times} * {c}" for c, times in reversed(worth.items())]
    terms += [str(known)] if known or not worth else []
    text = " + ".join(terms)
    if scale > 1:
        return f"Fraction({text}, {scale})"
    return f"({text})" if " " in text else text
