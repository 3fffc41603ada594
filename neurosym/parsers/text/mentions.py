"""Everything in a problem that the decoder may point at, other than plain words."""

import re
from collections.abc import Iterator
from functools import partial

from neurosym.lang.language import Language
from neurosym.lang.registry import language_of
from neurosym.lang.spans import Mention, MentionKind
from neurosym.lang.tokens import plain_text

__all__ = ["Mention", "MentionKind", "find_mentions"]

_DIGITS_OR_UNKNOWNS = r"[A-Z0-9]++(?:\.[A-Z0-9]++(?![a-z]))?+(?![a-wyz])"
_TERM = rf"(?:\( ?){{0,4}}{_DIGITS_OR_UNKNOWNS}(?: ?\)){{0,4}}"
_SIGN = r" {0,2}(?:(?:[<>]=|[=<>≤≥])(?: ?-)?|[-+×÷*/x]) {0,2}"
_CHAIN = re.compile(rf"(?<![A-Za-z0-9]){_TERM}(?:{_SIGN}{_TERM})+")
_RELATION = re.compile(r"[=<>≤≥]")
_ASSIGNMENT = re.compile(r"[A-Z]+=-?[0-9./]+")
_CAPITAL = re.compile(r"[A-Z]")
# ASCII, since Korean joins its particles to the pattern.
_PATTERN = re.compile(r"(?<!\w)[A-F0-9]++(?:\.[A-F0-9]++(?!\w))?(?!\w)", re.ASCII)
_CAPITAL_BY_DIGIT = re.compile(r"[A-F][0-9]|[0-9]\.?[A-F]")
_DEGREES_OR_DIMENSIONS = re.compile(r"[0-9.]+[CF]|[23]D")


def find_mentions(text: str, language: Language | None = None) -> list[Mention]:
    """Numbers, ranks, implied numbers, formulas, digit patterns and tags: in order, disjoint.

    >>> [(str(m.value), m.kind.value) for m in find_mentions("In box (A), 5A + 3 = 61 twice")]
    [('(A)', 'tag'), ('5A+3=61', 'formula'), ('2', 'multiplier')]
    """
    plain, language = plain_text(text), language or language_of(text)
    symbols = []
    for find in (_formulas, partial(_patterns, language), partial(_tags, language)):
        found = list(find(plain))
        symbols += found
        plain = _blanked(plain, found)
    return sorted(symbols + language.read_phrases(plain), key=lambda mention: mention.start)


def _blanked(plain: str, mentions: list[Mention]) -> str:
    pieces, done = [], 0
    for mention in mentions:
        pieces += [plain[done : mention.start], "_" * (mention.end - mention.start)]
        done = mention.end
    return "".join(pieces) + plain[done:]


def _formulas(plain: str) -> Iterator[Mention]:
    if not _RELATION.search(plain):
        return
    for match in _CHAIN.finditer(plain):
        start, end = _without_outer_brackets(plain, *match.span())
        formula = plain[start:end].replace(" ", "").replace("x", "×").replace("*", "×")
        # "AB=5" only gives a number a name, and the decoder needs that number.
        states_relation = _RELATION.search(formula) and not _ASSIGNMENT.fullmatch(formula)
        if states_relation and _CAPITAL.search(formula):
            yield Mention(formula, start, end, MentionKind.FORMULA)


def _without_outer_brackets(plain: str, start: int, end: int) -> tuple[int, int]:
    """Drop brackets that belong to the sentence: no bracket of a formula spans its relation."""
    sides = _RELATION.split(plain[start:end])
    for _ in range(sides[0].count("(") - sides[0].count(")")):
        start += plain[start] == "("
        start += plain[start] == " "
    for _ in range(sides[-1].count(")") - sides[-1].count("(")):
        end -= plain[end - 1] == ")"
        end -= plain[end - 1] == " "
    return start, end


def _patterns(language: Language, plain: str) -> Iterator[Mention]:
    if not _CAPITAL_BY_DIGIT.search(plain):
        return
    about_digits = language.digit_talk.search(plain)
    for match in _PATTERN.finditer(plain):
        word = match[0]
        is_measure = not about_digits and _DEGREES_OR_DIMENSIONS.fullmatch(word)
        if _CAPITAL_BY_DIGIT.search(word) and not is_measure:
            yield Mention(word, *match.span(), MentionKind.PATTERN)


def _tags(language: Language, plain: str) -> Iterator[Mention]:
    if "(" in plain:
        for match in language.tag.finditer(plain):
            yield Mention(f"({match[1]})", *match.span(), MentionKind.TAG)
