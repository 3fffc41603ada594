"""The pipeline: lay out, parse, compile, solve, and ask a language model when unsure."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from neurosym.errors import NeurosymError
from neurosym.lang.registry import get_language, language_of
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.parse import Parse
from neurosym.parsers.text.screening import Refusal, screen_language
from neurosym.parsers.text.sheet import read_sheet
from neurosym.solvers.exact.graph_solver import BACKENDS
from neurosym.solvers.reader import Reader, refused
from neurosym.solvers.solution import Solution, Status

if TYPE_CHECKING:
    from neurosym.llm.settings import LlmSettings


class Solver:
    """Solves word problems. Threads may share one, and it pickles as its settings.

    `model` is a folder from `neurosym train`, which reads one language; the default is the shipped
    parser of each text's language. `lang` ("en" or "ko") overrides the language detected, here or
    for one call. `llm` is asked, by `method`, about what the parser does not solve (docs/llm.md).
    `backend` solves the chosen graph. `threshold` is the least confidence that counts as `solved`;
    the default is the model's own. `expectations=False` ranks readings without what their senses
    expect.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        llm: str | Callable[..., str] | LlmSettings | None = None,
        method: str = "cot",
        *,
        backend: str = "auto",
        threshold: float | None = None,
        expectations: bool = True,
        lang: str | None = None,
    ) -> None:
        if backend not in BACKENDS:
            raise NeurosymError(f"there is no back end {backend!r}: use {', '.join(BACKENDS)}")
        if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise NeurosymError(f"the threshold is a confidence from 0 to 1, not {threshold!r}")
        if not isinstance(model, str | PathLike | None):
            raise NeurosymError(f"the model is the path of a folder, not {type(model).__name__}")
        self._open = partial(
            Reader, threshold=threshold, backend=backend, expectations=expectations
        )
        self._own = None if model is None else self._open(ModelFolder(model))
        self._shipped: dict[str, Reader] = {}
        self._lang: str | None = None
        self._lang = self._chosen(lang)
        # A worker may have the shipped models at another path.
        path = self._own.folder.path if self._own else None
        self._remake = partial(type(self), path, llm, method, lang=lang, **self._open.keywords)
        self._fallback = None
        if llm is not None:
            from neurosym.llm.fallback import Fallback

            self._fallback = Fallback(llm, method, self.parse)

    def solve(self, text: str, *, lang: str | None = None) -> Solution:
        lang = self._chosen(lang)
        [solution] = self._solve_batch([_checked(text)], lang)
        return self._fallback.improve(solution, lang) if self._fallback else solution

    def solve_many(
        self, texts: Iterable[str], *, threads: int | None = None, lang: str | None = None
    ) -> Iterator[Solution]:
        """The solutions in order, as they are needed. Each is what `solve` would give.

        `threads` defaults to one a core. A problem that `solve` would raise for has the status
        `error`, and the rest go on.
        """
        from neurosym.rows.frames import questions_of
        from neurosym.solvers.batching import map_batches

        if isinstance(texts, str) or not isinstance(texts, Iterable):
            raise NeurosymError("solve_many takes a list of texts: for one text, use solve")
        if threads is not None and not (isinstance(threads, int) and threads > 0):
            raise NeurosymError(f"threads must be a whole number above 0, not {threads!r}")
        lang = self._chosen(lang)
        solve_batch = partial(self._solve_apart, lang=lang)
        if self._own:
            self._own.network()  # A model that cannot solve is reported now, not at a result.
        solutions = map_batches(solve_batch, map(_checked, questions_of(texts, lang)), threads)
        return self._fallback.improve_many(solutions, lang) if self._fallback else solutions

    def parse(self, text: str, *, lang: str | None = None) -> Parse:
        """The clauses, and the senses of the reading that `solve` picks. It needs no question."""
        lang = self._chosen(lang)
        if refusal := self._screen(_checked(text), lang):
            raise NeurosymError(refusal[1])
        return self._reader(text, lang).parse(read_sheet(text, language_of(text, lang)))

    def was_trained_on(self, question: str) -> bool:
        """Whether this very problem, with these numbers in any layout, was trained on."""
        from neurosym.parsers.neural.fingerprints import fingerprint

        folder = self._reader(_checked(question), self._lang).folder
        if folder.is_tagger:
            return False
        texts = {question}
        if not self._screen(question, self._lang):
            texts.add(read_sheet(question, language_of(question, self._lang)).stem.text)
        return any(fingerprint(text) in folder.fingerprints for text in texts)

    def __reduce__(self) -> tuple[Callable[[], Solver], tuple[()]]:
        return self._remake, ()

    def _solve_apart(self, texts: list[str], lang: str | None) -> list[Solution]:
        """A fault in one problem costs only that problem."""
        try:
            return self._solve_batch(texts, lang)
        except Exception as fault:
            if len(texts) > 1:
                return [self._solve_apart([text], lang)[0] for text in texts]
            reason = f"solving this problem failed ({type(fault).__name__}: {fault})"
            return [Solution(Status.ERROR, question=texts[0], reason=reason)]

    def _solve_batch(self, texts: list[str], lang: str | None) -> list[Solution]:
        if self._own:
            self._own.network()
        solutions: dict[int, Solution] = {}
        places: dict[Reader, list[int]] = {}
        for i, text in enumerate(texts):
            if refusal := self._screen(text, lang):
                solutions[i] = refused(text, refusal)
            else:
                places.setdefault(self._reader(text, lang), []).append(i)
        for reader, group in places.items():
            sheets = [read_sheet(texts[i], language_of(texts[i], lang)) for i in group]
            solutions.update(zip(group, reader.solve(sheets), strict=True))
        return [solutions[i] for i in range(len(texts))]

    def _chosen(self, lang: str | None) -> str | None:
        if lang is None:
            return self._lang
        language = get_language(lang)
        if self._own and language is not (own := self._own.folder.language):
            raise NeurosymError(
                f"the model in {self._own.folder.path} reads {own.name}, not {language.name}"
            )
        return lang

    def _screen(self, text: str, lang: str | None) -> Refusal | None:
        if refusal := screen_language(text, lang):
            return refusal
        if not self._own or (found := language_of(text, lang)) is self._own.folder.language:
            return None
        return "unsupported", (
            f"The text seems to be {found.name}, and this model reads"
            f" {self._own.folder.language.name}. Use the shipped models, or set the language."
        )

    def _reader(self, text: str, lang: str | None) -> Reader:
        if self._own:
            return self._own
        language = language_of(text, lang)
        if language.code not in self._shipped:
            self._shipped.setdefault(language.code, self._open(ModelFolder.shipped(language)))
        return self._shipped[language.code]


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise NeurosymError(f"a problem must be a str, not {type(text).__name__}")
    return text


