"""The columns of Math-DB's workbook, and how to read them from any table."""

from __future__ import annotations

import re
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from neurosym.errors import ColumnError, NeurosymError
from neurosym.files.reader import Record, column_key, read_records
from neurosym.ir.schemas import Sense

REQUIRED_COLUMNS = ("question", "Arg-1-Text", "Arg-2-Text", "Sense")
COLUMNS = (
    *("id", "instance", "Original_Dataset", "question", "original_id", "DR_Position"),
    *("Relation_Type", "Arg-1-Text", "Arg-2-Text", "DC", "Sense", "Confidence"),
)
REJECTED_SHEET = "Unaligned_Instances"

_NOT_LETTERS = re.compile(r"[\W_]+")
# The apostrophe that keeps a spreadsheet from running a CSV cell as a formula.
_FORMULA_GUARD = re.compile(r"\A'(?=\s*[-+=@])")
_WHOLE = re.compile(r"([0-9]{1,15})(?:[.,]0+)?")


def _key(name: str) -> str:
    return _NOT_LETTERS.sub("", name).casefold()


_COLUMNS = {_key(name): name for name in COLUMNS}
_SENSES = {_key(name): sense for sense in Sense for name in (sense, sense.rpartition(".")[2])}


@dataclass(frozen=True)
class Annotation:
    """One row of the workbook: a relation between two adjacent clauses."""

    question: str
    position: int
    arg1: str
    arg2: str
    sense: Sense
    connective: str = ""
    explicit: bool = False
    """The workbook calls a few relations explicit without naming a connective."""
    id: str = ""
    instance: str = ""
    dataset: str = ""
    original_id: str = ""
    confidence: float | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """Any other columns, kept so that they are written back."""
    where: str = field(default="", compare=False)

    @property
    def template(self) -> tuple[str, str]:
        return self.dataset, self.id or self.question

    @property
    def problem(self) -> tuple[str, ...]:
        return self.dataset, self.id, self.instance, " ".join(self.question.split())

    @property
    def key(self) -> tuple[tuple[str, ...], int]:
        """What makes two rows labels of the same relation."""
        return self.problem, self.position

    @property
    def source(self) -> str:
        return self.original_id or self.id or self.question

    def to_row(self) -> dict[str, Any]:
        kind = "Explicit" if self.explicit else "Implicit"
        cells = (
            *(id_cell(self.id), id_cell(self.instance), self.dataset or None, self.question),
            *(id_cell(self.original_id), self.position, kind, self.arg1, self.arg2),
            *(self.connective or None, self.sense.value, self.confidence),
        )
        return {**dict(zip(COLUMNS, cells, strict=True)), **self.extra}


def id_cell(text: str) -> int | str | None:
    """An id as the workbook stores it: a number where that loses nothing."""
    return int(text) if _WHOLE.fullmatch(text) and text == str(_whole(text)) else text or None


def cell_text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = "" if cell is None else _FORMULA_GUARD.sub("", str(cell)).strip()
    return unicodedata.normalize("NFC", text)


def id_text(cell: Any) -> str:
    """An id, less the ".0" that it gains in a column of floats."""
    text = cell_text(cell)
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def read_sense(text: str) -> Sense:
    """A sense by its full or its own name, in any letter case and spacing.

    >>> read_sense(" combine. part-whole "), read_sense("Ratio")
    (<Sense.PART_WHOLE: 'Combine.PartWhole'>, <Sense.RATIO: 'Compare.Ratio'>)
    """
    if _key(text) not in _SENSES:
        cause = f"{text!r} is not a sense" if text else "Sense is empty"
        raise NeurosymError(f"{cause}; use one of {', '.join(Sense)}")
    return _SENSES[_key(text)]


def is_annotated(path: str | Path) -> bool:
    """Whether a file has Math-DB's columns, even if some are missing."""
    if not Path(path).is_file():
        return False  # Looking into a pipe would use it up.
    with suppress(NeurosymError):
        for _, record in _located_records(path):
            return bool({"Arg-1-Text", "Arg-2-Text"} & set(map(_column, record.fields)))
    return "annotations" in map(column_key, sheet_names(path))


