"""A linear sense classifier over cue words, the shape of a relation and an embedding of Arg-2.

Math-DB has about a thousand distinct relations, too few for an encoder to learn these cues alone.
A tagger folder stores weights by feature name, so a name must keep its meaning.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np

from neurosym.mathdb.tagger.words import Offsets, Words

EMBEDDING_LENGTH = 3.0  # Beside cues of 1 or less, this sets how freely it is weighted.

_CUES = {
    name: re.compile(rf"\b(?:{pattern})(?!\w)")
    for name, pattern in {
        "number": r"\d\S*|one|two|three|four|five|six|seven|eight|nine|ten|twelve|dozen",
        "fraction": r"\d+/\d+|half|thirds?|quarters?|(?:four|fif|six|seven|eigh|nin|ten)ths?",
        "percent": r"\d+ ?%|percent",
        "multiple": r"twice|thrice|times|doubled?s?|tripled?s?|quadrupled?s?",
        "more": r"more|increas\w+|additional|extra|another|add\w*|longer|older|higher|faster",
        "less": r"less|fewer|decreas\w+|reduc\w+|discount\w*|off|shorter|younger|lower|slow\w*",
        "gain": r"gets?|got|receiv\w+|earn\w*|finds?|found|gain\w*|gr[oe]ws?|join\w*|wins?|won",
        "buy": r"buy\w*|bought|purchas\w+",
        "loss": r"los[et]s?|g[ai]ves?|spen[dt]s?|us(?:e|es|ed)|sells?|sold|ate|eats?|remov\w+"
        r"|leaves?|away|pays?|paid|takes?|took|dr[oa]p\w*|quit|broke\w*",
        "rest": r"rest|remain\w*|left|leftovers?",
        "total": r"total|altogether|together|combined|sum|in all",
        "rate": r"each|per|every|an? (?:day|week|month|year|hour|minute)",
        "compare": r"than|as (?:\w+ )+?as",
        "match": r"same|equal\w*|needs?|enough|reach\w*",
        "price": r"costs?|price[ds]?|charg\w+|fees?",
        "state": r"is|are|was|were|has|have|had",
        "then": r"then|after\w*|later|next|finally|now",
        "also": r"also|and",
        "contrast": r"but|however|while",
        "condition": r"if|when",
        "asks": r"how|what|calculate|find the",
    }.items()
}


def cue_features(text: str, arg1: Offsets, arg2: Offsets) -> dict[str, float]:
    """Named features of the relation between two character spans of `text`."""
    first, second = text[slice(*arg1)].lower(), text[slice(*arg2)].lower()
    before, after = text[: arg2[0]].rstrip(), text[arg2[1] :]
    words1, words2 = _masked_words(first), _masked_words(second)
    cues1, cues2 = _cues(first), _cues(second)
    closing = re.search(r"[.?!](?!\d)", text[arg2[1] - 1 :])
    shape = {
        "question": "asks" in cues2 and ("?" in second or not after.strip(" .?")),
        "in question": bool(closing and closing.group() == "?"),
        "first": not text[: arg1[0]].strip(),
        "last": not after.strip(" .?"),
        "next to last": not re.search(r"[.!?]\s+\S", after.lstrip(" .")),
        "new sentence": before.endswith((".", "?", "!")),
        "short": len(words2) < 7,
        "no quantity": not cues2 & {"number", "fraction", "percent", "multiple"},
        "several numbers": words2.count("0") > 1,
        "parallel": len(set(words1) & set(words2)) > len(set(words2)) / 2,
        "same cues": bool(cues2) and cues1 - {"also"} == cues2 - {"also"},
    }
    features = {f"shape:{name}": 1.0 for name, holds in shape.items() if holds}
    if shape["question"]:
        return features  # the cues of a question say nothing of its sense
    features |= {f"cue2:{cue}": 1.0 for cue in cues2} | {f"cue1:{cue}": 0.5 for cue in cues1}
    features |= {f"word:{word}": 0.4 for word in words2}
    return features | {f"opens:{word}": 0.5 for word in words2[:1]}


def clause_embedding(states: np.ndarray) -> np.ndarray:
    """The direction of the mean of a clause's word states."""
    total = states.sum(axis=0)
    return EMBEDDING_LENGTH * total / (np.linalg.norm(total) or 1.0)


def cue_scores(weights: Mapping[str, Sequence[float]], features: Mapping[str, float]) -> np.ndarray:
    scores = np.array(weights["bias"])
    for name, value in features.items():
        if name in weights:
            scores += value * np.array(weights[name])
    return scores


def _cues(clause: str) -> set[str]:
    return {name for name, pattern in _CUES.items() if pattern.search(clause)}


def _masked_words(clause: str) -> list[str]:
    return ["0" if word[0].isdigit() else word for word in Words(clause).texts if word[0].isalnum()]
