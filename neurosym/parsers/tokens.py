"""Splits text into words, numerals and marks, keeping each one's offsets."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from neurosym.ir.errors import LimitError

MAX_DIGITS = 4000  # Python will not print an integer much longer than this.

_PLAIN = str.maketrans(
    {
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full width
        **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u200b\u202f\u3000\ufeff", " "),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
        **dict.fromkeys("\u2044\u2215", "/"),
        "\u2019": "'",
    }
)
_THIN_SEPARATOR = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))")

_TOKEN = re.compile(
    r"""
      (?P<word>[A-Za-z]++)
    | (?<![\d/])(?P<fraction>\d++/\d++)(?![./]\d|,\d{3}(?!\d))
    | (?P<decimal>
          (?: (?<!\d,)(?<!\d,\d)(?<!\d\.)[1-9]\d{0,2}+
              (?: (?:(?:,|\{,\}|\\,)\d{3}(?!\d)){1,20}+(?!,\d)
                | ,0\d,\d{3}(?!\d)                     # lakhs: 1,00,000
                | \ 0\d\d(?:\ \d{3}){0,20}(?!\d) )     # 10 000, which no list would hold
            | \d++ ) (?:\.\d++)?
        | (?<![\w.)%])\.\d++ )
      (?:e(?P<exponent>[-+]?\d\d?)(?!\w))?
    | \\[dt]?frac\ ?(?P<latex>\{\ ?\d++\ ?\}\ ?\{\ ?\d++\ ?\}|\d\d)
    | (?P<glyph>[\u00bc-\u00be\u2150-\u215e])
    | \\?(?P<mark>\S)
    """,
    re.VERBOSE,
)
_NOT_DECIMAL = re.compile(r"[^\d.]")


class Token(NamedTuple):
    """`text` is in lower case. Only numerals have a `value`."""

    text: str
    start: int
    end: int
    value: Fraction | None = None
    is_fraction: bool = False


def plain_text(text: str) -> str:
    """Swap look-alike characters for ASCII, one for one, so that offsets do not move."""
    if text.isascii():
        return text
    return _THIN_SEPARATOR.sub(",", text).translate(_PLAIN)


def tokenize(plain: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(plain):
        group = match.lastgroup
        if group in ("word", "mark"):
            tokens.append(Token(match[group].lower(), *match.span()))
        else:
            tokens.extend(_numerals(match))
    return tokens


def _numerals(match: re.Match[str]) -> list[Token]:
    written, (start, end) = match[0], match.span()
    if len(written) > MAX_DIGITS:
        raise LimitError(
            f"The number at character {start + 1} is longer than {MAX_DIGITS:,} digits. Shorten it."
        )
    if match["decimal"]:
        whole, _, decimals = _NOT_DECIMAL.sub("", match["decimal"]).partition(".")
        value = Fraction(int(whole + decimals), 10 ** len(decimals))
        if match["exponent"]:
            value *= Fraction(10) ** int(match["exponent"])
        return [Token(written, start, end, value)]

    spelled = unicodedata.normalize("NFKC", written) if match["glyph"] else written
    parts = list(re.finditer(r"\d+" if "{" in written or not match["latex"] else r"\d", spelled))
    top, bottom = (int(part[0]) for part in parts)
    if bottom == 0:  # A score or a code, not a fraction.
        return [Token(p[0], start + p.start(), start + p.end(), Fraction(p[0])) for p in parts]
    return [Token(written, start, end, Fraction(top, bottom), is_fraction=True)]