def read_annotations(path: str | Path) -> list[Annotation]:
    """Every row of a workbook, CSV or JSONL file with Math-DB's columns."""
    rows: dict[Any, Annotation] = {}
    positions: dict[tuple[str, ...], int] = {}
    for where, record in _located_records(path):
        try:
            row = _annotation(record, where, positions)
        except NeurosymError as error:
            raise NeurosymError(f"{where}: {error}.") from None
        if row.key in rows:
            raise NeurosymError(
                f"{where}: this problem already has DR_Position {row.position}, at"
                f" {rows[row.key].where}. Remove one of the two rows, or renumber it."
            )
        rows[row.key] = row
    if not rows:
        raise NeurosymError(f"{path} holds no relations. Give a file with Math-DB's columns.")
    return list(rows.values())


def sheet_names(path: str | Path) -> list[str]:
    """A workbook's sheets, without the seconds that loading it takes; none for other files."""
    try:
        with zipfile.ZipFile(path) as book:
            root = ElementTree.fromstring(book.read("xl/workbook.xml"))
    except Exception:  # The row reader says what is wrong with a file that is broken.
        return []
    return [sheet.get("name", "") for sheet in root.iterfind(".//{*}sheet")]


def _located_records(path: str | Path) -> Iterator[tuple[str, Record]]:
    """The rows of the sheet Annotations, or else of the first sheet that has questions."""
    sheets = sheet_names(path) if Path(path).is_file() else []
    sheets = [name for name in sheets if column_key(name) == "annotations"] or sheets
    faults = []
    for sheet in sheets or [""]:
        records = read_records(path, "question", sheet=sheet or None)
        try:
            first = [next(records)]
        except StopIteration:
            continue
        except NeurosymError as error:
            # The shared reader's remedy is an option that the corpus commands do not have.
            cause = f"{error.finding}; add it." if isinstance(error, ColumnError) else str(error)
            faults.append(f"Sheet {sheet}, header row: {cause}" if sheet else cause)
            continue
        place = f"{path}, sheet {sheet}, row" if sheet else f"{path}, row"
        for record in chain(first, records):
            yield f"{place} {record.line}", record
        return
    if faults:
        raise NeurosymError(faults[0])


def _annotation(record: Record, where: str, positions: dict[tuple[str, ...], int]) -> Annotation:
    if record.error:
        raise NeurosymError(record.error)
    cells, extra = _known_cells(record)
    for column in REQUIRED_COLUMNS:
        if column not in cells:
            raise NeurosymError(f"there is no column {column}; add it")
    if not cells["question"]:
        raise NeurosymError("question is empty; fill it in")
    names = [
        id_text(cells.get(name)) for name in ("Original_Dataset", "id", "instance", "original_id")
    ]
    problem = (*names, cells["question"])
    positions[problem] = _position(cells.get("DR_Position", ""), positions.get(problem, 0) + 1)
    return Annotation(
        cells["question"],
        positions[problem],
        cells["Arg-1-Text"],
        cells["Arg-2-Text"],
        read_sense(cells["Sense"]),
        cells.get("DC", ""),
        _is_explicit(cells.get("Relation_Type", "")) or bool(cells.get("DC")),
        dataset=names[0],
        id=names[1],
        instance=names[2],
        original_id=names[3],
        confidence=_confidence(cells.get("Confidence", "")),
        extra=extra,
        where=where,
    )


def _known_cells(record: Record) -> tuple[dict[str, str], dict[str, Any]]:
    cells, extra = {}, {}
    for name, cell in record.fields.items():
        column = _column(name)
        if column is None:
            extra[name] = _FORMULA_GUARD.sub("", cell) if isinstance(cell, str) else cell
        elif column in cells:
            raise NeurosymError(f"two columns are named {column}; rename one")
        elif isinstance(cell, list | dict):
            raise NeurosymError(f"{column} must be text or a number")
        else:
            cells[column] = cell_text(cell)
    return cells, extra


@lru_cache(maxsize=256)
def _column(name: str) -> str | None:
    return _COLUMNS.get(_key(name))


def _whole(text: str) -> int | None:
    return int(found[1]) if (found := _WHOLE.fullmatch(text)) else None


def _position(text: str, default: int) -> int:
    position = _whole(text) if text else default
    if position is None:
        raise NeurosymError(f"DR_Position is {text!r}; give a whole number")
    return position


def _is_explicit(text: str) -> bool:
    if text.casefold() not in ("explicit", "implicit", ""):
        raise NeurosymError(f"Relation_Type is {text!r}; use Explicit or Implicit")
    return text.casefold() == "explicit"


def _confidence(text: str) -> float | None:
    if not text:
        return None
    with suppress(ValueError):
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
        if 0 <= value <= 1:
            return value
    raise NeurosymError(f"Confidence is {text!r}; give a number from 0 to 1, or nothing")
