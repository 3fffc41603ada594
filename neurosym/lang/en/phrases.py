"""Finds the English phrases that state a number, in digits, in words or in both."""

import re
from bisect import bisect_left
from fractions import Fraction
from typing import NamedTuple

from neurosym.lang.en import words
from neurosym.lang.en.cardinals import read_cardinal
from neurosym.lang.en.groupings import find_groupings
from neurosym.lang.spans import Mention, MentionKind
from neurosym.lang.tokens import Tokens

_OPENERS = frozenset().union(
    *(words.SMALL, words.TENS, words.GROUPS, words.ORDINALS, words.MULTIPLIERS, words.SHAPES),
    *(words.COINS, words.PLACES, words.UNITS_PLACE, words.ARTICLES),
    ("half", "and", "-", "minus", "negative"),
)
_AFTER_AN_ARTICLE = frozenset().union(words.DENOMINATOR, words.GROUPS, ("-", "couple"))


class _Phrase(NamedTuple):
    value: Fraction
    end: int  # the index of the first token after it
    kind: MentionKind


def read_phrases(plain: str) -> list[Mention]:
    """Every mention with a numeric value, in order."""
    reader = _PhraseReader(plain)
    mentions, free = [], 0
    openers = [at for at, word in enumerate(reader.words) if word in _OPENERS]
    for at in sorted([*openers, *reader.numerals]):
        if at >= free and (phrase := reader.read(at)):
            free = phrase.end
            mentions.append(Mention(phrase.value, *reader.span(at, free - 1), phrase.kind))
    return mentions


