"""The grammar of whole numbers and decimals in words: "two hundred and five", "one point five"."""

from fractions import Fraction

from neurosym.lang.en.words import DENOMINATORS, SCALES, SMALL, TENS
from neurosym.lang.tokens import Tokens

_AFTER_A_NUMBER = ("", ".", "?", "in", "as", "using", "with")


def read_cardinal(tokens: Tokens, at: int) -> tuple[Fraction, int] | None:
    """The number spelled from token `at`, and the index just past it."""
    found = _below_thousand(tokens, at)
    if found is None:
        return None
    group, end = found
    total, ceiling = 0, None
    while scale := SCALES.get(tokens.word(tokens.past_hyphen(end))):
        total, group, ceiling = total + group * scale, 0, scale
        end = tokens.past_hyphen(end) + 1
        joint = tokens.word(end)
        found = _below_thousand(tokens, end + (joint in ("and", ",")))
        if found is None or found[0] >= ceiling:
            break
        following = tokens.word(tokens.past_hyphen(found[1]))
        # "Two thousand and three thousand" and "one thousand, five and six" each list numbers.
        if SCALES.get(following, 0) >= ceiling or following in DENOMINATORS:
            break
        is_last = following in SCALES or following in _AFTER_A_NUMBER
        if joint == "," and found[0] < 100 and not is_last:
            break
        group, end = found
    return _with_decimals(tokens, Fraction(total + group), end)


def _below_thousand(tokens: Tokens, at: int) -> tuple[int, int] | None:
    if tokens.word(at) == "a" and (
        tokens.word(at + 1) in SCALES or tokens.word(at + 1) == "hundred"
    ):
        found: tuple[int, int] | None = 1, at + 1
    else:
        found = _below_hundred(tokens, at)
    if found is None or tokens.word(tokens.past_hyphen(found[1])) != "hundred":
        return found
    hundreds, end = found[0] * 100, tokens.past_hyphen(found[1]) + 1
    rest = _below_hundred(tokens, end + 1 if tokens.word(end) == "and" else tokens.past_hyphen(end))
    if rest is None:
        return hundreds, end
    following = tokens.word(tokens.past_hyphen(rest[1]))
    if following in ("hundred", "half") or following in DENOMINATORS:
        return hundreds, end
    return hundreds + rest[0], rest[1]


def _below_hundred(tokens: Tokens, at: int) -> tuple[int, int] | None:
    word = tokens.word(at)
    if word in SMALL:
        return SMALL[word], at + 1
    if word not in TENS:
        return None
    unit_at = tokens.past_hyphen(at + 1)
    unit = SMALL.get(tokens.word(unit_at), 0)
    # "Twenty five-dollar bills" are twenty bills.
    starts_compound = unit_at == at + 1 and tokens.past_hyphen(unit_at + 1) > unit_at + 1
    if 0 < unit < 10 and not starts_compound:
        return TENS[word] + unit, unit_at + 1
    return TENS[word], at + 1


def _with_decimals(tokens: Tokens, value: Fraction, end: int) -> tuple[Fraction, int]:
    if tokens.word(end) != "point":
        return value, end
    places = 0
    while places < 20 and (digit := SMALL.get(tokens.word(end + 1 + places), 10)) < 10:
        places += 1
        value += Fraction(digit, 10**places)
    return value, end + 1 + places if places else end
