"""Splits text into words, numerals and marks, keeping each one's offsets."""

import re
import string
import unicodedata
from fractions import Fraction

from neurosym.errors import LimitError
from neurosym.ir.values import MAX_DIGITS
from neurosym.lang.markup import without_markup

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

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

_TOKEN = re.compile(
    r"""
      [a-z]++
    | (?<![\d/])(?P<fraction>\d++/(?!0++(?!\d))\d++)(?![./]\d|,\d{3}(?!\d))
    | (?P<decimal>
          (?: (?<!\d,)(?<!\d\.)[1-9]\d{0,2}+
              (?: (?:(?:,|\{,\}|\\,)\d{3}(?!\d)){1,20}+(?!,\d)
                | ,0\d,\d{3}(?!\d)                              # lakhs: 1,00,000
                | (?:\ \d{3})?\ 0\d\d(?:\ \d{3}){0,20}(?!\d) )  # 10 000, which no list would hold
            | \d++ ) (?:\.\d++)?
        | (?<![\w.)%])\.\d++ )
      (?:e(?P<exponent>[-+]?\d\d?)(?!\w))?
    | \\[dt]?frac\ ?(?P<latex>\{\ ?\d++\ ?\}\ ?\{\ ?[1-9]\d*+\ ?\}|\d[1-9])
    | (?P<glyph>[\u00bc-\u00be\u2150-\u215e])
    | \S
    """,
    re.VERBOSE,
)
_NOT_DECIMAL = re.compile(r"[^\d.]")


def plain_text(text: str) -> str:
    """Swap look-alike characters for ASCII, one for one, so that offsets do not move."""
    text = without_markup(text)
    return text if text.isascii() else _THIN_SEPARATOR.sub(",", text).translate(_PLAIN)


def fold(word: str) -> str:
    """The spelling that a model is shown."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_STRAIGHT_QUOTES)
    return word.lower()


class Tokens:
    """The tokens of a plain text, by index. Past either end there is the empty word."""

    def __init__(self, plain: str) -> None:
        self.plain = plain
        # str.lower can change a text's length, outside ASCII.
        self.lower = plain.lower() if plain.isascii() else plain.translate(_LOWER)
        self.matches = list(_TOKEN.finditer(self.lower))
        self.words = [match[0] for match in self.matches]
        self.numerals = {at: _value(m) for at, m in enumerate(self.matches) if m.lastindex}

    def word(self, at: int) -> str:
        """The token in lower case."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_fraction(self, at: int) -> bool:
        return at in self.numerals and self.matches[at]["decimal"] is None

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.matches[first].start(), self.matches[last].end()

    def written(self, first: int, last: int) -> str:
        return self.plain[slice(*self.span(first, last))]

    def touches(self, at: int) -> bool:
        """Whether no space parts this token from the one before."""
        return 0 < at < len(self.words) and self.matches[at - 1].end() == self.matches[at].start()

    def past_hyphen(self, at: int) -> int:
        return at + 1 if self.word(at) == "-" and self.touches(at) == self.touches(at + 1) else at


def _value(match: re.Match[str]) -> Fraction:
    written = match[0]
    if len(written) > MAX_DIGITS:
        raise LimitError(
            f"The number at character {match.start() + 1} is longer than {MAX_DIGITS:,} digits. "
            "Shorten it."
        )
    if written.isdecimal():
        return Fraction(int(written))
    if match["decimal"]:
        whole, _, decimals = _NOT_DECIMAL.sub("", match["decimal"]).partition(".")
        value = Fraction(int(whole + decimals), 10 ** len(decimals))
        return value * Fraction(10) ** int(match["exponent"]) if match["exponent"] else value
    digits = r"\d" if match["latex"] and "{" not in written else r"\d+"
    top, bottom = re.findall(digits, unicodedata.normalize("NFKC", written))
    return Fraction(int(top), int(bottom))
