"""Splits a problem that asks several things into problems that each ask one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.language import Language
from neurosym.lang.sheets import SheetWords
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.labels import find_runs
from neurosym.parsers.text.layout import FLAGS, sentences

if TYPE_CHECKING:
    from neurosym.parsers.text.options import Option

MAX_QUESTIONS = 20
_MOST_JOINED = 5
_NOTHING = Excerpt("", ())
_AMOUNT = r"(\d+(?:[.,/]\d+)*) ?(\w*)"
_DIGIT = re.compile(r"\d")


class Question(NamedTuple):
    """One question with all that it needs. `wordings` are ways to put it to the parser.

    Where one sentence joins several questions, `joined` has each on its own. `options` are
    set where several questions each have theirs. `refers` is the place in the first wording of
    words such as "your answer", and which earlier question's answer they stand for.
    """

    wordings: tuple[Excerpt, ...]
    wants_several: bool = False
    joined: tuple[Question, ...] = ()
    options: tuple[Option, ...] = ()
    wants_one: bool = False
    refers: tuple[Span, int] | None = None


class _Turn(NamedTuple):
    """The facts that come before a question, its condition, its asking and what follows that."""

    facts: Excerpt
    condition: Excerpt
    asking: Excerpt
    after: Excerpt = _NOTHING


def split_questions(stem: Excerpt, language: Language) -> tuple[Question, ...]:
    """A later question comes with the facts before it, but not with the earlier questions.

    There are none for a text with more than `MAX_QUESTIONS`.
    """
    words = language.part(SheetWords)
    labelled = _labelled(stem, language)
    shared, turns = labelled or (_NOTHING, _turns(stem, language))
    if len(turns) > MAX_QUESTIONS:
        return ()
    if len(turns) < 2:
        return (_question([stem], turns[0] if turns else None, _NOTHING, language),)
    questions: list[Question] = []
    known, earlier = shared, None
    for turn in turns:
        if labelled and not shared and len(re.findall(r"\d+", turn.facts.text)) > 1:
            known, earlier = _NOTHING, None  # A problem of its own, on a sheet of several.
        # What only supposes is dropped by a question that supposes something else.
        is_replaced = turn.condition and _DIGIT.search(known.text)
        if earlier and _DIGIT.search(earlier.condition.text) and not is_replaced:
            known = Excerpt.join(
                known, earlier.condition.pieced(words.as_fact(earlier.condition.text))
            )
        own = (turn.facts, turn.condition, turn.asking, turn.after)
        wordings = [Excerpt.join(known, *own)]
        if earlier and _builds_on(turn, earlier):
            event = earlier.asking.pieced(words.as_event(earlier.asking.text))
            wordings.append(Excerpt.join(known, event, *own))
        referring = _referring(Excerpt.join(*own), len(questions), words)
        questions.append(referring or _question(wordings, turn, known, language))
        known, earlier = Excerpt.join(known, turn.facts), turn
    return tuple(questions)


def _referring(own: Excerpt, place: int, words: SheetWords) -> Question | None:
    """A question that works on an earlier answer needs none of the facts behind that."""
    found = re.search(words.earlier_answer, own.text, FLAGS) if place else None
    if found is None:
        return None
    label = (found.groupdict().get("label") or "").lower()
    runs = (["i", "ii", "iii"], list("abcdefgh"), list("123456789"))
    earlier = next((run.index(label) for run in runs if label in run), place - 1)
    return Question((own,), refers=(found.span(), earlier)) if earlier < place else None


def _builds_on(turn: _Turn, earlier: _Turn) -> bool:
    """Whether it may need the numbers of the question before, and is not that one over again."""
    mine, theirs = (_DIGIT.split(t.asking.text.lower(), maxsplit=1) for t in (turn, earlier))
    return len(theirs) > 1 and mine[0] != theirs[0] and bool(re.search(r"[^\W\d]{3}", theirs[1]))


def _question(
    wordings: list[Excerpt], turn: _Turn | None, known: Excerpt, language: Language
) -> Question:
    if any(mark in wordings[0].text for mark in ("\n", ":", "...")):
        from neurosym.parsers.text.tables import retold

        wordings = [retold(wording, language) for wording in wordings]
    question = Question(tuple(wordings))
    if turn is None:
        return question
    words, asking = language.part(SheetWords), plain_text(turn.asking.text)
    pieces = words.joined_questions(asking)
    joined = tuple(
        _question(
            [Excerpt.join(known, turn.facts, turn.condition, turn.asking.pieced(own), turn.after)],
            None,
            known,
            language,
        )
        for own in (pieces if len(pieces) <= _MOST_JOINED else ())
    )
    return question._replace(
        wants_several=bool(pieces) or words.wants_several(asking, wordings[0].text),
        wants_one=words.wants_one(asking),
        joined=tuple(own._replace(wants_one=True) for own in joined),
    )


def _turns(text: Excerpt, language: Language) -> list[_Turn]:
    words, plain = language.part(SheetWords), plain_text(text.text)
    turns, done = [], 0
    for start, end in sentences(plain, language):
        if (asks_at := words.question_start(plain[start:end])) is not None:
            middle = start + asks_at
            turns.append(_Turn(text[done:start], text[start:middle], text[middle:end]))
            done = end
        elif turns and (again := _with_other_number(turns[-1].asking, text[done:end].strip())):
            turns.append(_Turn(_NOTHING, turns[-1].condition, again))
            done = end
    if (
        len(turns) > 1
        and not _DIGIT.search(plain[: _length(turns[0])])
        and _DIGIT.search(turns[1].facts.text)
    ):
        # "Find the cost. Pens are $2. What do 3 cost?" only announces its question.
        first, second = turns[:2]
        turns[:2] = [second._replace(facts=text[: _length(first) + len(second.facts.text)])]
    # What follows the last question, such as how to round, holds for them all.
    return [turn._replace(after=text[done:]) for turn in turns]


def _with_other_number(asking: Excerpt, sentence: Excerpt) -> Excerpt | None:
    """The question that "In 8 hours?" stands for after "How far does it go in 5 hours?"."""
    was, now = (list(re.compile(_AMOUNT).finditer(text.text)) for text in (asking, sentence))
    is_short = sentence.text.endswith("?") and len(sentence.text.split()) <= 5
    if not is_short or len(was) != 1 or len(now) != 1:
        return None
    if now[0][2] and now[0][2] != was[0][2]:
        return None
    return asking[: was[0].start()] + sentence[slice(*now[0].span(1))] + asking[was[0].end(1) :]


def _length(turn: _Turn) -> int:
    return len(turn.facts.text + turn.condition.text + turn.asking.text)


def _labelled(stem: Excerpt, language: Language) -> tuple[Excerpt, list[_Turn]] | None:
    """What the labelled parts share, and their questions."""
    words, plain = language.part(SheetWords), plain_text(stem.text)
    for run in find_runs(plain, words):
        lead = stem[: run[0].start]
        bodies = [_without(words.back_reference, stem[slice(*item.body)]) for item in run]
        asked = [_turns(body, language) for body in bodies]
        if any(words.continues_sentence(plain[slice(*item.body)]) for item in run):
            continue
        asks = [
            turns or "?" in body.text or re.search(words.earlier_answer, body.text, FLAGS)
            for turns, body in zip(asked, bodies, strict=True)
        ]
        requests = [
            ask or language.asks_something(body.text.lower().strip())
            for ask, body in zip(asks, bodies, strict=True)
        ]
        if all(asks) or (asks[0] and all(requests)):
            return lead, _each_whole(bodies, asked)
        if not re.search(words.earlier_answer, plain, FLAGS) and any(
            plain.count(plain[item.start : item.body[0]]) > 1
            for item in run
            if not item.mark.isdecimal()
        ):
            continue  # Things in the story are named again.
        if words.leads_into_parts(lead.text) or _is_unfinished_question(lead, language):
            return _completing(lead, bodies, language)
        if run[0].mark != "A" and all(requests):
            return lead, _each_whole(bodies, asked)
    return None


def _each_whole(bodies: list[Excerpt], asked: list[list[_Turn]]) -> list[_Turn]:
    return [
        turn
        for body, turns in zip(bodies, asked, strict=True)
        for turn in turns or [_Turn(_NOTHING, _NOTHING, body)]
    ]


def _is_unfinished_question(lead: Excerpt, language: Language) -> bool:
    turns = _turns(lead, language)
    return bool(turns) and not turns[-1].after and turns[-1].asking.text[-1] not in ".?"


def _completing(
    lead: Excerpt, bodies: list[Excerpt], language: Language
) -> tuple[Excerpt, list[_Turn]]:
    """Each item ends the sentence that leads into them: "Find (a) the area and (b) its cost"."""
    words = language.part(SheetWords)
    start = max((start for start, _ in sentences(lead.text, language)), default=0)
    opening, last = lead[start:], bodies[-1]
    end = next((end for _, end in sentences(last.text, language)), 0)
    items = [_without(words.item_joint, body).strip(",;") for body in (*bodies[:-1], last[:end])]
    # "(a) the area and (b) the perimeter of a 3 m square" has its facts once, at the end.
    shared = re.search(words.shared_ending, items[-1].text, FLAGS)
    if shared and not any(_DIGIT.search(item.text) for item in (lead[:start], *items[:-1])):
        items[:-1] = [Excerpt.join(item, items[-1][shared.start() :]) for item in items[:-1]]
    turns = []
    for item in items:
        stop = "" if item.text[-1:] in ".?" or not last[end:] else "."
        turns.append(_Turn(_NOTHING, _NOTHING, Excerpt.join(opening, item, stop), last[end:]))
    return lead[:start], turns


def _without(pattern: str, text: Excerpt) -> Excerpt:
    found = re.search(pattern, text.text, FLAGS)
    return Excerpt.join(text[: found.start()], text[found.end() :]) if found else text.strip()
