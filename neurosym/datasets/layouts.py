"""Turns one row of a data set into a `Problem`; the row's fields tell which data set it is."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from neurosym.datasets.problems import NO_ANSWER, Problem, printed_numbers
from neurosym.errors import NeurosymError
from neurosym.files.reader import Record, column_key
from neurosym.lang.files import Conventions, conventions_of, read_number
from neurosym.lang.registry import CODES, languages
from neurosym.rows.record import question_columns, whole_story

ROWS_VERSION = 1

Row = Mapping[str, Any]

_SEVERAL = "several answers"
_UNIT = re.compile(r"\s*\(([^()]*)\)\s*$")
_DECIMAL_COMMA = re.compile(r"([-−]?\d+(?:[.\s]\d{3})*),(\d\d?(?: ?[^\d,]+)?)")
_OPTION_LINE = re.compile(r"^[ \t]*\(?([A-Ja-j])[.)]", re.MULTILINE)
_SOLUTIONS = ("equation", "equations", "tree", "graph")
_ANSWERS = ("answer", "answers", "choice", "display")


def read_row(record: Record, lang: str | None) -> Problem:
    if record.error:
        raise NeurosymError(f"{record.error}; mend or remove it")
    fields = {column_key(key): value for key, value in record.fields.items()}
    if "squestion" in fields:
        return _mawps(fields)
    if "solution_type" in fields:
        return _asdiv(fields)
    if sides := [code for code in CODES if f"question_{code}" in fields]:
        return _dmath(fields, lang or sides[0])
    if "body" in fields and "question" in fields:
        return _svamp(fields)
    if "program" in fields and "standard" in fields:
        return _mathcamps(fields)
    if fields.keys() == {"question", "answer", "book"}:
        return _textbook(fields)
    return _plain(fields)


def _text(row: Row, field: str) -> str | None:
    value = row.get(field)
    if isinstance(value, list | dict):
        raise NeurosymError(f"'{field}' must be text or a number, not a list or an object")
    return None if value is None else str(value).strip() or None


def _question(row: Row, field: str = "question") -> str:
    question = _text(row, field)
    if question is None and field in row:
        raise NeurosymError(f"its '{field}' is empty")
    if question is None:
        raise NeurosymError(f"it has no '{field}'; its fields are: {', '.join(row) or 'none'}")
    return question


def _whole(row: Row, field: str) -> int | None:
    text = _text(row, field)
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


def _list(row: Row, field: str) -> list[str]:
    value = row.get(field)
    if isinstance(value, str) and value.startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)  # A table's cell holds a list as text.
    items = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(item, list | dict) for item in items):
        raise NeurosymError(f"'{field}' must be text, a number, or a flat list of those")
    return [text for item in items if item is not None and (text := str(item).strip())]


def _mawps(row: Row) -> Problem:
    problem = Problem(
        _question(row, "squestion"),
        id=_text(row, "iindex"),
        equation="; ".join(_list(row, "lequations")) or None,
        dataset="mawps",
    )
    return problem.answered(*_list(row, "lsolutions"))


def _story(row: Row) -> str:
    return whole_story(_text(row, "body") or "", _question(row))


def _svamp(row: Row) -> Problem:
    problem = Problem(
        _story(row),
        id=_text(row, "id"),
        category=_text(row, "type"),
        equation=_text(row, "equation"),
        dataset="svamp",
        left_out=None if _text(row, "answer") or _is_unanswerable(row) else NO_ANSWER,
    )
    return problem.answered(_text(row, "answer"))


def _asdiv(row: Row) -> Problem:
    written = _text(row, "answer") or ""
    answer = written if ";" in written else _UNIT.sub("", written) or written
    unit = _UNIT.search(written) if answer != written else None
    problem = Problem(
        _story(row),
        id=_text(row, "id"),
        category=_text(row, "solution_type"),
        equation=_text(row, "formula"),
        grade=_whole(row, "grade"),
        dataset="asdiv",
        left_out=_why_unscorable(answer),
        unit=unit[1].strip() if unit else None,
    )
    return problem.answered(answer)


def _why_unscorable(answer: str) -> str | None:
    if ";" in answer:
        return _SEVERAL
    if re.search(r"\d ?: ?\d", answer):
        return "a ratio or a time as the answer"
    if read_number(answer) is None and not re.fullmatch(r"[^\W\d]+", answer):
        return "a phrase as the answer"
    return None


def _dmath(row: Row, lang: str) -> Problem:
    problem = Problem(
        _question(row, f"question_{lang}"),
        id=_text(row, "id"),
        category=_text(row, "category"),
        tree=_text(row, f"solution_abst_{lang}"),
        dataset="dmath",
    )
    return problem.answered(_text(row, f"answer_{lang}"))


def _mathcamps(row: Row) -> Problem:
    answer = _text(row, "answer")
    problem = Problem(
        _question(row),
        id=_text(row, "id"),
        category=_text(row, "standard"),
        program=tuple(_list(row, "program")),
        dataset="mathcamps",
        left_out=_SEVERAL if answer and answer[0] in "[{" else None,
    )
    return problem.answered(answer)


def _textbook(row: Row) -> Problem:
    """The answer is a printed sentence, and the numbers in it are what counts."""
    printed = _text(row, "answer")
    problem = Problem(
        _question(row),
        category=_text(row, "book"),
        dataset="textbook",
        left_out=None if printed else NO_ANSWER,
    )
    numbers = printed_numbers(printed or "")
    if not numbers:
        return problem.answered(printed)
    decimals = tuple(len(number.partition(".")[2]) for number in numbers)
    return replace(problem.answered(*numbers), decimals=decimals)


def _is_unanswerable(row: Row) -> bool:
    is_null = any(row.get(field, "") is None for field in ("answer", "answers"))
    return is_null and not _is_worked_out(row)


def _is_worked_out(row: Row) -> bool:
    return any(row.get(field) for field in _SOLUTIONS)


def _plain(row: Row) -> Problem:
    """A user's own row. GSM8K, GSM-Symbolic and the rest differ only in their extra fields."""
    version = _text(row, "version")
    if version is not None and read_number(version) != ROWS_VERSION:
        raise NeurosymError(
            f"its format version is {version}, and this release reads version {ROWS_VERSION};"
            " upgrade neurosym, or rename the 'version' field if it means something else"
        )
    names = question_columns(row, None)
    question = _question(row, "question" if "question" in names or not names else names[0])
    row = _under_english_names(row)
    if row.keys().isdisjoint(_ANSWERS) and not _is_worked_out(row):
        raise NeurosymError(
            "it has no 'answer', 'equation', 'tree' or 'graph'; give one"
            " (a null answer marks a problem that has none)"
        )
    answers = _list(row, "answer") or _list(row, "answers")
    worked, marker, last = "".join(answers[-1:]).rpartition("####")
    answers[-1:] = filter(None, [last.strip()])
    choice, display = _text(row, "choice") or _option(question, answers), _text(row, "display")
    equation = _text(row, "equation") or "; ".join(_list(row, "equations")) or None
    is_template = "instance" in row and "id" in row
    other = "alg514" if "equations" in row and "answers" in row else "rows"
    problem = Problem(
        question,
        id=_text(row, "id"),
        category=_text(row, "category") or _text(row, "kind"),
        equation=None if equation == "none" else equation,
        tree=_text(row, "tree"),
        graph=_text(row, "graph"),
        worked=worked.strip() or None,
        instance=_whole(row, "instance"),
        reply=_text(row, "reply"),
        dataset="gsm-symbolic" if is_template else "gsm8k" if marker else other,
        # Only an explicit null says that there is no answer; a blank cell says nothing.
        left_out=None if answers or choice or display or _is_unanswerable(row) else NO_ANSWER,
        other_answer=Problem(question).answered(*_list(row, "or")).answer,
        choice=choice,
        display=display,
    )
    if not answers:
        return replace(problem, answer=choice or display)
    return problem.answered(*map(conventions_of(question).without_unit, map(_with_point, answers)))


def _with_point(answer: str) -> str:
    """
    >>> [_with_point(answer) for answer in ("12,5 m", "1.250,50", "1 250,5", "1,250")]
    ['12.5 m', '1250.50', '1250.5', '1,250']
    """
    found = _DECIMAL_COMMA.fullmatch(answer)
    return re.sub(r"[.\s]", "", found[1]) + f".{found[2]}" if found else answer


def _option(question: str, answers: list[str]) -> str | None:
    """The answer, if it is the letter of one of the options that the question lists."""
    letter = "".join(answers).strip("().").upper()
    options = {found.upper() for found in _OPTION_LINE.findall(question)}
    return letter if len(options) > 1 and letter in options else None


def _under_english_names(row: Row) -> Row:
    """A heading in another language stands for a field that the row lacks."""
    found = {
        field: row[heading]
        for language in languages()
        for field, headings in language.part(Conventions).other_headings.items()
        for heading in reversed(headings)
        if heading in row
    }
    return {**found, **row}
