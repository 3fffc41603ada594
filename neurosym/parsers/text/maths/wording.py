"""A text as pieces of maths among words, which a language's phrases join into statements."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.nodes import Span
from neurosym.lang.language import Language
from neurosym.lang.maths import CURRENCY_SIGNS, MathsWords, blanked, lowered, spaced
from neurosym.lang.spans import MentionKind
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Expression, Statement
from neurosym.parsers.text.maths.tokens import Token, find_runs, lacks_left, lacks_right

MAX_PIECES, MAX_WORDS = 250, 120

# In `Wording.text` a piece is one private-use character, whose block tells its kind.
_BLOCK = 0x400
_NUMBER, _EXPRESSION, _RANK, _RELATION, _FRAGMENT = range(0xE000, 0xF400, _BLOCK)
_ANY, _SIGN = "[\ue000-\ue7ff]", "[\uec00-\uefff]"
_OPERAND = "[\ue000-\ue7ff\uf000-\uf3ff]"
_SLOTS = {
    **dict.fromkeys("nmk", "[\ue000-\ue3ff]"),
    **dict.fromkeys("abc", _ANY),
    "o": "[\ue800-\uebff]",
    "r": _SIGN,
    "S": rf"{_ANY}(?:\s*+{_SIGN}\s*+{_ANY})++",
}
_PIECE = re.compile("[\ue000-\uf3ff]")
_NEIGHBOURS = re.compile(rf"({_OPERAND})\s*+({_OPERAND})")
_STRETCH = re.compile(rf"{_ANY}(?:\s*+{_SIGN}(?:\s*+{_ANY})?)*")
_PUNCTUATION = re.compile(r"[\s.,:;?!()\"“”'\ufffc]")
_AMOUNTS = (MentionKind.CARDINAL, MentionKind.FRACTION, MentionKind.PERCENT, MentionKind.ORDINAL)

_notation = cache(find_runs)


def hides_digits(text: str, language: Language) -> bool | None:
    """Whether capitals beside digits are digits too, as in A3 + 25 = 68. None for 5A + 3 = 61."""
    words, lower = language.part(MathsWords), text.lower()
    if re.search(r"(?<![A-Za-z])[A-Z]++[0-9]", text) or spaced(words.digit_talk).search(lower):
        return True
    may_hide = re.search(r"(?<![A-Za-z])[0-9A-F]\.?[A-F]++(?![A-Za-z])", text)
    return None if may_hide and not spaced(words.solving).search(lower) else False


@cache
def _template(pattern: str, joiner: str) -> re.Pattern[str]:
    slots = _SLOTS | {"L": rf"{_ANY}(?:\s*+(?:{joiner})\s*+{_ANY})++"}
    pattern = pattern.replace("{_}", _ANY)
    pattern = re.sub(r"\{([a-zLS])\}", lambda slot: f"(?P<{slot[1]}>{slots[slot[1]]})", pattern)
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return spaced(rf"(?:^|(?!\s)){edge}(?:{pattern}){edge}")


class Wording:
    """`text` is what is not yet accounted for, in lower case and at the original's offsets.

    Its methods take the patterns of `lang/maths.py`, and raise OperatorError for unreadable maths.
    """

    def __init__(
        self, text: str, language: Language, *, digits_hide: bool = False, units: bool = True
    ) -> None:
        self.words = language.part(MathsWords)
        self.is_worded = False
        self._pieces: list[list[Token]] = []
        plain = self.plain = _PIECE.sub("\ufffd", plain_text(text))
        self.text = lowered(plain)
        known = list(_numbers_in_words(plain, language))
        taken = {i for token in known for i in range(token.start, token.end)}
        places = list(self.words.unit_places(plain, language.part(UnitWords))) if units else []
        marked, unit_starts = [_unit(plain, span) for span in places], dict(places)
        for start, end in self.words.articles(plain):  # "an hour" is one
            is_one = end + 1 in unit_starts
            marked.append(
                Token("NUMBER" if is_one else "WORD", Fraction(1) if is_one else "", start, end)
            )
        known += [token for token in marked if token.start not in taken]
        for run in find_runs(plain, self.words.vocabulary, known, digits_hide):
            self._put(run, (run[0].start, run[-1].end))

    def pattern(self, pattern: str) -> re.Pattern[str]:
        return _template(pattern, self.words.list_joiner)

    def find(self, pattern: str) -> re.Match[str] | None:
        return self.pattern(pattern).search(self.text)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Accounts for the first match."""
        if found := self.find(pattern):
            self.text = blanked(self.text, found.span())
        return found

    def rewrite(self, phrases: Iterable[tuple[str, str]]) -> None:
        """Turns each phrase into its notation, always the earliest in the table that matches."""
        if len(self.text.split()) > MAX_WORDS:
            raise OperatorError("this is too long to be one calculation in words")
        table = [(self.pattern(pattern), notation) for pattern, notation in phrases]
        while step := next(((f, n) for p, n in table if (f := p.search(self.text))), None):
            (found, notation), self.is_worded = step, True
            if not notation:
                raise OperatorError("these words could be grouped in two ways")
            span = found.start(), found.start() + len(found[0].rstrip())
            self.text = blanked(self.text, span)
            for at, parts in enumerate(_notation(notation), span[0]):
                self._put(
                    [t for part in parts for t in self._fill(part, found, span)], (at, at + 1)
                )
            self._join_neighbours()

    def runs(self, stretch: str) -> list[list[Token]]:
        return [self._pieces[(ord(mark) - _NUMBER) % _BLOCK] for mark in _PIECE.findall(stretch)]

    def has_numbers(self) -> bool:
        """Whether any number is not yet accounted for."""
        kinds = {token.kind for run in self.runs(self.text) for token in run}
        return not kinds.isdisjoint(("NUMBER", "RANK", "PATTERN"))

    def has_loose_numbers(self) -> bool:
        """Whether a number is in no statement: a rank, or a piece that lacks an operand."""
        runs = self.runs(_STRETCH.sub("", self.text))
        return any(token.kind in ("NUMBER", "RANK") for run in runs for token in run)

    def hidden_digits(self) -> list[Token]:
        return [t for run in self.runs(self.text) for t in run if t.kind == "PATTERN"]

    def has_used(self, function: str) -> bool:
        return any(token[:2] == ("FUNCTION", function) for run in self._pieces for token in run)

    def expressions(self, stretch: str) -> list[Expression]:
        return [_parsed(_ranks_as_numbers(run)) for run in self.runs(stretch)]

    def statement(self, stretch: str) -> Statement:
        """The expression or relation in a stretch. A last "=" has a blank after it."""
        runs = self.runs(stretch)
        if (last := runs[-1][0])[:2] == ("RELATION", "="):
            runs.append([Token("LETTER", f"?{last.end}", last.end, last.end)])
        if len(runs) % 2 == 0 or any(run[0].kind != "RELATION" for run in runs[1::2]):
            raise OperatorError("a relation lacks a side")
        tokens = [token for run in runs for token in run]
        span = min(token.start for token in tokens), max(token.end for token in tokens)
        signs = tuple(run[0].value for run in runs[1::2])
        return Statement(tuple(map(_parsed, runs[::2])), signs, span)

    def stretches(self) -> list[re.Match[str]]:
        """Where each expression or relation stands."""
        return list(_STRETCH.finditer(self.text))

    def is_spent(self, filler: str, span: Span | None = None, *, statements: bool = True) -> bool:
        """Whether nothing is left but punctuation, these words and perhaps statements."""
        text = self.pattern(filler).sub("\ufffc", self.text[slice(*span)] if span else self.text)
        return not _PUNCTUATION.sub("", _STRETCH.sub("", text) if statements else text)

    def _put(self, run: list[Token], span: Span) -> None:
        if len(self._pieces) >= MAX_PIECES:
            raise LimitError(f"written maths may have at most {MAX_PIECES} separate pieces")
        self.text = blanked(self.text, span, chr(_block(run) + len(self._pieces)))
        self._pieces.append(run)

    def _fill(self, token: Token, found: re.Match[str], span: Span) -> list[Token]:
        stretch = found.groupdict().get(token.value) if token.kind == "LETTER" else None
        if stretch is None:
            return [Token(token.kind, token.value, *span)]
        comma = Token("COMMA", None, *span)
        return [t for run in self.runs(stretch) for t in (comma, *_ranks_as_numbers(run))][1:]

    def _join_neighbours(self) -> None:
        """A piece that lacks an operand takes its neighbour."""
        at = 0
        while found := _NEIGHBOURS.search(self.text, at):
            left, right = self.runs(found[0])
            at = found.start() + 1
            goes_on = right[0].kind == "SIGN" and "\n" not in found[0]
            if lacks_right(left) or lacks_left(right) or goes_on:
                self._put(left + right, found.span())
                at = 0


