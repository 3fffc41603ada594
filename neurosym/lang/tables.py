"""How a language puts the numbers of a table into words that the parser reads well."""

from __future__ import annotations

from typing import ClassVar, NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.sheets import NEVER, Pieces


class Cell(NamedTuple):
    """One number of a table: `row` and `column` label it, and `heading` says what it counts."""

    value: Span
    row: Span
    column: Span | None = None
    heading: Span | None = None


class TableWords:
    total: ClassVar[str] = NEVER
    """Words after which any row of a table may matter, named or not."""

    def is_sentence(self, label: str) -> bool:
        """Whether these words before a number tell something, and so label no row."""
        return False

    def summary(self, story: str) -> tuple[str, str] | None:
        """The words around a list of numbers that ask for the same statistic as the story does."""
        return None

    def with_price(self, story: str, text: str, cell: Cell) -> tuple[int, str, str] | None:
        """Where the story buys this row's thing, and the words to put around its price there."""
        return None

    def tell(self, text: str, cell: Cell, story: str) -> Pieces:
        """A sentence that the parser reads well. `story` is what stands around the table."""
        return [*filter(None, (cell.row, cell.column)), cell.value, "."]
