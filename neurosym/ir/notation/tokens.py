"""Splits notation into tokens, and points at faults in it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from neurosym.errors import NotationError
from neurosym.ir.columns import width
from neurosym.ir.nodes import MEANING
from neurosym.ir.values import Value, as_value

_EXCERPT_REACH = 60
_SPELLINGS = {
    "==": "=", ":=": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">=",
    "**": "^", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-",
}  # fmt: skip
_SUPERSCRIPTS = {"²": 2, "³": 3}
_TAIL = r"(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,9}(?![0-9]))?"
_GROUPED_NUMBER = re.compile(r"[$€£]?([0-9]{1,3}(?:,[0-9]{3})+(?![0-9])" + _TAIL + ")")
_ENTRY = re.compile(r'\s*+(\w++)\s*+[:=]\s*+("(?:[^"\\]|\\.)*+"|[^",]++)\s*+(?:,\s*+|$)')
_TOKEN = re.compile(
    r"(?P<skip>[^\S\r\n]+|\ufeff|\#[^\r\n]*|```[^\r\n]*)"
    r"|(?P<end>[\r\n;])"
    r"|[$€£]?(?P<number>(?:[0-9]+(?:_[0-9]+)*|(?=\.[0-9]))" + _TAIL + ")"
    r'|(?P<meaning>\{(?:[^"{}\r\n]|"(?:[^"\\\r\n]|\\.)*+")*+\})'
    r'|(?P<escaped>"(?:[^"\\\r\n]|\\.)*")'
    r"|(?P<quoted>'[^'\r\n]*'|“[^”\r\n]*”|‘[^’\r\n]*’)"
    r"|(?P<sign>\*\*|//|<>|[=!<>:]=|[-+*/^%=<>()\[\],.:?≠≤≥×·⋅÷−–²³])"
)


class Token(NamedTuple):
    kind: Literal["name", "number", "label", "sign", "meaning", "end"]
    text: str
    start: int
    end: int
    value: Value = ""


def fault(source: str, offset: int, problem: str) -> NotationError:
    """An error that shows the line at `offset`, with a caret."""
    before = re.split(r"\r\n|\r|\n", source[:offset])
    head = before[-1][-_EXCERPT_REACH:]
    tail = re.split(r"[\r\n]", source[offset : offset + _EXCERPT_REACH])[0]
    excerpt = "".join(char if char.isprintable() else " " for char in head + tail)
    line, column = len(before), len(before[-1]) + 1
    message = f"line {line}, column {column}: {problem}\n  {excerpt}\n  {' ' * width(head)}^"
    return NotationError(message, line, column)


def tokenize(source: str) -> Iterator[Token]:
    """Tokens with one spelling a sign. A line break ends a statement unless a bracket is open."""
    brackets: list[Token] = []
    offset = 0
    while offset < len(source):
        start = offset
        # Inside brackets a comma separates items, so 1,500 is one number only outside them.
        if not brackets and (grouped := _GROUPED_NUMBER.match(source, start)):
            offset = grouped.end()
            yield _number(grouped[1], start, offset)
            continue
        match = _TOKEN.match(source, start)
        if match is None:
            offset = _name_end(source, start)
            yield Token("name", source[start:offset], start, offset)
            continue
        offset, text = match.end(), match[0]
        if match.lastgroup == "number":
            if re.match("0[0-9]{2}(?![0-9])", text) and source[start - 1 : start] == ",":
                raise fault(source, start - 1, "inside brackets, write thousands with no comma")
            yield _number(match["number"], start, offset)
        elif match.lastgroup in ("escaped", "quoted"):
            yield Token("label", text, start, offset, _label(source, start, text))
        elif match.lastgroup == "meaning":
            yield Token("meaning", text, start, offset)
        elif text in _SUPERSCRIPTS:
            yield Token("sign", "^", start, offset)
            yield _number(str(_SUPERSCRIPTS[text]), start, offset)
        elif match.lastgroup == "sign":
            token = Token("sign", _SPELLINGS.get(text, text), start, offset)
            if text in ("(", "["):
                brackets.append(token)
            elif text in (")", "]") and brackets:
                brackets.pop()
            yield token
        elif match.lastgroup == "end" and (text == ";" or not brackets):
            yield Token("end", text, start, offset)
    if brackets:
        raise fault(source, brackets[0].start, f"this '{brackets[0].text}' is never closed")
    yield Token("end", "", len(source), len(source))


def _number(text: str, start: int, end: int) -> Token:
    return Token("number", text, start, end, as_value(Decimal(text.replace(",", ""))))


def read_meaning(source: str, token: Token) -> dict[str, str]:
    """The entries of `{owner: Ana, item: flour, unit: kg}`."""
    meaning, offset = {}, token.start + 1
    while offset < token.end - 1:
        entry = _ENTRY.match(source, offset, token.end - 1)
        if entry is None or entry[1] not in MEANING:
            raise fault(source, offset, "expected a meaning: {owner: Ana, item: flour, unit: kg}")
        quoted = entry[2].startswith('"')
        meaning[entry[1]] = _label(source, offset, entry[2]) if quoted else entry[2].strip()
        offset = entry.end()
    return meaning


def _label(source: str, start: int, text: str) -> str:
    if text[0] != '"':
        return text[1:-1]
    try:
        return json.loads(text, strict=False)
    except ValueError:
        raise fault(source, start, "a backslash in a label must be doubled") from None


def _name_end(source: str, start: int) -> int:
    first = source[start]
    if first in "\"'“‘":
        raise fault(source, start, "this quote is never closed")
    if not first.isidentifier():
        raise fault(source, start, f"{first!r} has no meaning here; a comment starts with #")
    end = start + 1
    while end < len(source) and source[end] != "·" and f"_{source[end]}".isidentifier():
        end += 1
    return end