def _parsed(run: list[Token]) -> Expression:
    from neurosym.parsers.text.maths.grammar import parse_expression  # Lark is slow to import.

    return parse_expression(run)


def _block(run: list[Token]) -> int:
    kinds = [token.kind for token in run]
    if kinds in (["RELATION"], ["RANK"]):
        return _RANK if kinds == ["RANK"] else _RELATION
    if lacks_left(run) or lacks_right(run):
        return _FRAGMENT
    is_plain = kinds[kinds[0] == "SIGN" :] in (["NUMBER"], ["NUMBER", "SLASH", "NUMBER"])
    return _NUMBER if is_plain else _EXPRESSION


def _ranks_as_numbers(run: list[Token]) -> list[Token]:
    return [token._replace(kind="NUMBER") if token.kind == "RANK" else token for token in run]


def _numbers_in_words(plain: str, language: Language) -> Iterator[Token]:
    for mention in language.read_phrases(plain):
        span, value = (mention.start, mention.end), mention.value
        if mention.kind not in _AMOUNTS or not isinstance(value, Fraction):
            continue
        if not language.part(MathsWords).is_number(plain[slice(*span)]):
            continue
        if mention.kind is MentionKind.PERCENT:
            yield Token("NUMBER", value * 100, *span)
            yield Token("PERCENT", None, mention.end, mention.end)
        else:
            yield Token("RANK" if mention.kind is MentionKind.ORDINAL else "NUMBER", value, *span)


def _unit(plain: str, span: Span) -> Token:
    spelling = " ".join(plain[slice(*span)].split())
    return Token("CURRENCY" if spelling in CURRENCY_SIGNS else "UNIT", spelling, *span)
