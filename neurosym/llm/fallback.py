"""Asks a language model about the problems that the parser did not solve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from neurosym.errors import NeurosymError
from neurosym.ir.operators.operands import brief
from neurosym.llm.answers import same_answer
from neurosym.llm.dialogues import Dialogue, Llm
from neurosym.llm.methods import Attempt, Method, attempt
from neurosym.llm.prompts import Question
from neurosym.llm.settings import LlmSettings
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.sheets.parts import in_parts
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
        tried = yield from attempt(self._method, question, self._llm.settings)
        return combine(solution, tried, lang)


def needs_llm(solution: Solution) -> bool:
    has_text = any(map(str.isalnum, solution.question or ""))
    return has_text and solution.status not in (Status.SOLVED, Status.ERROR)


def try_parsing(parse: Callable[[str], Parse], text: str) -> Parse | None:
    """None for a text that the parser turns away; the model then reads it without labels."""
    try:
        return parse(text)
    except NeurosymError:
        return None


def combine(parsed: Solution, tried: Attempt, lang: str | None = None) -> Solution:
    """The model's answer if it gave one, and otherwise the parser's result with the reason."""
    if tried.answer is None:
        note = f"the language model {'failed' if tried.failed else 'gave no answer'}: {tried.note}"
        before = f"{parsed.reason.rstrip('.')}; " if parsed.reason else ""
        return replace(parsed, reason=before + note)
    sheet = Question(parsed.question or "", lang=lang).sheet
    own = tried.solution or tried.in_form or Solution(Status.UNCERTAIN, tried.answer)
    own = _fitted(_as_the_models(own, parsed), sheet)
    agreed = None if parsed.answer is None else same_answer(parsed.answer, own.answer)
    if parsed.answer is None:
        verdict = f"the parser had no answer ({parsed.status})"
    elif agreed:
        verdict = "the parser agrees"
    else:
        is_worded = parsed.parts or parsed.written
        got = shorten(parsed.display or "", 60) if is_worded else brief(parsed.answer)
        verdict = f"the parser got {got}"
    if sheet and len(sheet.questions) > 1 and isinstance(own.answer, Fraction):
        verdict = f"it is one number for {len(sheet.questions)} questions; {verdict}"
    # A graph is shown only if it leads to the answer given. The parser's is also never rounded.
    shown = _as_the_models(parsed, parsed) if agreed and not tried.solution else own
    return replace(
        shown,
        choice=shown.choice or own.choice,
        agreed=agreed,
        reason=f"{tried.note}; {verdict}",
        parse=parsed.parse,
        alternatives=(parsed,),
    )


def _as_the_models(solution: Solution, parsed: Solution) -> Solution:
    return replace(
        solution,
        status=Status.UNCERTAIN,
        question=parsed.question,
        confidence=None,
        source="llm",
        parts=tuple(_as_the_models(part, parsed) for part in solution.parts),
    )


def _fitted(solution: Solution, sheet: Sheet | None) -> Solution:
    """With a part for each thing that its graph asks for, and the option that it gives."""
    if sheet is None:
        return solution
    solution = in_parts(solution, sheet.language)
    if not sheet.options:
        return solution
    from neurosym.solvers.sheets.choosing import with_choice

    return with_choice(sheet, solution)
