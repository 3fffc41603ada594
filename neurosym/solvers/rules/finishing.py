"""What rules do before and after the parser reads a story."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from neurosym.errors import LimitError
from neurosym.ir.nodes import Span
from neurosym.ir.units import UNITS
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, Rounding, blanked, lowered, spaced
from neurosym.lang.rules import RuleCues
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.solvers.sheets.parts import in_parts, whole_of
from neurosym.solvers.solution import Solution, Status

if TYPE_CHECKING:
    from neurosym.solvers.rules.restating import Restatement

_MAY_HOLD_MATHS = r"[+÷^√∛|]|[\d)][⁰¹²³⁴-⁹⁻]|\\sqrt|mod\b|\*\*|\d ?[×*] ?[\d(]"
_LETTER = r"(?<![A-Za-z'])[a-z](?![A-Za-z'])"
# The parser reads plain numbers, and formulas in capitals. It would skip or misread all of these.
_UNREAD = (
    r"(?<!m)(?<!in)(?<!ft)(?<!yd)\^|[√∛∫∑]|[\d)][⁰¹²³⁴-⁹⁻]|(?<![a-z])[a-ln-z][²³]|\d\*\*\d",
    r"\d ?mod\b|\d!(?: ?[-+×÷*/=?]| [a-z])|\| ?-\d+ ?\||\\(?![dt]?frac ?\{?\d)[a-z]{2,}",
    r"\b(?:log|ln|sin|cos|tan) ?[(\d_]|\d ?[+×÷*] ?[+×÷*=)]|\d ?[-+] ?[\d.]+%|(?:\.\.\.|…) ?[+×]",
    # Algebra in small letters, and blanks.
    rf"[-+×÷*/] ?{_LETTER} ?[=<>≤≥]|[\d_□]{_LETTER} ?[-+<>≤≥] ?\d|\d ?[+×÷*] ?{_LETTER}(?! [a-z])",
    rf"{_LETTER} ?[-*/] ?[\d.]+ ?[=<>≤≥]|= ?[\d.]*{_LETTER} ?[-+×÷*(]|{_LETTER} ?[+÷] ?\d",
    r"[_□] ?[-+×÷*=]|[+×÷*=] ?[_□]|^(?![^=<>]*[=<>]).*?\d ?[+÷] ?[-(\d]",
)
_SIGNS = frozenset("^√∛∫∑⁰¹²³⁴⁵⁶⁷⁸⁹⁻*!|\\+×÷=<>≤≥%")
_FUNCTIONS = r"mod\b|\b(?:log|ln|sin|cos|tan)\b"
_CODE = r"""(?<![\d./-]) (?: \d{3}[-.]\d{3}[-.]\d{4} | \d{3}-0\d{3} | 0\d{2,4}(?:[-\ ]\d{3,6}){1,2}
    | [0-3]?\d([-/.])[0-3]?\d\1(?:19|20)\d\d | (?:19|20)\d\d-[01]\d-[0-3]\d ) (?![\d/-])"""
_ROUNDERS = ("round", "ceil", "floor", "fdiv")


def has_code(lower: str) -> re.Match[str] | None:
    """A telephone number or a date in figures, whose dashes and slashes are no operations."""
    return re.search(r"\d[-/. ]\d", lower) and re.search(_CODE, lower, re.VERBOSE)


def for_parser(text: str, language: Language) -> str:
    """The text as the model should see it, at the same length.

    >>> from neurosym.lang.registry import get_language
    >>> for_parser("Al works from 7 a.m. to 3 p.m. on 2^4 days", get_language("en")).split()
    ['Al', 'works', 'for', '8', 'hours', 'on', '16', 'days']
    """
    lower = lowered(plain_text(text))
    for span, words, _ in _restatements(text, lower, language):
        text = blanked(text, span, words)
    cues = language.part(RuleCues)
    if cues.find(cues.dateline, lower) and not cues.find(cues.calendar_talk, lower):
        for date in spaced(cues.dateline).finditer(lower):
            text = blanked(text, date.span("day"))
    rounding = language.part(MathsWords).rounding(lower)
    if not (rounding and rounding.is_final):
        return text
    rest = blanked(text, _whole_sentence(lower, rounding))
    return rest if any(map(str.isalnum, rest)) else text


def finish(solution: Solution, language: Language, text: str | None = None) -> Solution:
    """The parser's solution, rounded and written as `text` asks, and doubted if it skips maths.

    `text` is the problem before `for_parser`; the default is the solution's question.
    """
    text = text or solution.question or ""
    if solution.answer is None:
        return solution
    plain, words = plain_text(text), language.part(MathsWords)
    lower = lowered(plain)
    is_list = isinstance(solution.answer, tuple) and not solution.parts
    if is_list and words.rounding(lower) and (parts := in_parts(solution, language).parts):
        whole = whole_of([finish(part, language, text) for part in parts])
        return replace(whole, parse=solution.parse, alternatives=solution.alternatives)
    if restated := _restatements(text, lower, language):
        from neurosym.solvers.rules.restating import with_steps

        solution = with_steps(solution, restated)
        for restatement in restated:
            plain = blanked(plain, restatement.span)
    doubt = _unread(plain, solution, language)
    if rounding := words.rounding(lower):
        result = _rounded(solution, rounding, language, text)
        solution = result or solution
        if not result:
            doubt = doubt or f"“{text[slice(*rounding.span)].strip()}” was not carried out"
    elif isinstance(solution.answer, Fraction) and spaced(words.form_cue).search(lower):
        from neurosym.solvers.rules.forms import in_asked_form

        solution = in_asked_form(solution, language, text)
    elif solution.is_exact and isinstance(solution.answer, Fraction) and solution.answer % 1:
        solution = _in_hours_and_minutes(solution, language, lower)
    if doubt and solution.status is Status.SOLVED:
        return replace(solution, status=Status.UNCERTAIN, reason=doubt)
    return solution


def _in_hours_and_minutes(solution: Solution, language: Language, lower: str) -> Solution:
    """Asked how long something takes, nobody answers 2 8/11."""
    units, hours = language.part(UnitWords), solution.answer
    named = {unit.symbol for word in re.findall("[a-z]{3,}", lower) if (unit := units.find(word))}
    is_hours = units.find(solution.unit) == UNITS["h"] if solution.unit else named == {"h"}
    if not (is_hours and isinstance(hours, Fraction) and 1 < hours < 100):
        return solution
    if not spaced(language.part(RuleCues).time_taken).search(lower):
        return solution
    amounts = zip(divmod(round(hours * 60), 60), ("h", "min"), strict=True)
    written = " ".join(units.write(Fraction(n), units.name(UNITS[unit])) for n, unit in amounts)
    return replace(solution, written="≈ " * bool(hours * 60 % 1) + written)


def _restatements(text: str, lower: str, language: Language) -> list[Restatement]:
    cues = language.part(RuleCues)
    has_times = cues.find(cues.clock, lower)
    has_maths = _has_signs(lower) and re.search(_MAY_HOLD_MATHS, lower)
    if not has_times and not has_maths:
        return []
    from neurosym.solvers.rules import restating

    found = list(restating.intervals(text, language)) if has_times else []
    return found + list(restating.expressions(text, language) if has_maths else ())


def _whole_sentence(lower: str, rounding: Rounding) -> Span:
    """With the brackets and the stop of an instruction that stands alone."""
    start, end = rounding.span
    before = re.search(r"(?:(?<=[.?!])|^)[\s(]*$", lower[:start])
    after = re.match(r"[\s.,)]*", lower[end:])
    return (before.start(), end + after.end()) if before and after else rounding.span


def _rounded(
    solution: Solution, rounding: Rounding, language: Language, text: str
) -> Solution | None:
    if not rounding.is_final:
        nodes = solution.graph.nodes if solution.graph else []
        return solution if any(node.label in _ROUNDERS for node in nodes) else None
    from neurosym.solvers.rules.rounding import rounded

    try:
        return rounded(solution, rounding, language.part(UnitWords), text)
    except LimitError:
        return None


def _has_signs(plain: str) -> bool:
    return not _SIGNS.isdisjoint(plain) or re.search(_FUNCTIONS, plain) is not None


def _unread(plain: str, solution: Solution, language: Language) -> str | None:
    if _has_signs(plain) and (found := re.search("|".join(_UNREAD), plain, re.DOTALL)):
        around = " ".join(plain[max(0, found.end() - 12) : found.end() + 8].split())
        return f"the written maths in “{around}” could not be read"
    cues, lower = language.part(RuleCues), lowered(plain)
    quantities = solution.graph.quantities.values() if solution.graph else ()
    spans = [quantity.span for quantity in quantities if quantity.span]
    code = has_code(lower)
    if code and any(start < code.end() and code.start() < end for start, end in spans):
        return f"“{code[0]}” looks like a telephone number or a date, and no amount"
    asking = lower[max(lower.rfind(". ", 0, -2), 0) :]
    if cues.find(cues.no_problem, lower) or (
        isinstance(solution.answer, Fraction) and cues.find(cues.no_number, asking)
    ):
        return "the text asks for something that no calculation gives"
    if not cues.find(cues.clock, lower):
        return None
    from neurosym.lang.times import TimeWords

    words = language.part(TimeWords)
    for time in words.clock_times(lower):
        is_used = any(time.span[0] <= start < time.span[1] for start, _ in spans)
        if spaced(words.asks_time).search(lower) or (is_used and (time.minutes % 60 or time.dial)):
            return f"“{plain[slice(*time.span)]}” is a clock time, which was read as a plain number"
    return None
