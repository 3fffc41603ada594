"""The ways of putting a problem to a language model."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from neurosym.errors import NeurosymError, UnknownMethodError
from neurosym.ir.values import Value
from neurosym.llm import prompts
from neurosym.llm.answers import extract_answer, same_answer
from neurosym.llm.chat import Reply, Request, without_thinking
from neurosym.llm.demonstrations import CHOICES, choose_demonstrations
from neurosym.llm.dialogues import Dialogue, together
from neurosym.llm.forms import answer_in_form
from neurosym.llm.grammar import notation_grammar
from neurosym.llm.prompts import Question
from neurosym.llm.sandbox import run_program
from neurosym.llm.settings import LlmSettings, require_extra
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution

MAX_CHARACTERS = 20_000
MAX_VOTES = 100
DEFAULT_SHOTS = 8

_NAME = re.compile(r"([a-z-]+)(?::([a-z]+))?(?:@([0-9]{1,9}))?")
_FENCED = re.compile(r"```[^\n`]*\n(.*?)(?:```|\Z)", re.DOTALL)
_UP_TO_ASK = re.compile(r".*?^ *ask\b[^\n]*", re.DOTALL | re.MULTILINE)
# What may follow each method's colon, the default first.
_VARIANTS = {
    "zero-shot": (),
    "zero-shot-cot": (),
    "cot": CHOICES,
    "discourse-cot": ("predicted", "gold"),
    "pal": CHOICES,
    "graph": ("proportional", *(choice for choice in CHOICES if choice != "proportional")),
}
METHODS = tuple(_VARIANTS)


@dataclass(frozen=True)
class Method:
    """As written `cot`, `cot:category` or `cot:category@5`, which is a vote of five samples."""

    name: str
    variant: str | None = None
    votes: int = 1

    @staticmethod
    def named(written: str) -> Method:
        found = _NAME.fullmatch(written) if isinstance(written, str) else None
        if not found or found[1] not in METHODS:
            raise UnknownMethodError(
                f"there is no method {written!r}: use one of {', '.join(METHODS)}"
            )
        name, variant, votes = found[1], found[2], int(found[3] or 1)
        variants = _VARIANTS[name]
        if variant and variant not in variants:
            remedy = f"use one of {', '.join(variants)}" if variants else "leave it out"
            raise NeurosymError(f"{name} has no variant {variant!r}: {remedy}")
        if not 1 <= votes <= MAX_VOTES:
            raise NeurosymError(f"a vote takes 1 to {MAX_VOTES} samples, as in {name}@5")
        if name == "pal":
            require_extra("pal", "The pal method", "pydantic_monty")
        return Method(name, variant or next(iter(variants), None), votes)

    @property
    def needs_labels(self) -> bool:
        return self.name == "discourse-cot"

    @property
    def gold_labels(self) -> bool:
        return self.variant == "gold"


@dataclass(frozen=True)
class Attempt:
    """`note` says where the answer came from, or why there is none.

    `solution` is that of the model's graph, where it wrote one. `in_form` is a stated answer that
    is more than one number or name.
    """

    answer: Value | None
    note: str
    replies: tuple[Reply, ...] = ()
    solution: Solution | None = None
    in_form: Solution | None = None

    @property
    def failed(self) -> bool:
        """There is no answer because a call failed, so asking again may give one."""
        return self.answer is None and any(reply.finish == "error" for reply in self.replies)


def attempt(method: Method, question: Question, settings: LlmSettings) -> Dialogue[Attempt]:
    if len(question.text) > MAX_CHARACTERS:
        return Attempt(None, f"a text of over {MAX_CHARACTERS:,} characters is not sent")
    shown = []
    if method.variant:
        choice = "fixed" if method.needs_labels else method.variant
        shots = settings.shots or DEFAULT_SHOTS
        shown = choose_demonstrations(
            question.language, choice, shots, question.category, settings.seed
        )
    request = prompts.opening(method.name, question, shown, fit=not settings.shots)
    if method.votes == 1:
        return (yield from _sample(method, question, request, settings))
    seeds = range(settings.seed * MAX_VOTES, settings.seed * MAX_VOTES + method.votes)
    requests = [replace(request, temperature=1.0, seed=seed) for seed in seeds]
    return _vote((yield from together([_sample(method, question, r, settings) for r in requests])))


def read_prose(reply: Reply, question: Question) -> Attempt:
    return _read(reply, partial(_prose_answer, question=question))


def _sample(
    method: Method, question: Question, request: Request, settings: LlmSettings
) -> Dialogue[Attempt]:
    if method.name == "graph":
        return (yield from _write_graph(question, request, settings.repairs))
    [reply] = yield [request]
    if method.name == "zero-shot-cot" and reply.finish == "stop":
        [statement] = yield [prompts.follow_up(request, reply, "state-answer", question)]
        return replace(read_prose(statement, question), replies=(reply, statement))
    return _read(reply, _program_answer) if method.name == "pal" else read_prose(reply, question)


def _write_graph(question: Question, request: Request, repairs: int) -> Dialogue[Attempt]:
    request = replace(request, grammar=notation_grammar())
    replies: list[Reply] = []
    while True:
        [reply] = yield [request]
        is_stuck = any(reply.text == earlier.text for earlier in replies)
        replies.append(reply)
        tried = _read(reply, _graph_answer)
        is_beyond_repair = reply.finish != "stop" or is_stuck or len(replies) > repairs
        if tried.answer is not None or is_beyond_repair:
            return replace(tried, replies=tuple(replies))
        request = prompts.follow_up(request, reply, "repair", question, fault=tried.note)


def _read(reply: Reply, read_text: Callable[[str], Attempt]) -> Attempt:
    faults = {
        "error": reply.text,
        "length": "its reply was cut off; allow it more tokens",
        "repetition": "its reply was stopped for repeating itself",
        "refusal": "it refused",
    }
    if reply.finish in faults:
        return Attempt(None, faults[reply.finish], (reply,))
    return replace(read_text(without_thinking(reply.text)), replies=(reply,))


def _prose_answer(text: str, question: Question) -> Attempt:
    sheet = question.sheet
    in_form = answer_in_form(text, sheet) if sheet else None
    if (answer := in_form.answer if in_form else extract_answer(text)) is None:
        return Attempt(None, "its reply states none")
    return Attempt(answer, "a language model's answer, not checked", in_form=in_form)


def _program_answer(text: str) -> Attempt:
    try:
        answer = run_program(next(iter(_FENCED.findall(text)), text))
    except NeurosymError as error:
        return Attempt(None, f"its program {error}")
    return Attempt(answer, "the result of a language model's program, whose logic is not checked")


def _graph_answer(text: str) -> Attempt:
    notation = next(reversed(_FENCED.findall(text)), text)
    try:
        solution = _solve_despite_chatter(notation)
    except NeurosymError as error:
        return Attempt(None, f"the graph cannot be read: {error}")
    if solution.answer is None:
        return Attempt(None, f"the graph is {solution.status}: {solution.reason}")
    note = "solved exactly from a language model's graph, whose reading is not checked"
    return Attempt(solution.answer, note, solution=solution)


def _solve_despite_chatter(notation: str) -> Solution:
    try:
        return solve_graph(notation)
    except NeurosymError:
        if not (graph := _UP_TO_ASK.match(notation)):
            raise
        return solve_graph(graph[0])


def _vote(samples: list[Attempt]) -> Attempt:
    """The commonest answer; of answers that tie, the first sampled."""
    replies = tuple(reply for sample in samples for reply in sample.replies)
    tallies = [sum(same_answer(one.answer, other.answer) for other in samples) for one in samples]
    if not max(tallies):
        return replace(next((s for s in samples if s.failed), samples[0]), replies=replies)
    winner = samples[tallies.index(max(tallies))]
    note = f"{winner.note} ({max(tallies)} of {len(samples)} samples)"
    return replace(winner, note=note, replies=replies)
