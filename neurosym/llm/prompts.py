"""Builds each method's messages, from the prompts.toml of the problem's language."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from neurosym.ir.schemas import SCHEMAS, Sense
from neurosym.lang.language import Language
from neurosym.lang.registry import language_of
from neurosym.llm.chat import Message, Reply, Request
from neurosym.llm.demonstrations import Demonstration, read_words
from neurosym.parsers.text.screening import screen_language
from neurosym.parsers.text.sheet import Sheet, read_sheet

if TYPE_CHECKING:
    from neurosym.parsers.parse import Parse

_SURROGATE = re.compile(r"[\ud800-\udfff]")
# Ollama reads 4,096 tokens by default, and silently drops the rest. This leaves room for the
# problem and the reply.
_MAX_OPENING_TOKENS = 3000


@dataclass(frozen=True)
class Question:
    """`category` guides the choice of demonstrations, and `parse` gives the discourse labels."""

    text: str
    category: str | None = None
    parse: Parse | None = None
    lang: str | None = None

    @property
    def language(self) -> Language:
        return language_of(self.text, self.lang)

    @property
    def sheet(self) -> Sheet | None:
        """Its layout, unless it is a text that the parser turns away."""
        is_refused = screen_language(self.text, self.lang)
        return None if is_refused else read_sheet(self.text, self.language)


def opening(
    method: str, question: Question, shown: Sequence[Demonstration], *, fit: bool = False
) -> Request:
    """The instructions, a turn for each demonstration, then the problem.

    With `fit`, demonstrations are left off where they would crowd a 4,096-token context.
    """
    words = _words(question.language)
    has_labels = method == "discourse-cot"
    instructions = words[method].strip().replace("{schemas}", _schemas())
    messages = [_message("system", instructions)]
    for example in shown:
        labelled = zip(example.clauses, [None, *example.senses], strict=True) if has_labels else ()
        turns = [
            _message("user", _pose(example.question, labelled, words)),
            _message("assistant", _worked(method, example, words)),
        ]
        if fit and sum(map(_most_tokens, messages + turns)) > _MAX_OPENING_TOKENS:
            break
        messages += turns
    labels = _labels(question.parse) if has_labels and question.parse else []
    last = _message("user", _pose(question.text, labels, words))
    return Request((*messages, last), stop=(f"\n{words['problem']}",))


def follow_up(
    request: Request, reply: Reply, wording: str, question: Question, fault: str = ""
) -> Request:
    said = _words(question.language)[wording].replace("{fault}", fault)
    turns = (_message("assistant", reply.text), _message("user", said))
    return replace(request, messages=request.messages + turns)


@cache
def _words(language: Language) -> dict[str, str]:
    return read_words(language, "prompts.toml")


def _most_tokens(message: Message) -> float:
    """For a tokenizer that knows only English, and spends a token on each byte of other scripts."""
    plain = sum(map(str.isascii, message["content"]))
    return 5 + plain / 2.5 + len(message["content"].encode()) - plain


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


def _worked(method: str, example: Demonstration, words: dict[str, str]) -> str:
    if method == "graph":
        return example.graph
    if method == "pal":
        return f"```python\n{example.python}\n```"
    steps = example.steps
    if method == "discourse-cot":
        steps = [f"{frame} {step}" for frame, step in zip(example.frames, steps, strict=True)]
    return "\n".join([*steps, words["conclusion"].replace("{answer}", example.answer)])
