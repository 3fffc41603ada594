"""English words for ratios in a story."""

from __future__ import annotations

import re

from neurosym.lang import ratios
from neurosym.lang.en.cues import FUNCTION_WORDS, stem
from neurosym.lang.en.nouns import COLOURS

_TERM = r"(?:(?!to\b|and\b)[a-z][a-z'-]*\s+){0,6}?(?!to\b|and\b)[a-z][a-z'-]*"
_LAST = r"(?=\s*(?:[^a-z\s'-]|$|(?:is|was|in|at|on|as|are|were)\b))"
_NAME = r"[a-z]+(?:\s[a-z]+)?"
_TERMS = (
    rf"ratio of (?P<terms>{_TERM}(?:\s+to\s+{_TERM}){{1,2}}){_LAST}",
    rf"\b(?:between|among|amongst) (?P<terms>(?:{_NAME}, )?{_NAME},? and {_NAME}?){_LAST}",
    rf"(?P<terms>(?:[a-z]+, )?{_NAME},? and {_NAME}?) (?:shared?|split|divided?|are|were)\b",
    rf"\b(?:mix\w*|uses?|has|contains?|of) (?P<terms>{_NAME} and {_NAME}?) in\b",
)
# These say only that an amount is there, or whose it is.
_PLAIN = """number amount many much money get gets got receive receives received share shares use
    uses used need needs needed have has had there contain contains mass weight find work out
    calculate total altogether all together more fewer less than difference part each person
    larger largest smaller smallest bigger biggest whole ratio simplest form lowest terms"""
_PLAIN_STEMS = frozenset(map(stem, _PLAIN.split()))


class RatioWords(ratios.RatioWords):
    phrases = (("{n} to {m} to {k}", "n:m:k"), ("{n} to {m}", "n:m"))
    asks_ratio = r"\b(?:what(?:'s| is| was)|find|write|express|give|state|work out|calculate)"
    asks_ratio += r" (?:down )?(?:the|a) (?:simplest |simplified )?ratio of"
    question = r"\b(?:how|what|find|work out|calculate)\b"
    clause_end = r"[.?!,;](?!\S)|\bif\b"
    sharing = r"\b(?:shared?|split|divided?|cut)\b"
    whole = r"\b(?:all|total|altogether|whole|together)\b"
    groups = r"\b(?:children|kids|pupils|students|people|members|animals|pets|fruits?|items)\b"
    difference = r"\b(?:more|fewer|less|difference)\b"
    each = r"\beach\b"
    largest, smallest = r"\b(?:larg|bigg|long)e(?:r|st)\b", r"\b(?:small|short)e(?:r|st)\b"
    beyond_rules = (
        r"\b(?:not|left|rest|remain\w*|times|twice|half|new|after|then|now|per|percent\w*|fraction"
        r"|probability|area|square[sd]?|volume|perimeter|angles?|ago|will be|every|others?)\b|%|n't"
    )

    def terms(self, sentence: str) -> list[str]:
        """
        >>> RatioWords().terms("the ratio of red pens to blue pens is 3:4")
        ['red pens', 'blue pens']
        """
        for pattern in _TERMS:
            if found := re.search(pattern, " ".join(sentence.split())):
                *others, last = re.split(r",? and |, | to ", found["terms"])
                # In "red to blue beads" they are all beads.
                noun = last.rpartition(" ")[2] if " " in last and set(others) <= COLOURS else ""
                return [*(f"{other} {noun}".strip() for other in others), last]
        return []

    def names(self, stretch: str) -> set[str]:
        words = re.findall(r"[a-z]{2,}", stretch)
        return {stem(word) for word in words if word not in FUNCTION_WORDS} - _PLAIN_STEMS

    def counted(self, following: str) -> str:
        words = (
            r"\s*(?:of them\s)?(?:(?:are|were)\s)?((?:(?!(?:and|in|on|at|to|for)\b)[a-z]+\s?){0,4})"
        )
        found = re.match(words, following)
        return found[1] if found else ""
