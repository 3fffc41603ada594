"""Builds each method's messages, in the language of the problem. The words are in prompts.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from neurosym.ir.schemas import SCHEMAS, Sense
from neurosym.lang.registry import language_of
from neurosym.llm.chat import Message, Reply, Request
from neurosym.llm.demonstrations import Demonstration

if TYPE_CHECKING:
    from neurosym.parsers.parse import Parse

_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Question:
    """`category` guides the choice of demonstrations, and `parse` gives the discourse labels."""

    text: str
    category: str | None = None
    parse: Parse | None = None
    lang: str | None = None

    @property
    def language(self) -> str:
        return language_of(self.text, self.lang).code


def opening(method: str, question: Question, shown: Sequence[Demonstration]) -> Request:
    """The instructions, a turn for each demonstration, then the problem."""
    language = question.language
    words = _words()[language]
    has_labels = method == "discourse-cot"
    instructions = words[method].strip().replace("{schemas}", _schemas())
    messages = [_message("system", instructions)]
    for example in shown:
        labels = example.labels(language) if has_labels else []
        messages += [
            _message("user", _pose(example.question(language), labels, words)),
            _message("assistant", _worked(method, example, language)),
        ]
    labels = _labels(question.parse) if has_labels and question.parse else []
    last = _message("user", _pose(question.text, labels, words))
    return Request((*messages, last), stop=(f"\n{words['problem']}",), shared=len(messages))


def follow_up(
    request: Request, reply: Reply, wording: str, question: Question, fault: str = ""
) -> Request:
    said = _words()[question.language][wording].replace("{fault}", fault)
    turns = (_message("assistant", reply.text), _message("user", said))
    return replace(request, messages=request.messages + turns)


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "prompts.toml").read_text(encoding="utf-8"))


def _message(role: str, content: str) -> Message:
    return {"role": role, "content": _SURROGATE.sub("\ufffd", content)}


def _schemas() -> str:
    def usage(sense: Sense) -> str:
        roles = (
            f"{r}=[...]" if r == SCHEMAS[sense].many else f"{r}=" for r in SCHEMAS[sense].roles
        )
        return f"{sense}({', '.join(roles)})"

    return "\n".join(map(usage, SCHEMAS))


def _labels(parse: Parse) -> list[tuple[str, str | None]]:
    """Each clause, with the sense in which it follows the one before."""
    senses = {relation.arg2: str(relation.sense) for relation in parse.relations}
    return [(clause.text, senses.get(place)) for place, clause in enumerate(parse.clauses)]


def _pose(text: str, labels: Iterable[tuple[str, str | None]], words: dict[str, str]) -> str:
    listed = [
        f"{number}. {clause}" + (f" [{sense}]" if sense else "")
        for number, (clause, sense) in enumerate(labels, 1)
    ]
    heading = [words["clauses"]] if listed else []
    return "\n".join([f"{words['problem']} {text.strip()}", *heading, *listed])


def _worked(method: str, example: Demonstration, language: str) -> str:
    if method == "graph":
        return example.translated(example.graph, language)
    if method == "pal":
        return f"```python\n{example.translated(example.python, language)}\n```"
    steps = [
        f"{step['frame']} {step[language]}" if method == "discourse-cot" else step[language]
        for step in example.steps
    ]
    answer = example.translated(example.answer, language)
    return "\n".join([*steps, _words()[language]["conclusion"].replace("{answer}", answer)])
