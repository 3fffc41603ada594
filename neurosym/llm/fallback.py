"""Asks a language model about the problems that the parser did not solve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from neurosym.errors import NeurosymError
from neurosym.ir.operators.operands import brief
from neurosym.lang.registry import language_of
from neurosym.llm.answers import same_answer
from neurosym.llm.dialogues import Dialogue, Llm
from neurosym.llm.methods import Attempt, Method, attempt
from neurosym.llm.prompts import Question
from neurosym.llm.settings import LlmSettings
from neurosym.parsers.text.screening import screen_language
from neurosym.parsers.text.sheet import read_sheet
from neurosym.solvers.solution import Solution, Status

if TYPE_CHECKING:
    from neurosym.parsers.parse import Parse


class Fallback:
    """Checks the names at once, but loads and calls nothing until a problem needs it."""

    def __init__(
        self,
        llm: str | Callable[..., str] | LlmSettings,
        method: str,
        parse: Callable[..., Parse],
    ) -> None:
        self._method = Method.named(method)
        if self._method.gold_labels:
            raise NeurosymError("gold labels exist only in `neurosym compare`: use discourse-cot")
        self._llm = Llm(llm if isinstance(llm, LlmSettings) else LlmSettings(llm))
        self._parse = parse

    def improve(self, solution: Solution, lang: str | None = None) -> Solution:
        return next(self.improve_many([solution], lang))

    def improve_many(
        self, solutions: Iterable[Solution], lang: str | None = None
    ) -> Iterator[Solution]:
        """Lazy and in order, with several calls under way at once. `lang` overrides detection."""
        return self._llm.run(self._improved(solution, lang) for solution in solutions)

    def _improved(self, solution: Solution, lang: str | None) -> Dialogue[Solution]:
        if not needs_llm(solution):
            return solution
        question = Question(solution.question or "", lang=lang)
        if self._method.needs_labels:
            read = partial(self._parse, lang=lang) if lang else self._parse
            question = replace(question, parse=solution.parse or try_parsing(read, question.text))
        return combine(solution, (yield from attempt(self._method, question, self._llm.settings)))


def needs_llm(solution: Solution) -> bool:
    has_text = any(map(str.isalnum, solution.question or ""))
    return has_text and solution.status not in (Status.SOLVED, Status.ERROR)


def try_parsing(parse: Callable[[str], Parse], text: str) -> Parse | None:
    """None for a text that the parser turns away; the model then reads it without labels."""
    try:
        return parse(text)
    except NeurosymError:
        return None


def combine(parsed: Solution, tried: Attempt) -> Solution:
    """The model's answer if it gave one, and otherwise the parser's result with the reason."""
    if tried.answer is None:
        note = f"the language model {'failed' if tried.failed else 'gave no answer'}: {tried.note}"
        before = f"{parsed.reason.rstrip('.')}; " if parsed.reason else ""
        return replace(parsed, reason=before + note)
    agreed = None if parsed.answer is None else same_answer(parsed.answer, tried.answer)
    if parsed.answer is None:
        verdict = f"the parser had no answer ({parsed.status})"
    else:
        verdict = "the parser agrees" if agreed else f"the parser got {brief(parsed.answer)}"
    # A graph is shown only if it leads to the answer given. The parser's is also never rounded.
    shown = tried.solution or (parsed if agreed else Solution(Status.UNCERTAIN, tried.answer))
    combined = replace(
        shown,
        status=Status.UNCERTAIN,
        question=parsed.question,
        confidence=None,
        source="llm",
        agreed=agreed,
        reason=f"{tried.note}; {verdict}",
        parse=parsed.parse,
        alternatives=(parsed,),
    )
    return _with_choice(combined)


def _with_choice(solution: Solution) -> Solution:
    text = solution.question or ""
    if solution.choice or screen_language(text):
        return solution
    if not (sheet := read_sheet(text, language_of(text))).options:
        return solution
    from neurosym.solvers.sheets.choosing import with_choice

    return with_choice(sheet, solution)
