"""The grammar of whole numbers and decimals in words: "two hundred and five", "one point five"."""

from fractions import Fraction

from neurosym.parsers.english.words import DENOMINATORS, SCALES, SMALL, TENS
from neurosym.parsers.tokens import Token


class Cursor:
    """Looks at tokens by index; past either end there is the empty word."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.words = [token.text for token in tokens]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def numeral(self, at: int) -> Fraction | None:
        return self.tokens[at].value if 0 <= at < len(self.tokens) else None

    def touches(self, at: int) -> bool:
        """Whether no space parts this token from the one before."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start

    def past_hyphen(self, at: int) -> int:
        return at + 1 if self.word(at) == "-" and self.touches(at) == self.touches(at + 1) else at


def read_cardinal(cursor: Cursor, at: int) -> tuple[Fraction, int] | None:
    """The number spelled from token `at`, and the index just past it."""
    found = _below_thousand(cursor, at)
    if found is None:
        return None
    group, end = found
    total, ceiling = 0, None
    while scale := SCALES.get(cursor.word(cursor.past_hyphen(end))):
        total, group, ceiling = total + group * scale, 0, scale
        end = cursor.past_hyphen(end) + 1
        joint = cursor.word(end)
        found = _below_thousand(cursor, end + (joint in ("and", ",")))
        if found is None or found[0] >= ceiling:
            break
        following = cursor.word(cursor.past_hyphen(found[1]))
        # "Two thousand and three thousand" and "one thousand, five" are each two numbers.
        if SCALES.get(following, 0) >= ceiling or following in DENOMINATORS:
            break
        if joint == "," and found[0] < 100 and following not in SCALES:
            break
        group, end = found
    return _with_decimals(cursor, Fraction(total + group), end)


def _below_thousand(cursor: Cursor, at: int) -> tuple[int, int] | None:
    if cursor.word(at) == "a" and (
        cursor.word(at + 1) in SCALES or cursor.word(at + 1) == "hundred"
    ):
        found: tuple[int, int] | None = 1, at + 1
    else:
        found = _below_hundred(cursor, at)
    if found is None or cursor.word(cursor.past_hyphen(found[1])) != "hundred":
        return found
    hundreds, end = found[0] * 100, cursor.past_hyphen(found[1]) + 1
    rest = _below_hundred(cursor, end + 1 if cursor.word(end) == "and" else cursor.past_hyphen(end))
    if rest is None:
        return hundreds, end
    following = cursor.word(cursor.past_hyphen(rest[1]))
    if following in ("hundred", "half") or following in DENOMINATORS:
        return hundreds, end
    return hundreds + rest[0], rest[1]


def _below_hundred(cursor: Cursor, at: int) -> tuple[int, int] | None:
    word = cursor.word(at)
    if word in SMALL:
        return SMALL[word], at + 1
    if word not in TENS:
        return None
    unit_at = cursor.past_hyphen(at + 1)
    unit = SMALL.get(cursor.word(unit_at), 0)
    # "Twenty five-dollar bills" are twenty bills.
    starts_compound = unit_at == at + 1 and cursor.past_hyphen(unit_at + 1) > unit_at + 1
    if 0 < unit < 10 and not starts_compound:
        return TENS[word] + unit, unit_at + 1
    return TENS[word], at + 1


def _with_decimals(cursor: Cursor, value: Fraction, end: int) -> tuple[Fraction, int]:
    if cursor.word(end) != "point":
        return value, end
    places = 0
    while places < 20 and (digit := SMALL.get(cursor.word(end + 1 + places), 10)) < 10:
        places += 1
        value += Fraction(digit, 10**places)
    return value, end + 1 + places if places else end