@cache
def _solver() -> Solver:
    return Solver()


def solve(text: str, *, lang: str | None = None) -> Solution:
    """Solve a word problem exactly, offline. `lang` ("en" or "ko") overrides detection.

    >>> solution = solve("Tom had 12 apples and ate 3. How many are left?")
    >>> solution.answer, str(solution.status)
    (Fraction(9, 1), 'solved')
    """
    return _solver().solve(text, lang=lang)


def solve_many(
    texts: Iterable[str], *, threads: int | None = None, lang: str | None = None
) -> Iterator[Solution]:
    """Solve many problems on every core: lazily, in order, and each as `solve` would.

    `texts` may also be a DataFrame, a Series or a Dataset.

    >>> import pandas
    >>> table = pandas.DataFrame({"question": ["What is 6 × 7?", "What is 15% of 60?"]})
    >>> table.assign(result=[s.display for s in solve_many(table)])["result"].tolist()
    ['42', '9']
    """
    return _solver().solve_many(texts, threads=threads, lang=lang)


def parse(text: str, *, lang: str | None = None) -> Parse:
    """A problem's clauses and connectives, and the sense of each relation between them.

    >>> parse("Tom had 12 apples. Then he ate 3. How many are left?").relations[0].sense.value
    'Change.Decrease'
    """
    return _solver().parse(text, lang=lang)
