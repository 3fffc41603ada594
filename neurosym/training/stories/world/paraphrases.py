"""Loosens the match between a question's words and the statements', as real problems do."""

from __future__ import annotations

import re
from dataclasses import replace

from neurosym.training.stories.world.lexicon import listed, load, verb
from neurosym.training.stories.world.scene import Scene
from neurosym.training.stories.world.sentences import Said

_ACTIVE = re.compile(r"(did @\d+s )(\w+)(?= *(?:\?|\[|in |on |at |for |than ))")


def paraphrase(scene: Scene, question: str, said: list[Said]) -> str:
    question = _shorten_noun(scene, question, said)
    return _swap_verb(scene, question, said) if scene.chance(0.25) else question


def _shorten_noun(scene: Scene, question: str, said: list[Said]) -> str:
    """Where only one thing is spoken of: `how many cards`, or just `how many`."""
    noun, *others = {item.statement.noun for item in said} or {None}
    if others or noun is None or noun.stuff:
        return question
    if scene.chance(0.1):
        return re.sub(rf"(how many +(?:more +)?){re.escape(noun.many)} ", r"\1", question)
    if " of " not in noun.many and scene.chance(0.4):
        return question.replace(noun.many, noun.many.split()[-1])
    return question


def _swap_verb(scene: Scene, question: str, said: list[Said]) -> str:
    """Uses a synonym, unless the story tells another deed that it could also stand for."""
    match = _ACTIVE.search(question)
    synonyms = load("grammar")["synonyms"].get(match[2]) if match else None
    if not (match and synonyms):
        return question
    deeds = {item.statement.verb for item in said if item.statement.gerund} - {"had", "has", "have"}
    told = " ".join(item.statement.text for item in said)
    synonym = scene.rng.choice(listed(synonyms))
    if len(deeds) > 1 or verb(synonym).past in told or synonym in question:
        return question
    return question[: match.start(2)] + synonym + question[match.end(2) :]


def add_stray_number(scene: Scene, said: list[Said]) -> None:
    """At times puts a number that does not matter beside one that may: `… in 3 trips`."""
    deeds = [
        item
        for item in said
        if item.statement.gerund not in ("", "having") and item.role in ("", "event")
        if not item.statement.front and item.statement.noun
        if item.statement.noun.one not in ("hour", "minute")
    ]
    if deeds and scene.chance(0.12):
        item = scene.rng.choice(deeds)
        stray = scene.pick(load("grammar")["strays"]).replace("#", str(scene.rng.randint(2, 15)))
        item.statement = replace(item.statement, tail=f"{item.statement.tail} {stray}")
