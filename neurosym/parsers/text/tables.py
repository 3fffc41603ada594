"""Retells a pasted table or price list as sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.language import Language
from neurosym.lang.sheets import Cell, SheetWords
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.excerpts import Excerpt

_AMOUNT = r"-?[$£€₹₩]? ?\d[\d,]*+(?:\.\d++)?(?:(?: \d)?/\d++)?"
_VALUE = re.compile(rf"{_AMOUNT}(?: ?(?:[^\W\d_]{{1,12}}|[%¢°])){{0,3}}")
_LABEL = r"[^\W\d_][^\W_]*+(?:[ '-][^\W_]++){0,3}"
_RULER = re.compile(r"[\s|:+=-]*")
_SEPARATOR = re.compile(r"[ \t]*+(?:\||\.{3,}+|(?:\. ){3,}+|…++\.*|·{3,}|:(?!\d\d)|[-—=](?= ))[ \t]*+|\t[ \t]*+| {2,}+")
_PRICED_LINE = re.compile(rf"\s*(?:[-*•] )?({_LABEL}) ([$£€₹][\d.,]*\d(?: each)?|\d+[p¢원])\s*")
_INLINE_PAIR = rf"({_LABEL}?)(?:: ?| ?\.{{3,}}+ ?| [-—] )({_AMOUNT}(?:[p¢%가-힣]| [a-z]{{1,12}}(?=[,;.]))?)(?![\d:])"
_INLINE_PRICE = rf"({_LABEL}?) ([$£€₹]\d[\d,]*(?<!,)(?:\.\d+)?|\d+[p¢])(?!\w)"
_MAY_HAVE_TABLE = re.compile(r"[\n:]|\.\.\.")
_WORD = re.compile(r"[^\W_]+")


class Table(NamedTuple):
    span: Span
    cells: list[Cell]


def retold(problem: Excerpt, language: Language) -> Excerpt:
    """The problem with a sentence in place of each number of its table."""
    return _retold(problem, _find_table(problem.text), language)


def retold_briefly(problem: Excerpt, language: Language) -> Excerpt:
    """As `retold`, less the rows and columns that the rest of the text passes over."""
    text, table = problem.text, _find_table(problem.text)
    if table is None:
        return problem
    after = text[table.span[1] :]
    if re.search(language.part(SheetWords).total, after, re.VERBOSE | re.IGNORECASE):
        return _retold(problem, table, language)
    rows, columns = (
        _named({label for label in labels if label}, text, after, language)
        for labels in ([cell.row for cell in table.cells], [cell.column for cell in table.cells])
    )
    cells = [
        cell
        for cell in table.cells
        if (not rows or cell.row in rows) and (not columns or cell.column in columns)
    ]
    return _retold(problem, table._replace(cells=cells), language)


def _retold(problem: Excerpt, table: Table | None, language: Language) -> Excerpt:
    if table is None:
        return problem
    told = [_sentence(problem, cell, language) for cell in table.cells]
    before = problem[: table.span[0]].strip(":")
    stop = "." if before and before.text[-1] not in ".?!" else ""
    return Excerpt.join(before, stop, *told, problem[table.span[1] :].strip(",;") )


def _sentence(problem: Excerpt, cell: Cell, language: Language) -> Excerpt:
    """Only a label just before its number keeps its place, so that clauses never overlap."""
    text = problem.text
    is_beside = not re.search(r"[\d\n]", text[cell.row[1] : cell.value[0]])
    own = (cell.value, cell.row) if is_beside else (cell.value,)
    pieces = language.part(SheetWords).tell(text, cell)
    return problem.pieced([p if isinstance(p, str) or p in own else text[slice(*p)] for p in pieces])


def _named(labels: set[Span], text: str, question: str, language: Language) -> set[Span]:
    """The labels that the question has a word of, among the words that tell labels apart."""
    singular = language.part(UnitWords).singular

    def words(text: str) -> set[str]:
        return {singular(word) for word in _WORD.findall(text.lower())}

    own = {label: words(text[slice(*label)]) for label in labels}
    common = set.intersection(*own.values()) if len(own) > 1 else set()
    asked = words(question)
    return {
        label
        for label in labels
        for word in own[label] - common
        # "Mon" names Monday, and a Korean noun has its particle joined to it.
        if word in asked or any(other.startswith(word) and (len(word) > 2 or not word.isascii()) for other in asked)
    }


def _find_table(text: str) -> Table | None:
    if not _MAY_HAVE_TABLE.search(text):
        return None
    lines = [line for line in re.finditer(r"[^\n]+", text) if not _RULER.fullmatch(line[0])]
    rows = [_cells(line) for line in lines]
    for is_row, group in groupby(rows, key=lambda row: len(row) > 1):
        grid = list(group)
        if is_row and len(grid) > 1 and (cells := list(_read_grid(grid, text))):
            first, last = grid[0][0][0], grid[-1][-1][1]
            end = text.find("\n", last)
            return Table((text.rfind("\n", 0, first) + 1, len(text) if end < 0 else end), cells)
    return _inline_table(text)


def _cells(line: re.Match[str]) -> list[Span]:
    text = line.string
    if priced := _PRICED_LINE.fullmatch(text, *line.span()):
        if len(priced[1].split()) <= 3:
            return [priced.span(1), priced.span(2)]
    start = line.end() - len(line[0].lstrip(" \t-*•"))
    edges = [start, *(e for cut in _SEPARATOR.finditer(text, start, line.end()) for e in cut.span())]
    edges.append(line.start() + len(line[0].rstrip(" \r,;.")))
    cells = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
    is_prose = any(b - a > 40 or "?" in text[a:b] for a, b in cells)
    return [] if is_prose else cells


def _read_grid(grid: list[list[Span]], text: str) -> Iterator[Cell]:
    """Nothing, unless every cell under the headings and beside the labels is a number."""

    def is_value(cell: Span) -> bool:
        return _VALUE.fullmatch(text, *cell) is not None

    top, width = grid[0], len(grid[-1])
    if len(grid) == 2 and len(top) == width and all(map(is_value, grid[1])):
        if not any(map(is_value, top)):
            yield from (Cell(value, label) for label, value in zip(*grid, strict=True))
        return
    is_headed = not all(map(is_value, top[1:]))
    body = grid[is_headed:]
    if any(len(row) != width or not all(map(is_value, row[1:])) for row in body):
        return
    if any(is_value(row[0]) for row in body) or width - len(top) not in (0, 1):
        return  # Numbers against numbers state a rule or a frequency, which no sentence here does.
    if not is_headed:
        if width == 2 and all(re.fullmatch(_LABEL, text[slice(*row[0])]) and row[0][1] - row[0][0] > 1 for row in body):
            yield from (Cell(value, label) for label, value in body)
        return
    columns = top[1 - width :]
    if width == 2:
        yield from (Cell(value, label, heading=columns[0]) for label, value in body)
    elif len(body) == 1:
        values = zip(body[0][1:], columns, strict=True)
        yield from (Cell(value, label, heading=body[0][0]) for value, label in values)
    else:
        for label, *values in body:
            yield from (Cell(v, label, column) for v, column in zip(values, columns, strict=True))


def _inline_table(text: str) -> Table | None:
    """Reads "Apple: 12, Pear: 5", and after a colon, "pen 20p, ruler 45p"."""
    for pair, opening in ((_INLINE_PAIR, r"(?:^|(?<=[.:\n]))\s*"), (_INLINE_PRICE, r"(?<=:)\s*")):
        run = re.search(rf"{opening}{pair}(?:(?:[,;.]| \|)? +(?:and )?{pair})+(?:\.|(?=\s*\n|\s+[A-Z]))", text)
        if run:
            pairs = re.compile(rf"(?:and )?{pair}").finditer(text, *run.span())
            cells = [Cell(found.span(2), found.span(1)) for found in pairs]
            if all(cell.row[1] - cell.row[0] > 1 or not text[cell.row[0]].isascii() for cell in cells):
                return Table(run.span(), cells)
    return None
