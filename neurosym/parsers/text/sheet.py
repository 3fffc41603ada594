"""Reads a problem as it is printed: its questions, each made whole, and its options."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from neurosym.lang.language import Language
from neurosym.lang.markup import without_markup
from neurosym.lang.sheets import SheetWords
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.labels import Item, find_runs
from neurosym.parsers.text.layout import FLAGS, blanked, sentences, set_aside
from neurosym.parsers.text.questions import MAX_QUESTIONS, Question, split_questions

if TYPE_CHECKING:
    from neurosym.parsers.text.options import Option

_LONGEST_OPTION = 200
_NEXT_QUESTION = r"\s(?:\(?[b-h]\)|\d{1,2}[.)]|Part [B-H])\W*\s[A-Z]"
_JOINT = r"(?:[,;]|\s(?:or|and))+$"


@dataclass(frozen=True)
class Sheet:
    """`stem` is the text less its options and all that is set aside.

    Where the options are expressions in letters, the questions have `samples` for those letters.
    """

    text: str
    language: Language
    stem: Excerpt
    questions: tuple[Question, ...]
    options: tuple[Option, ...] = ()
    samples: dict[str, Fraction] = field(default_factory=dict)

    @property
    def has_options(self) -> bool:
        return bool(self.options) or any(question.options for question in self.questions)

    def wordings(self) -> Iterator[str]:
        """All that can be solved before any answer is known."""
        for question in self.questions:
            for own in () if question.refers else (question, *question.joined):
                yield from (wording.text for wording in own.wordings)


def read_sheet(text: str, language: Language) -> Sheet:
    """
    >>> from neurosym.lang.registry import get_language
    >>> sheet = read_sheet("7. What is 3 + 4? [1] a) 1 b) 7 c) 12", get_language("en"))
    >>> sheet.stem.text, [option.text for option in sheet.options]
    ('What is 3 + 4?', ['1', '7', '12'])
    """
    plain = plain_text(text)
    kept = set_aside(plain, language)
    listed: dict[int, list[tuple[str, str]]] = {}
    while len(listed) <= MAX_QUESTIONS and (found := _find_options(kept, language)):
        run, end = found
        bodies = [kept[item.body[0] : min(item.body[1], end)] for item in run]
        listed[run[0].start] = sorted(map(_option, run, bodies))
        kept = set_aside(blanked(kept, (run[0].start, end)), language)
    stem = Excerpt.of(text)
    if kept != plain:
        # Markup goes too, since half of a pair may have been set aside.
        marked = zip(without_markup(text), kept, strict=True)
        stem = _closed_up("".join(new if new.isspace() else old for old, new in marked), plain)
    if not listed:
        return Sheet(text, language, stem, split_questions(stem, language))
    from neurosym.parsers.text.options import as_plain_question, read_options, with_fraction_bars

    stem = with_fraction_bars(stem, language)
    options = read_options(listed[max(listed)], language)
    asked, samples = as_plain_question(stem, options, language)
    questions = list(split_questions(asked, language))
    if len(listed) == 1 or len(questions) < 2:
        return Sheet(text, language, stem, tuple(questions), options, samples)
    # Each run of options belongs to the last question before it.
    ends = [max(question.wordings[0].offsets) for question in questions]
    for start, items in listed.items():
        at = max(bisect_left(ends, start) - 1, 0)
        questions[at] = questions[at]._replace(options=read_options(items, language))
    return Sheet(text, language, stem, tuple(questions))


def _find_options(text: str, language: Language) -> tuple[list[Item], int] | None:
    for run in find_runs(text, language.part(SheetWords)):
        if (end := _end_of_options(run, text, language)) is not None:
            return run, end
    return None


def _closed_up(kept: str, plain: str) -> Excerpt:
    """Less the gaps, so that the parser gets the very text that it would without them."""
    stem, done = Excerpt("", ()), 0
    whole = Excerpt.of(kept)
    for gap in re.finditer(r"\s{2,}", kept):
        if plain[slice(*gap.span())].strip():
            stem += whole[done : gap.start()] + ("\n" if "\n" in gap[0] else " ")
            done = gap.end()
    return (stem + whole[done:]).strip()


def _option(item: Item, body: str) -> tuple[str, str]:
    label = unicodedata.normalize("NFKC", item.mark) if item.mark not in "ㄱㄴㄷㄹㅁ" else item.mark
    return label.strip("()"), re.compile(_JOINT).sub("", " ".join(body.split()))


def _end_of_options(run: list[Item], text: str, language: Language) -> int | None:
    """Where the options end; None if these items are parts, or things in the story."""
    words, stem = language.part(SheetWords), text[: run[0].start]
    if re.match(r"\w{2}", text[run[0].start : run[0].body[0]]):
        return None  # "Part A" and "Q1" label no options.
    start, end = run[-1].body
    start += len(text[start:end]) - len(text[start:end].lstrip())
    on_lines = "\n" in text[slice(*run[0].body)].rstrip(" ")[-2:]
    if "\n" in text[start:end]:
        end = text.index("\n", start)
    if following := re.compile(_NEXT_QUESTION).search(text, start, end):
        end = following.start()
    bodies = [text[item.body[0] : min(item.body[1], end)] for item in run]
    if not all(0 < len(body.strip()) <= _LONGEST_OPTION for body in bodies):
        return None
    # In "4 × ? = 12" the question mark is a blank.
    if any("?" in body and ("=" not in body or re.search(r"[a-z]{3}", body)) for body in bodies):
        return None
    if not on_lines and any(map(words.continues_sentence, bodies)):
        return None
    if any(words.question_start(body.strip()) == 0 for body in bodies):
        return None
    if any(re.search(words.earlier_answer, body, FLAGS) for body in bodies):
        return None
    is_usual = run[0].mark in "AF①Ⓐ" and len(run) > 2
    if not is_usual and words.leads_into_parts(stem):
        return None
    rest = stem + text[end:]
    asks = any(words.question_start(rest[a:b]) is not None for a, b in sentences(rest, language))
    if asks or "?" in rest:
        return end
    is_open = language.asks_something(rest.lower().strip()) or stem.rstrip()[-1:] not in ".!"
    return end if len(run) > 2 and (is_open or (is_usual and on_lines and stem.strip())) else None
