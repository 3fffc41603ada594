"""How a reply in Korean words its answer."""

import re
from fractions import Fraction

from neurosym.errors import LimitError
from neurosym.lang import replies
from neurosym.lang.ko import CODE
from neurosym.lang.ko.particles import is_ending, without_particles
from neurosym.lang.registry import get_language
from neurosym.lang.spans import Mention, MentionKind
from neurosym.lang.tokens import plain_text

_HANGUL = re.compile("[가-힣]")
_LINE_WITH_DIGITS = re.compile(r"^(?=.*\d)(?=.*[가-힣]).*", re.MULTILINE)
_LAST_WORD = re.compile(r"[가-힣]+$")
_SPELLED_OUT = (MentionKind.CARDINAL, MentionKind.FRACTION)


class Replies(replies.Replies):
    marker = r"(?<![가-힣])(?:최종 ?)?(?:정답|답변?)\** ?(?:은|:)|^[ #*]*(?:최종 ?)?정답\**$"
    problem = "문제"
    about = "약|대략"
    no_answer = r"(?:알|구할|풀|답할|계산할) 수(?:가|는)? 없|정보가 (?:부족|충분하지)"
    not_a_label = r"다음과|아래와|^없(?:습니다|다|음|어요)?\W*$"
    consequence = "이?므로|즉|따라서"

    def in_digits(self, text: str) -> str:
        """
        >>> Replies().in_digits("3만 5천 원의 3분의 2를 한 명이")
        '35000 원의 2/3를 한 명이'
        """
        return _LINE_WITH_DIGITS.sub(_line_in_digits, text) if _HANGUL.search(text) else text

    def bare_label(self, stated: str) -> str:
        """
        >>> stated = ("정국이입니다", "B입니다", "파란 공이에요", "정은", "사이다")
        >>> list(map(Replies().bare_label, stated))
        ['정국', 'B', '파란 공', '정은', '사이다']
        """
        if not (last := _LAST_WORD.search(stated)):
            return stated
        word = last[0]
        head = "" if last.start() and is_ending(word) else without_particles(word)
        # A bare noun may end as a particle does, and 사이다 as the copula does.
        is_sure = len(word) - len(head) > 1 and word[1:] != "이다"
        return stated[: last.start()] + head if is_sure else stated

    def rank(self, stated: str) -> Fraction | None:
        """The 5 of 다섯 번째."""
        for mention in _mentions(stated) if _HANGUL.search(stated) else ():
            if (
                mention.kind is MentionKind.ORDINAL
                and stated[mention.start : mention.end] == stated
            ):
                return Fraction(mention.value)
        return None


def _line_in_digits(found: re.Match[str]) -> str:
    line = found[0]
    for mention in reversed(_mentions(line)):
        written = line[mention.start : mention.end]
        is_mixed = _HANGUL.search(written) and any(map(str.isdigit, written))
        if is_mixed and mention.kind in _SPELLED_OUT:
            line = f"{line[: mention.start]}{mention.value}{line[mention.end :]}"
    return line


def _mentions(text: str) -> list[Mention]:
    try:
        return get_language(CODE).read_phrases(plain_text(text))
    except LimitError:  # A runaway reply, whose digits are no answer.
        return []
