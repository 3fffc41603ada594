"""Retells a pasted table or price list as sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.language import Language
from neurosym.lang.tables import Cell, TableWords
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.excerpts import Excerpt

_AMOUNT = r"-?[$£€₹₩]? ?\d++(?:,\d++)*+(?:\.\d++)?(?:(?: \d)?/\d++)?"
_VALUE = re.compile(rf"(?!\d+[A-Z]$){_AMOUNT}(?: ?(?:[^\W\d_]{{1,12}}|[%¢°])){{0,3}}")
_LABEL = r"[^\W\d_][^\W_]*+(?:[ '-][^\W_]++){0,3}"
_RULER = re.compile(r"[\s|:+=-]*")
_SEPARATOR = re.compile(
    r"[ \t]*+(?:\||\.{3,}+|(?:\. ){3,}+|…++\.*|·{3,}|:(?!\d\d)|[-—=](?= ))[ \t]*+|\t[ \t]*+| {2,}+"
    r"|(?<=[^\W\d]),(?=\S)"
)
_PRICED_LINE = re.compile(rf"\s*(?:[-*•] )?({_LABEL}) ([$£€₹][\d.,]*\d(?: each)?|\d+[p¢])\s*")
_INLINE_PAIR = (
    rf"({_LABEL}?)(?:: ?| ?\.{{3,}}+ ?| [-—] )"
    rf"({_AMOUNT}(?<!,)(?:[^\W\d_A-Z]|[¢%]| [a-z]{{1,12}}(?=[,;.]))?)(?![\d:])"
)
_INLINE_PRICE = rf"({_LABEL}?) ([$£€₹]\d[\d,]*(?<!,)(?:\.\d+)?|\d+[p¢])(?!\w)"
_WORD = re.compile(r"[^\W_]+")


class Table(NamedTuple):
    span: Span
    cells: list[Cell]


def retold(problem: Excerpt, language: Language) -> Excerpt:
    """The problem with words in place of its table, less the rows that it passes over.

    >>> from neurosym.lang.registry import get_language
    >>> retold(Excerpt.of("Pen | $2\\nBag | $9\\nWhat do 3 pens cost?"), get_language("en")).text
    'What do 3 pens at $2 each cost?'
    """
    text, words = problem.text, language.part(TableWords)
    table = _find_table(text)
    if table is None or any(words.is_sentence(text[slice(*cell.row)]) for cell in table.cells):
        return problem
    before, after = problem[: table.span[0]].strip(":"), problem[table.span[1] :].strip(",;")
    before = Excerpt.join(before, "." if before and before.text[-1] not in ".?!" else "")
    story = f"{before.text} {after.text}" if re.search(r"[\d?]", before.text) else after.text
    cells = table.cells
    if listed := _as_list(problem, cells, story, language):
        return listed
    if not re.search(words.total, story, re.VERBOSE | re.IGNORECASE):
        rows = _named({cell.row for cell in cells}, text, story, language)
        columns = _named({cell.column for cell in cells if cell.column}, text, story, language)
        named = [
            c for c in cells if c.row in (rows or [c.row]) and c.column in (columns or [c.column])
        ]
        if rows and (priced := _with_prices(Excerpt.join(before, after), named, problem, language)):
            return priced
        # One row and no other number leaves nothing to work out, so the rest must matter.
        cells = named if len(named) > 1 or language.read_phrases(story) else cells
    return Excerpt.join(
        before, *(_sentence(problem, cell, story, language) for cell in cells), after
    )


def _as_list(problem: Excerpt, cells: list[Cell], story: str, language: Language) -> Excerpt | None:
    """A statistic of a whole table needs only its numbers."""
    around = language.part(TableWords).summary(story)
    if not around or re.search(r"\d", story) or any(cell.column for cell in cells):
        return None
    if _named({cell.row for cell in cells}, problem.text, story, language):
        return None
    values = [problem[slice(*cell.value)] for cell in cells]
    return Excerpt.join(around[0], *(value + "," for value in values[:-1]), values[-1], around[1])


def _with_prices(
    story: Excerpt, cells: list[Cell], problem: Excerpt, language: Language
) -> Excerpt | None:
    """Each price beside the thing bought, which the parser reads far better than a list."""
    words = language.part(TableWords)
    for cell in cells:
        pieces = None if cell.column else words.with_price(story.text, problem.text, cell)
        if pieces is None:
            return None
        at, opening, closing = pieces
        story = story[:at] + opening + problem[slice(*cell.value)] + closing + story[at:]
    return story


def _sentence(problem: Excerpt, cell: Cell, story: str, language: Language) -> Excerpt:
    """Only a label just before its number keeps its place, so that clauses never overlap."""
    text = problem.text
    label = text[slice(*cell.row)]
    is_beside = not re.search(r"[\d\n]", text[cell.row[0] : cell.value[0]])
    own = (cell.value, cell.row) if is_beside else (cell.value,)
    pieces = language.part(TableWords).tell(text, cell, story)
    told = [p if isinstance(p, str) or p in own else text[slice(*p)] for p in pieces]
    if not is_beside and label.lower() not in story.lower():  # The 2 of "Game 2" counts nothing.
        told = [re.sub(r"\d+", "", p) if p == label else p for p in told]
    return problem.pieced(told)


def _named(labels: set[Span], text: str, story: str, language: Language) -> set[Span]:
    """The labels that the story has a word of, among the words that tell labels apart."""
    singular = language.part(UnitWords).singular

    def words(text: str) -> set[str]:
        return {singular(word) for word in _WORD.findall(text.lower())}

    def is_named(label: Span, word: str) -> bool:
        if word.isdecimal() or (len(word) == 1 and word.isascii()):
            return re.search(rf"(?i)\b{re.escape(text[slice(*label)])}\b", story) is not None
        # "Mon" names Monday, and a Korean noun has its particle joined to it.
        is_stem = len(word) > 2 or not word.isascii()
        return word in asked or (is_stem and any(other.startswith(word) for other in asked))

    own = {label: words(text[slice(*label)]) for label in labels}
    common = set.intersection(*own.values()) if len(own) > 1 else set()
    asked = words(story)
    return {label for label in labels if any(is_named(label, w) for w in own[label] - common)}


def _find_table(text: str) -> Table | None:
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
    priced = _PRICED_LINE.fullmatch(text, *line.span())
    if priced and len(priced[1].split()) <= 3:
        return [priced.span(1), priced.span(2)]
    start = line.end() - len(line[0].lstrip(" \t-*•"))
    edges = [
        start,
        *(e for cut in _SEPARATOR.finditer(text, start, line.end()) for e in cut.span()),
    ]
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
        if width == 2 and all(_is_label(text[slice(*row[0])]) for row in body):
            yield from (Cell(value, label) for label, value in body)
        return
    columns = top[1 - width :]
    if width == 2:
        yield from (Cell(value, label, heading=columns[0]) for label, value in body)
    elif len(body) == 1:
        pairs = zip(body[0][1:], columns, strict=True)
        yield from (Cell(value, label, heading=body[0][0]) for value, label in pairs)
    else:
        for label, *values in body:
            yield from (Cell(v, label, column) for v, column in zip(values, columns, strict=True))


def _inline_table(text: str) -> Table | None:
    """Reads "Apple: 12, Pear: 5", and after a colon, "pen 20p, ruler 45p"."""
    for pair, opening in ((_INLINE_PAIR, r"(?:^|(?<=[.:\n]))\s*"), (_INLINE_PRICE, r"(?<=:)\s*")):
        run = re.search(
            rf"{opening}{pair}(?:(?:[,;.]| \|)? +(?:and )?{pair})+(?:\.|(?=\s*\n|\s+[A-Z]))", text
        )
        if run:
            pairs = re.compile(rf"(?:and )?{pair}").finditer(text, *run.span())
            cells = [Cell(found.span(2), found.span(1)) for found in pairs]
            if all(_is_label(text[slice(*cell.row)]) for cell in cells):
                return Table(run.span(), cells)
    return None


def _is_label(words: str) -> bool:
    """A lone Latin letter is more likely an unknown, as in "x = 3"."""
    return re.fullmatch(_LABEL, words) is not None and (len(words) > 1 or not words.isascii())
