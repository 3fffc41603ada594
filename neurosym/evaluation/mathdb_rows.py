"""The columns of Math-DB's workbook, and how to read them from any table."""

from __future__ import annotations

from dataclasses import dataclass, field

from neurosym.ir.schemas import Sense


@dataclass(frozen=True)
class Annotation:
    """One row of the workbook: a relation between two adjacent clauses."""

    question: str
    position: int
    arg1: str
    arg2: str
    sense: Sense
    connective: str = ""
    id: str = ""
    instance: str = ""
    dataset: str = ""
    original_id: str = ""
    where: str = field(default="", compare=False)

    @property
    def template(self) -> tuple[str, str]:
        return self.dataset, self.id or self.question

    @property
    def problem(self) -> tuple[str, ...]:
        return self.dataset, self.id, self.instance, self.question

    @property
    def source(self) -> str:
        return self.original_id or self.id or self.question
