"""Parts a Korean noun from its particles, and joins them to another.

There is no dictionary. A particle must agree with the sound before it, which rules out most false
cuts (사과 is not 사 + 과), and the text's other words settle many of the rest.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

_RIEUL = 8  # ㄹ, among the final consonants

# After a consonant, and after a vowel.
_AGREEING = {"은": "는", "을": "를", "과": "와", "으로": "로", "이랑": "랑"}
_AFTER_CONSONANT = {vowel: consonant for consonant, vowel in _AGREEING.items()} | {"가": "이"}

_CASE = (
    r"에게서|에게로|에게|한테서|한테|에서부터|에서|에|께서|께|보다|부터|까지|만큼|처럼|마다|씩|끼리"
    r"|으?로부터|으?로|과|와|이?랑|하고"
)
_COPULA = (
    r"입니다|입니까|인가요?|일까요?|인지|인데|이다|이고|이며|이면|이에요|예요|이므로|이지만"
    r"|이?라고|이?라면|이?라는|이?라서|이었[가-힣]{1,4}|였[가-힣]{1,4}"
)
_ENDING = re.compile(
    rf"들?(?:(?:{_CASE})?(?:은|는|을|를|이|가|의|도|만|만의|만을)?|{_COPULA}|인|일)"
)
# These end so many nouns that they are cut only from a word that the text has elsewhere.
_DOUBTFUL = frozenset("도 만 인 일".split())
_DOUBTFUL_AFTER_ONE_SYLLABLE = frozenset("로 랑 들 로는 로의 로가 로를".split())

# Nouns whose last syllable looks like a particle, or like the 이 that follows a child's name.
_NOUNS = frozenset(
    """송이 길이 들이 먹이 결과 통과 초과 효과 학과 안과 약과 한과 수정과 회의 강의 주의 정의 상의
    하의 화가 휴가 추가 도로 가로 세로 산책로 등산로 고속도로 첼로 함께 꽃송이 눈송이 포도송이
    밤송이 양송이 양동이 코끼리 검은 붉은""".split()
)
# These also end longer nouns, as in 들고양이 and 연필깎이.
_NOUN_ENDS = tuple(
    """고양이 강냉이 원숭이 호랑이 거북이 달팽이 올챙이 부엉이 풍뎅이 멍멍이 야옹이 지렁이 어린이
    젊은이 쌍둥이 지팡이 방망이 돌멩이 알갱이 오뚝이 종이 팽이 높이 넓이 깊이 놀이 풀이 걸이 잡이
    꽂이 깎이 볶이 말이 받이 접이""".split()
)


def final_consonant(word: str) -> int:
    """The number of the last syllable's final consonant, or 0 if it ends in a vowel."""
    return (ord(word[-1]) - ord("가")) % 28


def without_particles(word: str) -> str:
    """A Hangul word as it would stand in a list.

    >>> [without_particles(word) for word in ("정국이는", "유나보다", "사과", "고양이가", "귤을")]
    ['정국', '유나', '사과', '고양이', '귤']
    """
    return _cuts(word)[0]


def headwords(words: Iterable[str]) -> dict[str, str]:
    """As `without_particles` for each Hangul word of one text, with the others as evidence.

    >>> headwords(["정은", "정은이는", "포도", "수지도", "수지가"])
    {'정은': '정은', '정은이는': '정은', '포도': '포도', '수지도': '수지', '수지가': '수지'}
    """
    alone = {word: without_particles(word) for word in words}
    seen = set(alone.values())
    return {
        word: next((c for c in _cuts(word)[1] if c in seen and c != head), head)
        for word, head in alone.items()
    }


def with_ending(noun: str, word: str, head: str) -> str:
    """`noun` with the particles that `word` adds to `head`, in the forms that agree with it.

    >>> with_ending("유나", "정국이는", "정국"), with_ending("귤", "사과를", "사과")
    ('유나는', '귤을')
    """
    ending = word.removeprefix(head)
    familiar = ending[:1] == "이" and ending[1:] and _is_ending("이", ending[1:], of_name=True)
    if familiar and final_consonant(noun):
        return noun + ending
    ending = as_after_consonant(ending[1:] if familiar else ending)
    if final_consonant(noun) == _RIEUL and ending.startswith("으로"):
        return noun + ending[1:]
    if final_consonant(noun):
        return noun + ending
    for consonant, vowel in _AGREEING.items():
        if ending.startswith(consonant):
            return noun + vowel + ending.removeprefix(consonant)
    return noun + ("가" if ending == "이" else ending)


def as_after_consonant(ending: str) -> str:
    """One spelling for particles that differ only by the sound before them."""
    for vowel, consonant in _AFTER_CONSONANT.items():
        if ending.startswith(vowel) and _ENDING.fullmatch(ending):
            return consonant + ending.removeprefix(vowel)
    return ending


def is_ending(word: str) -> bool:
    """Whether it is particles alone, as after a digit or a bracket."""
    return bool(_ENDING.fullmatch(word))


@lru_cache(maxsize=50_000)
def _cuts(word: str) -> tuple[str, tuple[str, ...]]:
    """The likeliest headword, and those that replace it if the text has them elsewhere."""
    rivals = []
    for size in range(max(len(word) - 12, 1), len(word)):
        head, ending = word[:size], word[size:]
        is_name = size > 1 and ending[0] in "이네"
        if _splits_a_noun(word, size) or not _is_ending(head, ending, is_name):
            continue
        if ending in _DOUBTFUL or (size == 1 and ending in _DOUBTFUL_AFTER_ONE_SYLLABLE):
            rivals.append(head)
        elif ending == "라는":  # 소라는 and 카메라는 are commoner than 사과라는.
            return head + "라", (head,)
        else:
            # 정은 may be a name, and 철이 another.
            return head, (word,) if len(word) == 2 else ()
    return word, tuple(rivals)


def _splits_a_noun(word: str, size: int) -> bool:
    longer = (word[:end] for end in range(size + 1, len(word) + 1))
    return not _NOUNS.isdisjoint(longer) or word[: size + 1].endswith(_NOUN_ENDS)


def _is_ending(head: str, ending: str, of_name: bool) -> bool:
    if of_name:  # 정국이는, 정국이네, 유나네는
        if ending[0] == "이" and final_consonant(head) and _is_ending("이", ending[1:], False):
            return True
        if ending.startswith("이네" if final_consonant(head) else "네"):
            return _is_ending("네", ending.partition("네")[2], False)
    if not _ENDING.fullmatch(ending):
        return False
    last = final_consonant(head)
    if ending.startswith("로"):
        return last in (0, _RIEUL)
    if ending.startswith(("은", "을", "과", "으", "이랑")) or ending == "이":
        return bool(last)
    return not (last and ending.startswith(("는", "를", "와", "가", "랑", "라", "였", "예")))
