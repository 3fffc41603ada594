"""Finds the amounts that a text gives only as a bound, or that cannot be."""

from __future__ import annotations

from fractions import Fraction

from neurosym.lang.en.clauses import Cast
from neurosym.lang.en.cues import BARE_NUMBER_WORDS, SIGNED_CONTEXT
from neurosym.lang.en.words import CURRENCY_SIGNS, word_set
from neurosym.lang.meanings import Meaning, Story
from neurosym.lang.spans import MentionKind

_BOUNDS = ("more than", "less than", "fewer than", "at least", "at most")
# A question with one of these asks for a bound, so a bound answers it.
_ASKS_BOUND = word_set(
    """must can could should least most greatest smallest largest fewest minimum maximum
    enough possible probability which"""
)
# With one of these, a bound is a goal or the edge of a rule: "if he works more than 40 hours".
_SETS_BOUND = word_set(
    """must want wants tries goal any anything anyone every who whoever that when whenever only no
    not qualify pass free discount overtime rule requires required allowed hopes plans"""
)
_SIGNED_THINGS = word_set("point mark score stroke goal degree unit charge vote step floor level")


def note_hedges(story: Story, cast: Cast, question: range) -> None:
    forms = cast.forms
    if not BARE_NUMBER_WORDS.isdisjoint(forms) and not any(m.unit for m in story.givens.values()):
        return
    asks_bound = not _ASKS_BOUND.isdisjoint(forms[question.start : question.stop])
    for at, meaning in story.givens.items():
        if _is_impossible(cast, at, meaning):
            meaning.unsound = "though no count can be below zero"
        elif not asks_bound and (bound := _bound_before(cast, at)):
            meaning.unsound = f"which is only a bound (“{bound}”)"


def _is_impossible(cast: Cast, at: int, meaning: Meaning) -> bool:
    value = cast.words[at].value
    if not (isinstance(value, Fraction) and value < 0 and meaning.kind):
        return False
    return meaning.kind not in _SIGNED_THINGS and SIGNED_CONTEXT.isdisjoint(cast.forms)


def _bound_before(cast: Cast, at: int) -> str | None:
    clause, end = cast.clause_of[at], at - (cast.forms[at - 1] in CURRENCY_SIGNS)
    bound = " ".join(cast.forms[max(end - 2, 0) : end])
    if bound not in _BOUNDS or cast.words[at].kind is not MentionKind.CARDINAL:
        return None
    is_gap = bound.endswith("than") and any(word.kind for word in cast.words[max(end - 5, 0) : end])
    is_set = not _SETS_BOUND.isdisjoint(cast.forms[clause.start : clause.stop])
    return None if is_gap or is_set else bound
