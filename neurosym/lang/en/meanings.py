"""Reads whose each number of an English problem is, of what, and in which unit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from neurosym.ir.units import UNITS, Measure
from neurosym.lang import meanings
from neurosym.lang.en.amounts import COMPARATIVES, AmountReader
from neurosym.lang.en.clauses import Cast
from neurosym.lang.en.hedges import note_hedges
from neurosym.lang.en.nouns import COLOURS, DISTINCT_KINDS
from neurosym.lang.en.questions import QuestionReader
from neurosym.lang.en.verbs import GAINS, LOSSES, STATES
from neurosym.lang.en.words import COINS, CURRENCY_SIGNS, word_set
from neurosym.lang.meanings import Meaning, Story
from neurosym.lang.spans import MentionKind, Word

_KIND_NAMES: dict[MentionKind | None, str] = {
    MentionKind.FRACTION: "fraction",
    MentionKind.PERCENT: "percent",
    MentionKind.ORDINAL: "place",
    MentionKind.MULTIPLIER: "times",
}
_IN_A_LIST = COLOURS | {",", "and", "or", "to", "of", "out", "the", "his", "her", "their"}
# After these a bare number is no amount of what came before: "groups of 7", "at age 30".
_LABELS = word_set("of size age turns page number room grade by :")
_AFTERWARDS = frozenset(("left", "now", "remain", "remains", "remaining", "still"))


class MeaningReader(meanings.MeaningReader):
    def read(self, text: str, words: Sequence[Word], question: range) -> Story:
        cast = Cast(words)
        amounts = AmountReader(text, cast)
        story = Story()
        for i, word in enumerate(words):
            if isinstance(word.value, Fraction):
                story.givens[i] = _given(cast, amounts, i)
        questions = QuestionReader(cast, amounts, story, question)
        questions.read_asked()
        _fill_in(story, cast)
        questions.compare_with_text()
        note_hedges(story, cast, question)
        for i, meaning in story.givens.items():
            meaning.name = _name(cast, i, meaning)
        return story

    def are_distinct(self, kind: str, other: str) -> bool:
        return kind != other and kind in DISTINCT_KINDS and other in DISTINCT_KINDS

    def are_exhaustive(self, kinds: set[str]) -> bool:
        return kinds in ({"boy", "girl"}, {"man", "woman"})


def _given(cast: Cast, amounts: AmountReader, at: int) -> Meaning:
    word, forms, clause = cast.words[at], cast.forms, cast.clause_of[at]
    if word.kind is MentionKind.IMPLIED and word.form in COINS:
        return Meaning(unit="dollars", item=word.form, measure=Measure(UNITS["$"]), is_rate=True)
    meaning = amounts.after_number(at) if _is_amount(cast, at) else Meaning()
    is_share = word.kind is MentionKind.FRACTION and forms[at + 1] == "of"
    if meaning.kind in ("number", "integer") or (is_share and forms[at + 2] not in ("a", "an")):
        meaning = Meaning()
    meaning.owner = _owner(cast, at)
    stop = next((i for i in range(at + 1, clause.stop) if cast.words[i].kind), clause.stop)
    after = forms[at + 1 : stop]
    link = "than" if "than" in after else "as" if after.count("as") > 1 else None
    if link and (link == "as" or not COMPARATIVES.isdisjoint(after)):
        meaning.is_gap = True
        last = stop - 1 - after[::-1].index(link)
        meaning.is_of_result = not _AFTERWARDS.isdisjoint(forms[last:stop])
        meaning.than = next((cast.people[i] for i in range(last, stop) if i in cast.people), None)
    elif clause.verb in STATES:
        is_later = not _AFTERWARDS.isdisjoint(forms[clause.start : clause.stop])
        meaning.effect = "end" if is_later else "start"
    elif clause.verb in GAINS | LOSSES and meaning.owner == clause.subject:
        pays = meaning.item == "money" and clause.verb == "buy"
        meaning.effect = "gain" if clause.verb in GAINS and not pays else "loss"
    return meaning


def _is_amount(cast: Cast, at: int) -> bool:
    word = cast.words[at]
    if word.kind is MentionKind.MULTIPLIER:
        return word.form.startswith("dozen")
    is_factor = cast.forms[at + 1] == "times" and cast.forms[at + 2] not in ("a", "per", "each")
    return word.kind in (MentionKind.CARDINAL, MentionKind.FRACTION) and not is_factor


def _owner(cast: Cast, at: int) -> str | None:
    clause = cast.clause_of[at]
    if at - 1 in cast.names and cast.forms[at - 2] in (",", "and"):
        return cast.names[at - 1]
    noun = at - 1 - (cast.forms[at - 1] in CURRENCY_SIGNS)
    is_second = noun > 1 and cast.forms[noun - 2 : noun] in (
        ["and", "a"],
        ["and", "an"],
        [",", "a"],
    )
    if is_second and clause.verb in ("cost", "weigh", "hold", "be"):
        return cast.forms[noun]  # "A comic costs £2, and a drink 85p"
    if clause.subject in cast.people.values():
        return clause.subject
    nearby = (cast.people[i] for i in range(clause.start, clause.stop) if i in cast.people)
    if clause.verb == "give" or clause.subject is None:
        before = [cast.people[i] for i in cast.people if i < at][-1:]
        has_no_subject = clause.subject is None and "there" not in cast.forms[clause.start : at]
        return next(chain(nearby, before * has_no_subject), clause.subject)
    return clause.subject


def _fill_in(story: Story, cast: Cast) -> None:
    """A bare number counts what the one before it does: "had 12 apples and ate 3"."""
    amounts = [
        (i, meaning)
        for i, meaning in story.givens.items()
        if cast.words[i].kind is MentionKind.CARDINAL and _is_amount(cast, i)
    ]
    for place, (i, meaning) in enumerate(amounts):
        if meaning.unit:
            continue
        end = i + 1  # of a list such as "3, 5 and 4 apples", or of "3 of the 8 apples"
        while cast.forms[end] in _IN_A_LIST or (end in story.givens and not story.givens[end].unit):
            end += 1
        listed = [story.givens[end]] if end in story.givens else []
        earlier = [m for _, m in amounts[:place] if m.unit][::-1]
        asked = [m for m in earlier if m.kind and m.kind == story.asked.kind]
        source = next(iter([*listed, *asked, *earlier, story.asked]))
        if source.unit and (listed or cast.forms[i - 1] not in _LABELS):
            # The table is for units that the text spells out, so `measure` is not copied.
            unit = source.unit.partition(" per ")[0]
            story.givens[i] = replace(meaning, item=source.item, unit=unit)


def _name(cast: Cast, at: int, meaning: Meaning) -> str:
    word, clause = cast.words[at], cast.clause_of[at]
    thing = meaning.unit if meaning.is_rate or meaning.item in (None, "money") else meaning.item
    if not thing:
        return "times" if cast.forms[at + 1] == "times" else _KIND_NAMES.get(word.kind, "number")
    if meaning.is_gap:
        lead = next((form for form in cast.forms[at : clause.stop] if form in COMPARATIVES), None)
    elif meaning.is_rate:
        lead = None
    elif meaning.effect in ("gain", "loss") and clause.verb_at is not None:
        lead = cast.forms[clause.verb_at]
    else:
        lead = meaning.owner
    return " ".join(filter(None, (lead, thing, "left" * (meaning.effect == "end"))))