class _PhraseReader(Tokens):
    """Each rule takes the index of a token and gives the phrase that starts there, or None."""

    def __init__(self, plain: str) -> None:
        super().__init__(plain)
        self.talks_of_coins = not words.COIN_TALK.isdisjoint(self.words)
        self.groupings = find_groupings(self.lower)

    def read(self, at: int) -> _Phrase | None:
        word = self.word(at)
        if word in words.ARTICLES and self.word(at + 1) not in _AFTER_AN_ARTICLE:
            return self._share_in_digits(at)
        if word in ("-", "minus", "negative"):
            return self._negative(at)
        if word == "and":
            return self._unit_and_a_half(at)
        return self._place(at) or self._ordinal(at) or self._amount(at) or self._lone_word(at)

    def _share_in_digits(self, at: int) -> _Phrase | None:
        """Reads "a 5th of"."""
        parts = self.numerals.get(at + 1)
        if parts and self.word(at + 2) in words.ORDINAL_ENDINGS and self.word(at + 3) == "of":
            return _Phrase(1 / parts, at + 3, MentionKind.FRACTION)
        return None

    def _negative(self, at: int) -> _Phrase | None:
        sign, before = self.word(at), self.word(at - 1)
        start = at + 1 + (self.word(at + 1) in words.CURRENCY_SIGNS)
        if sign == "-":
            follows_operand = (
                at - 1 in self.numerals
                or before in (")", "%")
                or (before.isalpha() and len(before) == 1 and before != "a")
                or (self.touches(at) and (before.isalpha() or before == "-"))
            )
            if follows_operand or not self.touches(at + 1) or start not in self.numerals:
                return None
        amount = self._amount(start)
        if amount and sign == "minus" and before not in words.BEFORE_MINUS_AS_SIGN:
            # "It hit minus 7 degrees", but not "20 degrees minus 7 degrees".
            follows_operand = at - 1 in self.numerals or before in words.BEFORE_MINUS_DEGREES
            if follows_operand or self.word(amount.end) not in words.DEGREES:
                return None
        return amount and amount._replace(value=-amount.value)

    def _unit_and_a_half(self, at: int) -> _Phrase | None:
        """Reads "an hour and a half" and "time and a half" as 3/2, and leaves the unit in view."""
        if self.words[max(at - 2, 0) : at + 5] == ["time", "-", "and", "-", "a", "-", "half"]:
            return _Phrase(Fraction(3, 2), at + 5, MentionKind.FRACTION)
        unit, after = self.word(at - 1), self.word(self.past_hyphen(at + 3))
        if self.words[at + 1 : at + 3] != ["a", "half"] or after in words.MEASURES:
            return None
        # "A tin and a half of paint", but not "a pie and a half of a cake".
        is_amount = after in (".", ",") or (
            after == "of" and self.word(at + 4) not in words.ARTICLES
        )
        is_unit = is_amount or unit in words.MEASURES or unit in words.PERIODS
        is_pay = unit == "time" and after not in words.PERIODS
        if is_pay or (is_unit and self.word(at - 2) in words.ARTICLES):
            return _Phrase(Fraction(3, 2), at + 3, MentionKind.FRACTION)
        return None

    def _place(self, at: int) -> _Phrase | None:
        """Reads "the tens digit", "the ten thousands place", "the nearest hundred"."""
        word, end = self.word(at), at + 1
        if self.word(end) == "'":
            end += 1 + (self.word(end + 1) == "s" and self.touches(end + 1))
        listed = self.word(end) == "and" and self.word(end + 1) in words.PLACES
        named = self.word(end + 2 * listed) in words.PLACE_NOUNS
        nearest = self.word(at - 1) == "nearest"
        if word in words.UNITS_PLACE or (word == "one" and end > at + 1):
            return _Phrase(Fraction(1), at + 1, MentionKind.IMPLIED) if named else None
        value = words.PLACES.get(word) or words.PLACES.get(word + "s")
        if value is None:
            return None
        scale_at = self.past_hyphen(at + 1)
        if word in ("ten", "hundred"):
            scale = self.word(scale_at)
            if scale.removesuffix("s") in words.SCALES and (
                nearest or self.word(scale_at + 1) in words.PLACE_NOUNS
            ):
                value *= words.SCALES[scale.removesuffix("s")]
                return _Phrase(value, scale_at + 1, MentionKind.IMPLIED)
        if word.endswith("s") or nearest or (named and self.word(at - 1) == "the"):
            return _Phrase(value, at + 1, MentionKind.IMPLIED)
        return None

    def _ordinal(self, at: int) -> _Phrase | None:
        word, before = self.word(at), self.word(at - 1)
        if word.isdecimal() and self.word(at + 1) in words.ORDINAL_ENDINGS:
            # Tokenised text writes "4 th"; "4 st" and "4 rd" may be a weight or a road.
            if self.touches(at + 1) or self.word(at + 1) in ("th", "nd"):
                return _Phrase(Fraction(int(word)), at + 2, MentionKind.ORDINAL)
            return None
        if word in words.TENS:
            unit_at = self.past_hyphen(at + 1)
            unit = words.ORDINALS.get(self.word(unit_at), 10)
            hyphenated = unit_at > at + 1
            if unit < 10 and (before in words.DETERMINERS or (hyphenated and unit != 2)):
                return _Phrase(Fraction(words.TENS[word] + unit), unit_at + 1, MentionKind.ORDINAL)
        if word not in words.ORDINALS or (word == "second" and self._is_time_unit(at)):
            return None
        if word == "first" and before == "at":
            return None
        return _Phrase(Fraction(words.ORDINALS[word]), at + 1, MentionKind.ORDINAL)

    def _is_time_unit(self, at: int) -> bool:
        before, after = self.word(at - 1), self.word(at + 1)
        if after in words.SCHOOL_YEARS or self.word(at + 2) in words.SCHOOL_YEARS:
            return False
        if before in ("a", "every"):
            return not after.isalpha() or after in ("for", "and", "to", "how", "while", "if")
        count_at = at - 2 if before == "-" else at - 1
        count = self.word(count_at)
        counted = count_at in self.numerals or count in words.SMALL or count in words.TENS
        return counted or before in words.BEFORE_SECOND_AS_TIME

    def _amount(self, at: int) -> _Phrase | None:
        phrase = self._fraction(at) or self._mixed(at)
        if phrase is None:
            return None
        value, end, kind = self._grouped(at, phrase)
        sign_at = self.past_hyphen(end)
        if self.word(end) == "%" or self.word(sign_at) in ("percent", "pct"):
            return _Phrase(value / 100, sign_at + 1, MentionKind.PERCENT)
        if self.words[end : end + 2] == ["per", "cent"]:
            return _Phrase(value / 100, end + 2, MentionKind.PERCENT)
        if self.word(sign_at) == "fold":
            return _Phrase(value, sign_at + 1, MentionKind.MULTIPLIER)
        return _Phrase(value, end, kind)

    def _count(self, at: int) -> tuple[Fraction, int] | None:
        value = self.numerals.get(at)
        if value is None:
            return read_cardinal(self, at)
        grouping = self.groupings.get(self.matches[at].start())
        if grouping and grouping.value is not None:
            return grouping.value, bisect_left(self.matches, grouping.end, key=re.Match.start)
        return None if self._is_part_of_name(at) else (value, at + 1)

    def _is_part_of_name(self, at: int) -> bool:
        """The digit in "cm2", "m^2", "m^{3}" and "mp3"."""
        word = self.word(at)
        if self.touches(at) and self.word(at - 1) + word in words.NAMES_WITH_DIGITS:
            return True
        if word not in ("2", "3"):
            return False
        caret_at = at - 1 - (self.word(at - 1) == "{")
        if self.word(caret_at) == "^":
            return self.word(caret_at - 1) in words.LENGTH_UNITS
        bracketed = self.word(at - 2) == "(" and self.word(at + 1) == ")"
        return (self.touches(at) or bracketed) and self.word(at - 1) in words.LENGTH_UNITS

    def _fraction(self, at: int, after_whole: bool = False) -> _Phrase | None:
        word, value = self.word(at), self.numerals.get(at)
        if value is not None and self.is_fraction(at):
            suffixed = self.touches(at + 1) and self.word(at + 1) in words.ORDINAL_ENDINGS
            return _Phrase(value, at + 1 + suffixed, MentionKind.FRACTION)
        if word.isdecimal() and self.word(at + 1) == "/":
            return self._spaced_fraction(at)
        if word == "half":
            is_period = self.word(at - 1) in words.BEFORE_A_HALF_AS_PERIOD
            kind = MentionKind.IMPLIED if is_period else MentionKind.FRACTION
            return _Phrase(Fraction(1, 2), at + 1, kind)

        count = (Fraction(1), at + 1) if word in words.ARTICLES else self._count(at)
        if count is None:
            return None
        name_at = self.past_hyphen(count[1])
        name = self.word(name_at)
        parts = words.DENOMINATOR.get(name) or words.DENOMINATORS.get(name)
        if parts is None or self.word(self.past_hyphen(name_at + 1)) in words.SCHOOL_YEARS:
            return None
        agrees = (count[0] == 1) == (name in words.DENOMINATOR)
        is_coin = self.talks_of_coins and parts == 4 and self.word(name_at + 1) != "times"
        completes = after_whole and agrees and not is_coin
        if completes or self._is_share(at, count[0], name_at):
            return _Phrase(count[0] / parts, name_at + 1, MentionKind.FRACTION)
        return None

    def _spaced_fraction(self, at: int) -> _Phrase | None:
        """Reads "3 / 4 cup". With no word after it, or if improper, it is a division."""
        top, bottom, after = self.numerals[at], self.numerals.get(at + 2), self.word(at + 3)
        if (
            bottom
            and top < bottom
            and len(after) > 1
            and after.isalpha()
            and self.word(at - 1) != "/"
        ):
            return _Phrase(top / bottom, at + 3, MentionKind.FRACTION)
        return None

    def _is_share(self, at: int, count: Fraction, name_at: int) -> bool:
        """Whether a count and a part's name make a fraction, and not coins, ranks or things."""
        name, after = self.word(name_at), self.word(self.past_hyphen(name_at + 1))
        in_digits = at in self.numerals
        if self.word(at - 1) in words.CURRENCY_SIGNS:
            return False
        if self.word(name_at - 1) == "-":
            return True
        if name == "halves":
            return after in ("of", "as", "times") and count > 2
        if name == "quarters":
            return after in words.AFTER_QUARTERS_AS_SHARE and count == 3
        if name in words.DENOMINATORS:
            return True
        if count != 1 or in_digits:
            return after in ("of", "as", "that", "the") and name != "half"
        if name == "quarter":
            return after in words.AFTER_QUARTERS_AS_SHARE or not self.talks_of_coins
        measured = self.word(at - 1) == "by" or after in words.AFTER_A_SHARE
        return name == "half" or self.word(at) == "one" or measured

    def _mixed(self, at: int) -> _Phrase | None:
        """A count, with the fraction that may follow it: "3 1/5", "two and a half"."""
        if self.word(at) == "a" and self.word(at + 1) == "dozen":
            return _Phrase(Fraction(1), at + 1, MentionKind.CARDINAL)
        if self.words[at : at + 2] == ["a", "couple"]:
            return self._couple(at + 2)
        count = self._count(at)
        if count is None:
            return None
        whole, end = count
        takes_part = whole.denominator == 1 and self.word(end - 1) not in words.SCALES
        part = self._fraction_after_whole(at, end) if takes_part else None
        if part and 0 < part.value < 1 and "." not in self.word(at):
            return part._replace(value=whole + part.value)
        return _Phrase(whole, end, MentionKind.CARDINAL)

    def _couple(self, end: int) -> _Phrase | None:
        """Reads "a couple of pens" and "a couple more"; "a couple bought" is about people."""
        if self.word(end) == "of":
            is_vague = self.word(end + 2) in ("later", "ago")
            return None if is_vague else _Phrase(Fraction(2), end + 1, MentionKind.CARDINAL)
        is_count = self.word(end) == "more" or self.word(end) in words.GROUPS
        return _Phrase(Fraction(2), end, MentionKind.CARDINAL) if is_count else None

    def _fraction_after_whole(self, at: int, end: int) -> _Phrase | None:
        joint = self.past_hyphen(end)
        if self.word(joint) == "and":
            # "Between 2 and 1/2", "the sum of 2 and 1/2" and "5, 2 and 1/2" name two numbers.
            listed = self.word(at - 1) == "," and {at - 2, at} <= self.numerals.keys()
            paired = self.word(at - 1) == "between" or (
                self.word(at - 1) == "of" and self.word(at - 2) in ("sum", "product", "difference")
            )
            part = self._fraction(self.past_hyphen(joint + 1), after_whole=True)
            if part is None or listed or paired or self.word(at - 1) in words.CURRENCY_SIGNS:
                return None
            # "Tom has 12 and half of them are red" starts a new clause.
            new_clause = self.word(part.end) in ("of", "as", "the", "that", "are", "were")
            return None if new_clause and self.word(part.end + 1) not in words.ARTICLES else part
        if at not in self.numerals or joint not in self.numerals:
            return None
        part = (
            self._fraction(joint)
            if self.is_fraction(joint) or self.word(joint + 1) == "/"
            else None
        )
        if part and joint > end and self.word(self.past_hyphen(part.end)) not in words.MEASURES:
            return None  # "3-1/2" is a subtraction unless a unit follows.
        return None if "\n" in self.written(at, joint) else part

    def _is_short_scale(self, at: int, end: int) -> bool:
        """As in "$1.2M" and "a 78k salary", but not "a 5k run", "a 401k" or "3k + 1"."""
        letter, after = self.word(end), self.word(end + 1)
        if letter not in words.SHORT_SCALES or not self.touches(end):
            return False
        if self.word(at - 1) in words.CURRENCY_SIGNS:
            return letter == "k" or after not in ("+", "-", "/", "=", "$")
        if letter != "k" or self.word(at) == "401" or after in ("+", "-", "$"):
            return False
        is_counted = not words.THOUSANDS_TALK.isdisjoint(self.words)
        return is_counted and words.OTHER_K_TALK.isdisjoint(self.words)

    def _grouped(self, at: int, phrase: _Phrase) -> _Phrase:
        """Take in "dozen", "million" and the like: "1.5 million", "half a dozen", "$40k"."""
        value, end, kind = phrase
        if self._is_short_scale(at, end):
            return _Phrase(
                value * words.SHORT_SCALES[self.word(end)], end + 1, MentionKind.CARDINAL
            )
        group_at = self.past_hyphen(end)
        if kind is MentionKind.FRACTION and value < 1:
            group_at += self.word(group_at) == "of"
            group_at = self.past_hyphen(group_at + (self.word(group_at) == "a"))
        size = 1
        while (group := words.GROUPS.get(self.word(group_at), 0)) > size:
            value, size, end, kind = value * group, group, group_at + 1, MentionKind.CARDINAL
            group_at = self.past_hyphen(end)
        last = words.GROUPS.get(self.word(end - 1))
        if last and self.words[end : end + 3] == ["and", "a", "half"] and last != 100:
            value, end = value + Fraction(last, 2), end + 3
        return _Phrase(value, end, kind)

    def _lone_word(self, at: int) -> _Phrase | None:
        word = self.word(at)
        if word in words.MULTIPLIERS:
            return _Phrase(words.MULTIPLIERS[word], at + 1, MentionKind.MULTIPLIER)
        if word in words.GROUPS:
            return _Phrase(Fraction(words.GROUPS[word]), at + 1, MentionKind.CARDINAL)
        if self.written(at, at) == "Penny":
            return None
        value = words.SHAPES.get(word) or words.COINS.get(word)
        return _Phrase(value, at + 1, MentionKind.IMPLIED) if value else None
