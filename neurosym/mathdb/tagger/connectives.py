"""English's usual connectives as candidates, so that one unseen in training can still be found.

A tagger folder stores weights by feature name, so a name must keep its meaning.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from neurosym.mathdb.tagger.words import Offsets

_KINDS = {
    "next": "and then|then|so|later|finally|next|afterwards?|after that|therefore|thus"
    "|as a result|additionally|in addition|moreover|furthermore|besides|on top of that",
    "join": "and|or|nor",
    "turn": "but|yet|however|instead|meanwhile|unfortunately|fortunately|nevertheless|otherwise",
    "subordinate": "if|when|while|since|because|after|before|once|until|unless|although|though"
    "|whereas|due to",
    "relative": "of which|which|where|who",
}
_CONNECTIVE = re.compile(
    r"\b(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items()) + r")\b",
    re.IGNORECASE,
)


def connective_candidates(
    text: str, arg1: Offsets, arg2: Offsets
) -> dict[Offsets, dict[str, float]]:
    """Each listed connective in a relation's window, with its named features.

    >>> list(connective_candidates("If he eats and then rests", (0, 10), (11, 25)))
    [(0, 2), (11, 19)]
    """
    places = {
        match: _place(match.span(), arg1, arg2)
        for match in _CONNECTIVE.finditer(text, arg1[0], arg2[1])
    }
    candidates = {}
    for match, place in places.items():
        kind, word = match.lastgroup, match.group().lower()
        mark = text[: match.start()].rstrip()[-1:]
        after = mark if mark in ",;" else "stop" if mark in ".?!" else "word"
        holds = {
            f"{place} in a question": "?" in text[match.end() : arg2[1] + 1],
            f"{place} with no closing mark": text[arg2[1] - 1] not in ".,;?!",
            "another is at the boundary": place != "boundary" and "boundary" in places.values(),
            "before Arg-2": place == "boundary" and match.start() < arg2[0],
        }
        strong = [place, f"kind {kind}", f"{place} kind {kind}", f"{place} after {after}"]
        candidates[match.span()] = {
            **dict.fromkeys([*strong, *filter(holds.get, holds)], 1.0),
            f"{place} kind {kind} after {after}": 0.7,
            f"word {word}": 0.5,
            f"{place} word {word}": 0.5,
        }
    return candidates


def leading_connective(
    text: str, arg1: Offsets, arg2: Offsets
) -> tuple[Offsets, dict[str, float]] | None:
    """The listed connective that opens Arg-2 or stands just before it, and its features.

    These do not tell which of the two it does.

    >>> leading_connective("He eats and rests", (0, 7), (12, 17))[0]
    (8, 11)
    """
    for span, features in connective_candidates(text, arg1, arg2).items():
        if arg1[1] <= span[0] <= arg2[0] and span[1] < arg2[1]:
            return span, {name: x for name, x in features.items() if name != "before Arg-2"}
    return None


def log_odds(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return weights["bias"] + sum(weights.get(name, 0) * x for name, x in features.items())


def _place(span: Offsets, arg1: Offsets, arg2: Offsets) -> str:
    if span[0] == arg1[0]:
        return "opening"
    if span[0] > arg2[0]:
        return "in Arg-2"
    return "boundary" if span[1] >= arg1[1] else "in Arg-1"
