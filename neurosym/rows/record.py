"""One row of a file or a table, and where its question is."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from neurosym.errors import ColumnError, NeurosymError
from neurosym.lang.files import Conventions
from neurosym.lang.registry import get_language, languages

USUAL_NAMES = ("question", "problem", "text")
_COLUMN_REMEDY = "call just one column 'question', or name it with `solve --column`"
_SEPARATORS = re.compile(r"[\s_\-\ufeff\u200b]+")


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name, without the differences that people do not mean.

    >>> column_key(" Word  Problem: ")
    'word_problem'
    """
    return _SEPARATORS.sub("_", unicodedata.normalize("NFC", name)).strip("_:").casefold()


def question_columns(
    names: Iterable[str], column: str | None, lang: str | None = None
) -> list[str]:
    """Those of `names` that could hold the question; more than one is an ambiguity.

    `lang` picks the side of a row that has a column for each language, as DMath's do.
    """
    names = list(names)
    if column in names and names.count(column) == 1:
        return [column]
    for wanted in _headings(lang) if column is None else [(column_key(column),)]:
        if found := [name for name in names if column_key(name) in wanted]:
            return found
    return []


def _headings(lang: str | None) -> Iterator[tuple[str, ...]]:
    """In order of preference. No language is loaded where a usual name is there."""
    yield USUAL_NAMES
    for language in [get_language(lang), *languages()] if lang else languages():
        yield from language.part(Conventions).question_headings


def no_question_column(names: Iterable[str], column: str | None) -> ColumnError:
    finding = _lacking(names, column)
    return ColumnError(f"{finding}; {_COLUMN_REMEDY}", finding)


def _lacking(names: Iterable[str], column: str | None) -> str:
    wanted = "'question', 'problem' or 'text'" if column is None else repr(column)
    found = ", ".join(repr(name[:40]) for name in list(names)[:12]) or "nothing"
    return f"no column is named {wanted} (found {found})"


def whole_story(body: str, question: str) -> str:
    """Body and question as one text. SVAMP's bodies often lack their last full stop."""
    body, question = body.strip(), question.strip()
    if body in question:
        return question
    needs_stop = body[-1].isalnum() and question[:1].isupper()
    return f"{body}{'.' * needs_stop} {question}".strip()


@dataclass(frozen=True)
class Record:
    """`line` is where the row starts, from 1; it `counts` lines, or else items or rows.

    A row with an `error` keeps its text in `fields`.
    """

    line: int
    fields: dict[str, Any]
    error: str | None = None
    counts: str = "line"

    @property
    def place(self) -> str:
        return f"{self.counts} {self.line}"

    def get(self, *names: str) -> Any:
        """The first of these columns that is filled in, whatever its letter case; else None."""
        by_key = {column_key(name): value for name, value in self.fields.items()}
        values = (by_key.get(column_key(name)) for name in names)
        return next((value for value in values if value not in (None, "")), None)

    def question(
        self, column: str | None = None, lang: str | None = None, remedy: str = _COLUMN_REMEDY
    ) -> str:
        """The problem's text. Raises NeurosymError, naming the line, if the row has none."""
        if self.error:
            raise self._fault(self.error)
        names = question_columns(self.fields, column, lang)
        if not names:
            raise self._fault(f"{_lacking(self.fields, column)}; {remedy}")
        if len(names) > 1:
            choices = " and ".join(map(repr, names))
            raise self._fault(f"{choices} could each be the question; {remedy}")
        text = self.fields[names[0]]
        if not isinstance(text, str):
            raise self._fault(f"{names[0]!r} is {'empty' if text is None else 'not text'}")
        body = None if column else self.get("body")  # SVAMP and ASDiv keep the story apart.
        return whole_story(body if isinstance(body, str) else "", text)

    def raw_question(self, column: str | None = None) -> Any:
        """What stands in the question's column, which for a broken row is the row's text."""
        return self.get(*question_columns(self.fields, column))

    def _fault(self, cause: str) -> NeurosymError:
        return NeurosymError(f"{self.place}: {cause}")
