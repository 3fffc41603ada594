"""Tells Korean numerals from the everyday words that are spelt like them."""

import re
from fractions import Fraction

from neurosym.lang.ko import number_words as words
from neurosym.lang.ko.numerals import Numeral, read_native, read_sino
from neurosym.lang.tokens import Tokens

_LOOK_BACK = 12  # characters: enough for every cue, and it keeps reading linear
_ENDS_WORD = re.compile(words.ENDS_WORD)
_BEFORE_A_POWER = re.compile(r"(?:(?<![A-Za-z])[kcmd]?m|[㎜㎝㎞])(?:\^\{?)?$")
_AFTER_A_NUMBER = re.compile(r"\d ?$")
_NEXT_WORD = re.compile(r" [가-힣A-Za-z_(]")
_AS_A_QUESTION = re.compile(r"(?:야|면|[을를]|게) $")
_ONLY = re.compile(r"큼| [가-힣\d]|으로")
_VERB_ENDING = re.compile(r"이(?:다|고|면|라|며|므|었|상|하)|일(?: ?(?:동안|때)|간)")
_GREAT_NUMBERS = re.compile(r"\d ?억|뛰어")


class Counts:
    """The plain numbers of a text, by offset."""

    def __init__(self, plain: str) -> None:
        self.plain = plain
        tokens = Tokens(plain)
        self.digits: dict[int, Numeral] = {}
        self.fractions: set[int] = set()
        for index, value in tokens.numerals.items():
            start, end = tokens.span(index, index)
            self.digits[start] = Numeral(value, end)
            if tokens.is_fraction(index):
                self.fractions.add(start)
        self._sino: dict[int, list[Numeral]] = {}
        self._extent = len(plain) - len(plain.lstrip()), len(plain.rstrip())
        self._talks_of_great_numbers = bool(_GREAT_NUMBERS.search(plain))

    def follows(self, cue: re.Pattern[str], at: int) -> bool:
        """Whether the text before an offset ends in a cue."""
        return bool(cue.search(self.plain, max(0, at - _LOOK_BACK), at))

    def is_whole_text(self, start: int, end: int) -> bool:
        return (start, end) == self._extent

    def is_part_of_name(self, at: int) -> bool:
        """The digit in "cm2" and "m^3"."""
        is_power = at in self.digits and self.plain[at : self.digits[at].end] in ("2", "3")
        return is_power and self.follows(_BEFORE_A_POWER, at)

    def sino(self, at: int) -> list[Numeral]:
        """All that could be a Sino-Korean numeral here, whatever follows it."""
        if at not in self._sino:
            self._sino[at] = read_sino(self.plain, at, self.digits)
        return self._sino[at]

    def count(self, at: int) -> Numeral | None:
        """The longest numeral here that its surroundings allow."""
        if at in self.digits:
            if self.is_part_of_name(at):
                return None
            return next(found for found in self.sino(at) if self._is_scaled(at, found))
        if self.plain.startswith("영", at) and self.is_whole_text(at, at + 1):
            return Numeral(Fraction(0), at + 1)
        for numerals, allowed in (
            (read_native(self.plain, at), self._is_native),
            (self.sino(at), self._is_sino),
        ):
            for numeral in numerals:
                if self.is_whole_text(at, numeral.end) or allowed(at, numeral):
                    return numeral
        return None

    def numerator(self, at: int) -> Numeral | None:
        """The number after 분의."""
        if at in self.digits:
            return None if at in self.fractions else self.digits[at]
        return next((found for found in self.sino(at) if self._ends_sino(at, found.end)), None)

    def _ends_sino(self, at: int, end: int) -> bool:
        if end > at + 1 and _VERB_ENDING.match(self.plain, end - 1):
            return False  # the 이 of 오천이다 is no 2
        if end > at + 1 and self.plain.startswith("만큼", end - 1):
            return False
        return bool(_ENDS_WORD.match(self.plain, end) or words.UNIT.match(self.plain, end))

    def _is_scaled(self, at: int, numeral: Numeral) -> bool:
        """Whether the scales after digits are scales: 만 is also "only", and 조 a team."""
        plain, end = self.plain, numeral.end
        scales = plain[self.digits[at].end : end]
        if not scales:
            return True
        if scales[-1].isdecimal():
            return "조" not in scales or "억" in scales or "만" in scales  # not "3조 5명"
        if scales.strip() == "조":
            is_great = self._talks_of_great_numbers or self.digits[at].value >= 100
            priced = plain.startswith(("원", " 원"), end)
            return priced or (is_great and bool(_ENDS_WORD.match(plain, end)))
        if words.UNIT.match(plain, end) or self.is_whole_text(at, end):
            return True
        if scales[0] == " " or (scales == "만" and _ONLY.match(plain, end)):
            return False
        return self._ends_sino(at, end)

    def _is_sino(self, at: int, numeral: Numeral) -> bool:
        plain, end = self.plain, numeral.end
        written = plain[at:end]
        if "조" in written and "억" not in written:
            return plain.startswith(" 원", end)
        if any(letter.isdecimal() for letter in written):  # 만 5천 원, but not 만 12세
            return written[0] == "만" and plain.startswith(("원", " 원"), end)
        if written in words.SINO_DIGITS:
            return bool(words.UNIT_OF_A_DIGIT.match(plain, end))
        if not self._ends_sino(at, end):
            return False
        if written in ("천", "만", "억") or written in words.LOOK_ALIKES:
            is_spelt_out = plain.startswith((" ", "원", "명", "개"), end)
            return is_spelt_out and bool(words.UNIT.match(plain, end))
        return True

    def _is_native(self, at: int, numeral: Numeral) -> bool:
        plain, end = self.plain, numeral.end
        written = plain[at:end]
        if written == "하나":  # also "does it?"
            asks = plain.startswith(("요", "?"), end) or (
                self.follows(_AS_A_QUESTION, at) and plain[end : end + 1] in ("", ".")
            )
            return not asks and bool(_ENDS_WORD.match(plain, end))
        if written in ("둘", "셋", "넷"):
            is_put = written == "둘" and plain.startswith((" 수 ", " 때"), end)
            return not is_put and bool(_ENDS_WORD.match(plain, end))
        if written in ("열", "세", "석") and self.follows(_AFTER_A_NUMBER, at):
            return bool(words.COUNTER.match(plain, end))  # 3 열, 12 세
        if written == "열" and plain.endswith("째 ", 0, at):
            return False  # a column
        if written in ("열", "쉰", "석", "넉"):
            return bool(words.COUNTED.match(plain, end)) and not words.OPENED_OR_RESTED.match(
                plain, at
            )
        if written == "한" and self._is_did(at):
            return False
        if written[-1] in "한두세네석넉":
            counts = _NEXT_WORD.match(plain, end) or words.COUNTED.match(plain, end)
            return bool(counts) and not words.NOT_COUNTED.match(plain, at)
        return True

    def _is_did(self, at: int) -> bool:
        if words.AFTER_DID.match(self.plain, at + 1):
            return True
        is_counter = words.COUNTER.match(self.plain, at + 1)
        return self.follows(words.BEFORE_DID, at) and (
            not is_counter or bool(words.TIME_SPENT.match(self.plain, at + 1))
        )
