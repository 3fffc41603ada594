"""Reads the steps of a solution in prose, with or without GSM8K's `<<48/2=24>>` notes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from neurosym.errors import NeurosymError
from neurosym.lang.training import Cues
from neurosym.training.alignment.equations import read_expression
from neurosym.training.alignment.sketches import ONE, WrittenStep, solved_for
from neurosym.training.alignment.values import number_of, solve_equations, subterms
from neurosym.training.terms import Call, Constant, Term, Unknown

_NOTE = re.compile(r"<<([^<>=]*)=([^<>=]*)>>\s?[\d,.]*\d")
_NUMBER = r"\d*\.?\d+"
_TOKEN = re.compile(rf"{_NUMBER}%?|[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")
_SYMBOLS = {"×": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "[": "(", "]": ")", "⋅": "*"}
_TIDYING = (
    (re.compile(r"(?<=\d),(?=\d{3})"), ""),
    (re.compile(r"[$£€¢]"), ""),
    (re.compile(r"(?<![\d./])(\d+) (\d/\d+)"), r"(\1+\2)"),
    (re.compile(r"/\s?(?=[^\W\d_]{2})|(?<=\d)-(?=[^\W\d_]{2})"), " "),
    (re.compile(r"\([^\W\d_]{2}[^\d()]*\)"), " "),
)
_CLAUSE_BREAK = re.compile(r"[,;:]\s|(?<!\b[a-z]{2})\.\s+(?=[A-Z])")
_MAX_TOKENS = 40


def read_worked(text: str, answer: Fraction, cues: Cues) -> list[WrittenStep]:
    """The steps up to the one that gives the answer; that one is added if it was left unwritten."""
    lines = text.splitlines()
    steps: list[WrittenStep] = []
    algebra = _first_equation(lines, answer, cues)
    for position, line in enumerate(lines):
        if algebra and position == algebra[0]:
            steps.append(algebra[1])
        elif algebra and position > algebra[0]:
            steps += [step for step in _line_steps(line, cues) if step.value != algebra[1].value]
        else:
            steps += _line_steps(line, cues)
    last = max((i for i, step in enumerate(steps) if step.value == answer), default=None)
    if last is not None and last >= len(steps) - 2:
        return steps[: last + 1]
    return [
        *steps,
        WrittenStep((_last_step(steps, answer, lines[-1] if lines else "", cues),), answer),
    ]


def _last_step(steps: list[WrittenStep], answer: Fraction, line: str, cues: Cues) -> Term:
    """A rounding of the last result, or else the bare answer, for a search to explain."""
    last = steps[-1].value if steps else None
    if last is None or answer.denominator != 1 or abs(last - answer) >= 1:
        return Constant(answer)
    if cues.to_nearest.search(line) and abs(last - answer) < Fraction(1, 2):
        return Call("round", (Constant(last), Constant(Fraction(0))))
    return Call("ceil" if answer > last else "floor", (Constant(last), ONE))


def _line_steps(line: str, cues: Cues) -> list[WrittenStep]:
    sketches: dict[Fraction, list[Term]] = {}
    written = [_arithmetic(note[1].replace(",", "")) for note in _NOTE.finditer(line)]
    for found in (*_prose_arithmetic(line, cues), *filter(None, written)):
        sketch, value = found
        if sketch not in sketches.setdefault(value, []):
            sketches[value].append(sketch)
    return [WrittenStep(tuple(ways), value, line) for value, ways in sketches.items()]


def _arithmetic(text: str) -> tuple[Term, Fraction] | None:
    try:
        sketch = read_expression(text, {})
    except NeurosymError:
        return None
    value = number_of(sketch) if isinstance(sketch, Call) else None
    return None if value is None else (sketch, value)


def _chains(line: str, cues: Cues) -> Iterator[list[list[str]]]:
    """For each clause with an equals sign, the tokens of each of its sides."""
    line = _NOTE.sub(r"\2", line)
    for pattern, replacement in _TIDYING:
        line = pattern.sub(replacement, line)
    for words, sign in cues.spoken_signs.items():
        line = re.sub(rf"\b{words}\b", sign, line)
    for clause in _CLAUSE_BREAK.split(line):
        if "=" in clause:
            yield [
                [_SYMBOLS.get(token, token) for token in _TOKEN.findall(side)]
                for side in clause.split("=")
            ]


def _is_number(token: str) -> bool:
    return token.rstrip("%")[-1:].isdecimal()


def _without_words(tokens: list[str], cues: Cues) -> list[str]:
    kept: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        between_numbers = (
            bool(kept)
            and (_is_number(kept[-1]) or kept[-1] == ")")
            and (_is_number(following) or following == "(")
        )
        if token in ("x", "X"):
            kept.append("*")
        elif token in cues.signs_between_numbers and between_numbers:
            kept.append(cues.signs_between_numbers[token])
        elif _is_number(token) or token in "+-*/()":
            kept.append(token)
    return kept[-_MAX_TOKENS:]


def _joined(tokens: list[str]) -> str:
    """The tokens as Python, with the multiplications of `2(3)` and `2x` written out."""
    text = " ".join(f"({token[:-1]}/100)" if token[-1] == "%" else token for token in tokens)
    return re.sub(r"(?<=[\w)]) (?=\()|(?<=[\d)]) (?=[A-Za-z])|(?<=\)) (?=[\d.])", " * ", text)


def _prose_arithmetic(line: str, cues: Cues) -> Iterator[tuple[Term, Fraction]]:
    """Each `3 bags * 4 = 12` whose two sides agree, read from the longest left side that does."""
    for chain in _chains(line, cues):
        sides = [_without_words(side, cues) for side in chain]
        for position, side in enumerate(sides[:-1]):
            results = {value for later in sides[position + 1 :] for value in _opening(later)}
            for start in range(len(side) - 2):
                if side[start] in "+-*/)" or (start and side[start - 1] in "+-*/"):
                    continue
                found = _arithmetic(_joined(side[start:]))
                if found and found[1] in results:
                    yield found
                    break


def _opening(tokens: list[str]) -> Iterator[Fraction]:
    """The values that a right side may be stating: its first number, as written or as a share."""
    if not tokens or not _is_number(tokens[0]) or len(tokens[0]) > 20:
        return
    number = Fraction(tokens[0].rstrip("%"))
    yield number
    if tokens[0].endswith("%"):
        yield number / 100
    elif tokens[1:2] == ["/"] and (fraction := _arithmetic(_joined(tokens[:3]))):
        yield fraction[1]


def _first_equation(
    lines: list[str], answer: Fraction, cues: Cues
) -> tuple[int, WrittenStep] | None:
    """The first equation in one letter whose root the solution goes on to state, and its line."""
    stated = {answer} | {
        Fraction(number)
        for line in lines
        for number in re.findall(
            r"\b[A-Za-z] ?= ?\$?(?:[\d./ ]+= ?\$?)?(\d{1,12}(?:\.\d{1,6})?)",
            _NOTE.sub(r"\2", line).replace(",", ""),
        )
    }
    for position, line in enumerate(lines):
        for chain in _chains(line, cues):
            for left, right in zip(chain, chain[1:], strict=False):
                found = _equation(_algebra(left[::-1])[::-1], _algebra(right))
                if found and found[1] in stated:
                    return position, WrittenStep((found[0],), found[1], line)
    return None


def _algebra(tokens: list[str]) -> list[str]:
    """The leading tokens that are numbers, signs or single letters."""
    for position, token in enumerate(tokens):
        if not (_is_number(token) or token in "+-*/()" or (len(token) == 1 and token.isalpha())):
            return tokens[:position]
    return tokens


def _equation(left: list[str], right: list[str]) -> tuple[Term, Fraction] | None:
    if len(left) + len(right) < 4 or not any(token.isalpha() for token in left + right):
        return None
    for side in (left, right):
        # "3 x 4" is a product, and "x = 3 + 4" is plain arithmetic.
        if re.search(r"[\d)%] [xX] [\d(.]", " ".join(side)):
            return None
    names: dict[str, Unknown] = {}
    try:
        equation = (read_expression(_joined(left), names), read_expression(_joined(right), names))
        if len(names) != 1 or not any(_has_unknown_inside(side) for side in equation):
            return None
        return solved_for(Unknown(0), [equation]), solve_equations([equation])[0]
    except NeurosymError:
        return None


def _has_unknown_inside(term: Term) -> bool:
    return isinstance(term, Call) and Unknown(0) in subterms(term)
