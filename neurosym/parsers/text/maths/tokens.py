"""Finds the runs of written maths in a text, and settles what each sign means where it stands."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from neurosym.errors import LimitError
from neurosym.parsers.text.maths.functions import FUNCTIONS

MAX_NUMERAL = 200
BOXES = "□☐▢◻⬜■△▲○●◯☆★◇◆♡♥"


class Token(NamedTuple):
    """`kind` is a terminal of the grammar, or one that is turned into those before parsing."""

    kind: str
    value: Any
    start: int
    end: int


# fmt: off
_SIGNS: dict[str, tuple[str, Any]] = {
    sign: meaning
    for signs, meaning in {
        "+": ("SIGN", "add"), "- —": ("SIGN", "sub"),
        "× * · • ⋅ ∙ ✕ ✖ ∗": ("TIMES", "mul"), "÷": ("TIMES", "div"),
        r"mod \bmod \mod": ("TIMES", "mod"), "/": ("SLASH", None),
        "∘": ("OF", None), "⊕": ("AND", None),
        "^ **": ("CARET", None), ":": ("COLON", None), ",": ("COMMA", None),
        "( [ {": ("OPEN", None), ") ] }": ("CLOSE", None), r"| \lvert \rvert": ("BAR", None),
        r"√ \sqrt": ("ROOT", 2), "∛": ("ROOT", 3), "∜": ("ROOT", 4),
        r"\frac \dfrac \tfrac": ("FRAC", None), "%": ("PERCENT", None), "!": ("BANG", None),
        "= == ::": ("RELATION", "="), r"< \lt": ("RELATION", "<"), r"> \gt": ("RELATION", ">"),
        "<= ≤ ≦ ⩽": ("RELATION", "<="), ">= ≥ ≧ ⩾": ("RELATION", ">="),
        r"≠ \ne \neq": ("RELATION", "!="), r"… ⋯ \dots \ldots \cdots": ("DOTS", None),
        r"π \pi": ("LETTER", "π"), r"\square \Box": ("LETTER", "□"), "?": ("QUERY", None),
    }.items()
    for sign in signs.split()
}
# fmt: on
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_STARTS = ("NUMBER", "LETTER", "PATTERN", "OPEN", "ROOT", "FRAC", "FUNCTION", "BAR_OPEN", "DOTS")
_ENDS = ("NUMBER", "LETTER", "PATTERN", "CLOSE", "PERCENT", "BANG", "BAR_CLOSE", "DOTS", "UNIT")
_INFIX = ("SIGN", "TIMES", "SLASH", "CARET", "RELATION", "OF")
_NOTHING = Token("", None, -1, -1)


@cache
def _token(digits_hide: bool) -> re.Pattern[str]:
    hider = f"[{BOXES}A-Z]" if digits_hide else f"[{BOXES}]"
    cell = f"[0-9{hider[1:]}"
    return re.compile(
        rf"""
          (?<![A-Za-z])(?P<pattern>(?=[0-9.]{{0,25}}+{hider})
            (?:{cell}{{1,12}}\.{cell}{{1,12}}+|{cell}{{2,12}}+))
          (?![a-wyz])
        | (?P<mixed>(?<![/^])[0-9]++
            (?: \ [0-9]++/[0-9]++(?![/^²³]|\.[0-9]) | \ ?[¼-¾⅐-⅞]
              | \ ?\\[dt]?frac\{{[0-9]+\}}\{{[0-9]+\}} )
            | [¼-¾⅐-⅞] | \\[dt]?frac[0-9][0-9] )
        | (?P<number>(?: (?<![0-9],)[1-9][0-9]{{0,2}}(?:(?:,|\{{,\}})[0-9]{{3}})++(?!,?[0-9])
                       | [0-9]++ )(?:\.[0-9]++)?(?:e-?[0-9][0-9]?(?!\w))? | (?<![\w.)])\.[0-9]++ )
        | (?P<raised>[⁻⁺]?[⁰¹²³⁴-⁹]++)(?P<radical>√)?
        | \\sqrt\[(?P<degree>[0-9]{{1,2}})\]
        | (?P<blank>_++|\(\s*+\??\s*+\)|\[\s*+\??\s*+\]|\\underline\{{[^{{}}]{{0,20}}\}})
        | (?P<dots>\.(?:\ ?\.){{2,}}+|·{{3}})
        | (?P<word>\\?[A-Za-z]++)
        | \*\*|[<>=]=|::|\S
        """,
        re.VERBOSE,
    )


def find_runs(
    plain: str, words: Container[str] = (), known: Sequence[Token] = (), digits_hide: bool = False
) -> list[list[Token]]:
    """The stretches of unbroken maths. A relation sign is a run of its own.

    `words` are never products of letters, and `known` tokens are those that a language has read.
    With `digits_hide`, `7A` is a numeral and not 7 × A.

    >>> [[token.kind for token in run] for run in find_runs("Solve 2k = 3 x 4.")]
    [['NUMBER', 'JOIN', 'LETTER'], ['RELATION'], ['NUMBER', 'TIMES', 'NUMBER']]
    """
    rest = plain
    for token in known:
        rest = rest[: token.start] + " " * (token.end - token.start) + rest[token.end :]
    tokens = sorted([*known, *_scan(rest, digits_hide)], key=lambda token: token.start)
    for i, token in enumerate(tokens[:-1]):
        if token.kind == "CURRENCY" and tokens[i + 1].kind in ("NUMBER", "LETTER", "QUERY"):
            amount = tokens[i + 1]._replace(start=token.start)
            tokens[i : i + 2] = amount, Token("UNIT", token.value, amount.end, amount.end)
    tokens = _settle_letters(tokens, plain, words)
    runs: list[list[Token]] = [[]]
    for token in _settle_signs(tokens, plain):
        last = runs[-1][-1] if runs[-1] else _NOTHING
        if token.kind in ("WORD", "RELATION", "RANK"):
            runs += [[]] if token.kind == "WORD" else [[token], []]
        elif last.kind in _ENDS and token.kind == "SIGN" and _begins_line(token, last, plain):
            runs.append([token])
        elif last.kind in _ENDS and token.kind in _STARTS:
            if joint := _joint(last, token, plain):
                runs[-1] += [joint, token]
            else:
                runs.append([token])
        else:
            runs[-1].append(token)
    return [kept for run in runs if (kept := _without_loose_brackets(run))]


def lacks_left(run: list[Token]) -> bool:
    return run[0].kind not in (*_STARTS, "SIGN", "RELATION")


def lacks_right(run: list[Token]) -> bool:
    return run[-1].kind not in (*_ENDS, "RELATION")


def _scan(plain: str, digits_hide: bool) -> Iterator[Token]:
    for found in _token(digits_hide).finditer(plain):
        text, span = found[0], found.span()
        if len(text) > MAX_NUMERAL and (found["number"] or found["mixed"] or found["raised"]):
            raise LimitError(f"a number in written maths may have at most {MAX_NUMERAL} digits")
        if found["pattern"]:
            yield Token("PATTERN", text, *span)
        elif found["number"]:
            yield Token("NUMBER", Fraction(re.sub("[,{}]", "", text)), *span)
        elif found["mixed"]:
            yield _mixed(text, span)
        elif found["radical"] or found["degree"]:
            yield Token("ROOT", int(found["degree"] or found["raised"].translate(_RAISED)), *span)
        elif found["raised"]:
            yield Token("CARET", None, *span)
            yield Token("NUMBER", Fraction(text.translate(_RAISED)), *span)
        elif found["blank"]:
            yield Token("LETTER", f"?{span[0]}", *span)
        elif found["dots"]:
            yield Token("DOTS", None, *span)
        elif text in BOXES:
            yield Token("LETTER", text, *span)
        elif text.lower() in FUNCTIONS and plain[span[1] : span[1] + 1] == "(":
            yield Token("FUNCTION", text.lower(), *span)
        elif text == "sqrt":
            yield Token("ROOT", 2, *span)
        else:
            yield Token(*_SIGNS.get(text, ("WORD", text)), *span)


def _mixed(text: str, span: tuple[int, int]) -> Token:
    spelt = "".join(c if c.isascii() else f" {unicodedata.normalize('NFKC', c)}" for c in text)
    digits = "[0-9]" if text[0] == "\\" else "[0-9]+"
    *units, top, bottom = map(int, re.findall(digits, spelt))
    if not bottom:
        return Token("WORD", text, *span)
    return Token("NUMBER", sum(units) + Fraction(top, bottom), *span)


def _around(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)


def _is_single(token: Token) -> bool:
    word = token.value
    return token.kind == "WORD" and len(word) == 1 and word.isalpha() and word < "\u0400"


def _is_cross(before: Token, token: Token, after: Token, plain: str) -> bool:
    """Whether an x stands between two operands."""
    if not _is_single(token) or token.value not in "xX":
        return False
    is_spaced = before.end < token.start and token.end < after.start
    left = before.kind in _ENDS or before.kind == "QUERY" or (is_spaced and _is_single(before))
    right = after.kind in _STARTS or (is_spaced and (_is_single(after) or after.kind == "QUERY"))
    is_negative = is_spaced and re.match(r"-[0-9.(]", plain[after.start : after.start + 2])
    return left and (right or bool(is_negative)) and "\n" not in plain[before.end : after.start]


def _settle_letters(tokens: list[Token], plain: str, words: Container[str]) -> list[Token]:
    """Tells unknowns from words, and x from ×."""
    crosses = {t.start for b, t, a in _around(tokens) if _is_cross(b, t, a, plain)}
    singles = {t.value for t in tokens if _is_single(t) and t.start not in crosses}
    settled = []
    for before, token, after in _around(tokens):
        word = token.value
        in_maths = before.kind in _INFIX or after.kind in _INFIX or before.end == token.start
        if token.start in crosses and (word not in singles or token.end < after.start):
            settled.append(token._replace(kind="TIMES", value="mul"))
        elif _is_single(token) and "'" not in (before.value, after.value):
            settled.append(token._replace(kind="LETTER"))
        elif token.kind == "WORD" and _is_product(word, singles, words, in_maths):
            settled += [Token("LETTER", c, i, i + 1) for i, c in enumerate(word, token.start)]
        else:
            settled.append(token)
    return settled


def _is_product(word: str, singles: set[str], words: Container[str], in_maths: bool) -> bool:
    if not 1 < len(word) < 5 or word.lower() in words or len(set(word)) < len(word):
        return False
    return singles.issuperset(word) or (in_maths and set(word) <= set("abcxyz"))


def _settle_signs(tokens: list[Token], plain: str) -> Iterator[Token]:
    """Marks that are also punctuation count only where maths is on the proper sides of them."""
    before = _NOTHING
    calls: list[bool] = []  # for each open bracket, whether it is a function's
    for _, token, after in _around(tokens):
        kind, follows = token.kind, before.kind in _ENDS
        gaps = token.start - before.end, after.start - token.end
        if kind == "OPEN":
            calls.append(before.kind == "FUNCTION")
        elif kind == "CLOSE":
            calls = calls[:-1]
        elif kind == "BAR":
            kind = "BAR_CLOSE" if follows and calls[-1:] == [None] else "BAR_OPEN"
            calls = calls[:-1] if kind == "BAR_CLOSE" else [*calls, None]  # type: ignore[list-item]
        elif kind == "QUERY":
            is_blank = before.kind in (*_INFIX, "COLON") or before.value == ","
            is_blank |= not follows and after.kind in (*_INFIX, "PERCENT") and after.value != "sub"
            is_blank |= not follows and gaps[0] > 0 and after.kind in ("SIGN", "COLON")
            kind = "LETTER" if is_blank else "WORD"
            token = token._replace(value=f"?{token.start}")
        elif kind == "COLON":
            is_ratio = follows and after.kind in (*_STARTS, "QUERY") and gaps[0] == gaps[1] < 2
            kind = kind if is_ratio else "WORD"
        elif kind == "COMMA" and calls[-1:] != [True]:
            kind, token = "WORD", token._replace(value=",")
        elif kind == "BANG" and after.value == "=" and gaps[0] and not gaps[1]:
            continue
        elif kind == "RELATION" and plain[token.start - 2 : token.end] == " !=":
            token = token._replace(value="!=", start=token.start - 1)
        elif _is_punctuation(before, token, after):
            kind = "WORD"
        elif kind == "SLASH" and " " in plain[max(token.start - 1, 0) : token.end + 1]:
            kind, token = "TIMES", token._replace(value="div")
        yield (before := token._replace(kind=kind))


def _is_punctuation(before: Token, token: Token, after: Token) -> bool:
    touches = before.end == token.start
    if token.kind == "BANG":
        return not touches or before.kind not in _ENDS
    if token.kind == "PERCENT":
        return before.kind == "WORD"
    if token.kind == "DOTS":
        return "SIGN" not in (before.kind, after.kind)
    return token.value == "sub" and touches and after.kind == "WORD" and token.end == after.start


def _begins_line(token: Token, last: Token, plain: str) -> bool:
    """The next equation of a system, and not the next row of a column sum."""
    line = plain[: last.end].rpartition("\n")[2]
    return "\n" in plain[last.end : token.start] and "=" in line


def _joint(last: Token, token: Token, plain: str) -> Token | None:
    """The multiplication that two neighbours imply: 2(3) is as loose as ×, and 2a is tight."""
    gap = plain[last.end : token.start]
    if "\n" in gap or "DOTS" in (last.kind, token.kind) or "PATTERN" in (last.kind, token.kind):
        return None
    if last.kind == "UNIT":  # 3 km 200 m
        return Token("AND", None, last.end, token.start) if token.kind == "NUMBER" else None
    if any(str(side.value)[0] == "?" for side in (last, token)):
        return None
    if token.kind == "OPEN" and (not gap or (len(gap) < 8 and last.kind != "LETTER")):
        return Token("TIMES", "mul", last.end, token.start)
    if token.kind == "NUMBER" and not (last.kind == "CLOSE" and not gap):
        return None
    is_spaced_term = last.kind == "NUMBER" and re.match(
        " ?[-+=^]", plain[token.end : token.end + 2]
    )
    if not gap or (gap == " " and (is_spaced_term or token.kind != "LETTER")):
        return Token("JOIN", None, last.end, token.start)
    return None


def _without_loose_brackets(run: list[Token]) -> list[Token]:
    """Drops the brackets that belong to the sentence."""
    excess = sum((token.kind == "OPEN") - (token.kind == "CLOSE") for token in run)
    if excess == 1 and run[-1].kind == "OPEN":
        return run[:-2] if run[-2:-1] and run[-2].kind == "TIMES" else run[:-1]
    if excess == 1 and run[0].kind == "OPEN":
        return run[1:]
    return run[:-1] if excess == -1 and run[-1].kind == "CLOSE" else run
