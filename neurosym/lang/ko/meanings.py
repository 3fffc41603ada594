"""Reads whose each number of a Korean problem is, of what, and in which unit."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from neurosym.ir.units import Measure
from neurosym.lang import meanings
from neurosym.lang.ko.naming import KIND_NAMES, counter_after, noun_at, unit_of
from neurosym.lang.ko.units import UnitWords
from neurosym.lang.meanings import Meaning, Story
from neurosym.lang.spans import Word

# As in English: none of these is another name for, or a kind of, any other.
_DISTINCT_KINDS = frozenset(
    """사과 귤 배 감 포도 딸기 수박 참외 복숭아 바나나 자두 오렌지 당근 오이 감자 고구마 달걀 쿠키
    초콜릿 연필 지우개 공책 색종이 구슬 딱지 우표 풍선 인형 강아지 고양이 토끼 오리 돼지 염소 장미
    튤립 자전거 버스 의자 책상""".split()
)
_SUBJECT_PARTICLES = ("는", "은", "가", "에게")
_UNITS = UnitWords()


class MeaningReader(meanings.MeaningReader):
    def read(self, text: str, words: Sequence[Word], question: range) -> Story:
        story = Story()
        for i, word in enumerate(words):
            if isinstance(word.value, Fraction):
                story.givens[i] = _given(words, i)
        asking = [i for i in question if words[i].form.startswith("몇")]
        if asking:
            counter = words[asking[-1]].value
            story.asked = _amount(words, asking[-1], str(counter)[1:])
        told = {str(word.value) for i, word in enumerate(words) if i not in question}
        wanted = [str(words[i].value) for i in question if words[i].value in _DISTINCT_KINDS]
        is_open = "나머지" in told or any(i in question for i in story.givens)
        if asking and wanted and told & _DISTINCT_KINDS and not is_open:
            before = text[: words[question.start].start]
            if not any(thing in before for thing in wanted):
                story.unmentioned = f"anything about {wanted[0]}"
        if asking and not is_open and not story.unmentioned:
            story.unmentioned = _lacking_owner(text, words, question, story)
        return story

    def are_distinct(self, kind: str, other: str) -> bool:
        return kind != other and kind in _DISTINCT_KINDS and other in _DISTINCT_KINDS


def _lacking_owner(text: str, words: Sequence[Word], question: range, story: Story) -> str | None:
    """The question opens with someone new, and asks about the thing that one other person has."""
    first, before = words[question.start], text[: words[question.start].start]
    name = noun_at(words, question.start) or ""
    owners = {given.owner for given in story.givens.values()}
    things = {str(words[i].value) for i in question} & _DISTINCT_KINDS
    is_subject = first.form.removeprefix(name) in ("에게", "는", "이는", "가", "이가")
    is_new = len(name) == 2 and name not in before and name not in _DISTINCT_KINDS
    is_shared = any(
        word in before for word in ("에게", "나누", "나눠", "명", "보다", "와 ", "과 함께")
    )
    if is_subject and is_new and things and len(owners) == 1 and all(owners) and not is_shared:
        return f"anything about {name}"
    return None


def _amount(words: Sequence[Word], at: int, counter: str = "") -> Meaning:
    counter = counter or counter_after(words, at) or ""
    if unit := _UNITS.find(counter):
        return Meaning(unit=counter, measure=Measure(unit))
    thing = unit_of(words, at) or counter or None
    return Meaning(item=None if thing == counter else thing, unit=thing)


def _given(words: Sequence[Word], at: int) -> Meaning:
    meaning = _amount(words, at)
    sentence = next((i for i in reversed(range(at)) if words[i].form in ".?!"), -1)
    for i in reversed(range(sentence + 1, at)):
        noun = noun_at(words, i)
        if noun and noun != meaning.unit and words[i].form.endswith(_SUBJECT_PARTICLES):
            meaning.owner = noun
            break
    named = " ".join(filter(None, (meaning.owner, meaning.unit)))
    meaning.name = named or KIND_NAMES.get(words[at].kind, "수")
    return meaning
