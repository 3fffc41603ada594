"""Joins statements into sentences, with connectives, and leaves out what would be repeated."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from neurosym.training.stories.world.clauses import Statement
from neurosym.training.stories.world.scene import Scene

_THEN = "[<then>|<then>|<later>|<later>,|<after that>,|<afterwards>,|<next>,|<later on>,|<soon>]"


@dataclass
class Said:
    statement: Statement
    role: str


def join_sentences(scene: Scene, said: list[Said], question: str) -> list[str]:
    """The sentences of a problem; the last one holds the question."""
    condition = _take_condition(scene, said)
    sentences: list[str] = []
    index = 0
    while index < len(said):
        first = said[index]
        before = said[index - 1] if index else None
        several = len({item.statement.noun for item in said[: index + 1]}) > 1
        run = _shared_verb(said[index:]) if scene.chance(0.7) else [first]
        text = _list(scene, run) if len(run) > 1 else first.statement.text
        if len(run) == 1 and not several:
            text = _shorten(scene, first, before).text
        index += len(run)
        if len(run) == 1 and index < len(said) and scene.chance(0.3):
            pair = _pair(scene, first, said[index], text)
            text, index = pair or text, index + bool(pair)
        follows = before and before.role in ("start", "event") and first.role == "event"
        if follows and scene.chance(0.4) and _is_plain(text):
            text = f"{_THEN} {text}"
        sentences.append(text)
    foldable = sentences and _is_plain(sentences[-1]) and _is_plain(question)
    if foldable and not condition and scene.chance(0.12):
        # Worksheets often stop an if-clause as though it were a sentence.
        question = f"<if> {sentences.pop()}[, ¦|, ¦|.] {question}"
    elif condition and question.endswith("?") and _is_plain(question):
        question = f"{question[:-1]}[,|] ¦ <if> {condition}?"
    elif condition:
        sentences.append(condition)
    return [*(f"{sentence}." for sentence in sentences), question]


def _is_plain(text: str) -> bool:
    return "<if>" not in text and ". " not in text and not text.lstrip().startswith(("<", "[<"))


def _take_condition(scene: Scene, said: list[Said]) -> str:
    """At times a fact is kept for the end: `..., if he had 5 at first?`."""
    if len(said) < 2 or not scene.chance(0.09):
        return ""
    first, last = said[0], said[-1]
    if re.match(r"\[?(that|this|they|it)\b", last.statement.amount):
        return ""  # it points back, and would be lost after the question
    starts = sum(item.role == "start" for item in said)
    if first.role == "start" and starts == 1 and "&" in first.statement.amount:
        dated = first.statement.front or "at first" in first.statement.tail
        if first.statement.verb in ("had", "were") and not dated:
            said.pop(0)
            return f"{first.statement.text} [at first|to begin with|at the start|originally]"
    elif (
        last.role not in ("event", "remainder")
        and "&" in last.statement.amount
        and _is_plain(last.statement.text)
    ):
        return said.pop().statement.text
    return ""


def _shorten(scene: Scene, item: Said, before: Said | None) -> Statement:
    statement = item.statement
    understood = before and statement.short and before.statement.noun == statement.noun
    if understood and scene.chance(0.35):
        return replace(statement, amount=statement.short)
    return statement


def _shared_verb(said: list[Said]) -> list[Said]:
    """The opening statements that have one subject and verb."""
    first, run = said[0].statement, said[:1]
    for item in said[1:]:
        other = item.statement
        alike = (other.subject, other.verb) == (first.subject, first.verb) and first.verb
        if not alike or other.front or item.role != said[0].role:
            break
        if first.front and (other.tail or first.tail):
            break
        if bool(other.tail.strip()) != bool(first.tail.strip()):
            break
        if (other.noun, other.tail) == (first.noun, first.tail) or first.front:
            break
        run.append(item)
    return run


def _list(scene: Scene, run: list[Said]) -> str:
    """`Tom picked 3 plums and 4 figs today`, or `Tom picked 3 plums today and 4 yesterday`."""
    statements = [item.statement for item in run]
    first = statements[0]
    one_tail = all(statement.tail == first.tail for statement in statements)
    brief = scene.chance(0.4) and all(s.noun == first.noun and s.short for s in statements)
    parts = [
        f"{s.short if brief and s is not first else s.amount} {'' if one_tail else s.tail}"
        for s in statements
    ]
    comma = "[,|]" if len(parts) > 2 else ""
    listed = f"{', '.join(parts[:-1])}{comma} and {parts[-1]}"
    return f"{first.subject} {first.verb} {listed} {first.tail if one_tail else ''}"


def _pair(scene: Scene, first: Said, second: Said, text: str) -> str:
    one, other = first.statement, _shorten(scene, second, first)
    if not (_is_plain(text) and _is_plain(other.text)) or "¦" in text + other.text:
        return ""
    same_subject = one.subject == other.subject and one.gerund and not other.front
    if first.role == "event" and second.role == "end":
        if "after" in other.front + other.tail:
            return ""
        if same_subject and scene.chance(0.6):
            return f"<after> {one.gerund} {one.amount} {one.tail}, ¦ {other.text}"
        return (
            f"[<after> {text}, ¦|<after> {text}, ¦|{text}[,|] ¦ <and>|{text}, ¦ <so>] {other.text}"
        )
    if second.role == "event":
        setback = first.role == "start" and not re.search("more|another", other.amount)
        link = "<and>|<and>|<and then>" + "|<but>|<but then>" * setback
    else:
        parallel = one.verb and one.verb == other.verb and not same_subject
        if not (parallel or same_subject or scene.chance(0.6)):
            return ""
        link = "<and>|<while>|<while>|<whereas>" if parallel else "<and>"
    if same_subject and scene.chance(0.7):
        other = replace(other, subject="")
    return f"{text}[,||] ¦ [{link}|<and>] {other.text}"
