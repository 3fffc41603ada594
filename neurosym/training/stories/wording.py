"""Turns a story's chosen lines into plain text, keeping where everything stands."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field

from neurosym.errors import NeurosymError
from neurosym.lang.training import Cues
from neurosym.training.stories.reader import SLOT

_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
_MARK = re.compile(
    rf"{SLOT.pattern}|<(?P<connective>[^\W\d_](?:[^\W\d_]|[ ,])*)>"
    r"|(?P<cut>\s*\|\s*|(?<=[.?!;])\s+)"
)


@dataclass
class Wording:
    text: str = ""
    line_starts: list[int] = field(default_factory=list)
    clause_starts: list[int] = field(default_factory=list)
    connectives: list[tuple[int, int]] = field(default_factory=list)
    slots: list[tuple[str, int, int]] = field(default_factory=list)


def pick_wording(wordings: list[str], rng: random.Random) -> str:
    text, found = rng.choice(wordings), 1
    while found:
        text, found = _CHOICE.subn(lambda match: rng.choice(match[1].split("|")), text)
    return re.sub(r" (?=[ ,?]|\.(?!\d))", "", text).strip()


def join_last_fact(lines: list[str], cues: Cues, rng: random.Random) -> list[str]:
    """Sometimes folds the last fact into the question."""
    told = [i for i, line in enumerate(lines[:-1]) if line]
    if not told or rng.random() > 0.2:
        return lines
    fact, question = lines[told[-1]], lines[-1]
    continues = len(told) > 1 and not lines[told[-2]].endswith((".", "!"))
    if (
        continues
        or not (fact.endswith(".") and SLOT.search(fact))
        or cues.sentence_end.search(fact[:-1] + question)
    ):
        return lines
    joined = list(lines)
    joined[told[-1]], joined[-1] = cues.as_condition(fact, question, rng)
    return joined


def write_out(lines: list[str], surfaces: dict[str, str], cues: Cues) -> Wording:
    out = Wording()
    for line in lines:
        if line and out.text:
            out.text += " "
        out.line_starts.append(len(out.text))
        if line:
            out.clause_starts.append(len(out.text))
        position = 0
        for mark in _MARK.finditer(line):
            out.text += line[position : mark.start()]
            position, start = mark.end(), len(out.text)
            if mark["cut"]:
                out.text += " "
                if "|" in mark["cut"] or cues.sentence_end.search(out.text, max(start - 1, 0)):
                    out.clause_starts.append(start + 1)
            elif mark["connective"]:
                out.text += mark["connective"]
                out.connectives.append((start, len(out.text)))
            elif mark[1] in surfaces:
                out.text += mark[2] or surfaces[mark[1]]
                out.slots.append((mark[1], start, len(out.text)))
            else:
                raise NeurosymError(f"{{{mark[1]}}} is never given a value")
        out.text += line[position:]
    return out
