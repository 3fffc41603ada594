"""Reads unlabelled problems, and turns a parser's reading of one into Math-DB's rows."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from neurosym.errors import NeurosymError
from neurosym.files.reader import read_records
from neurosym.ir.schemas import Sense
from neurosym.mathdb.workbook.rows import Annotation, cell_text, id_text
from neurosym.parsers.parse import Parse


@dataclass(frozen=True)
class Instance:
    """A problem, and what names it in Math-DB."""

    question: str
    id: str
    instance: str = ""
    dataset: str = ""
    original_id: str = ""
    where: str = ""

    def row(
        self,
        position: int,
        arguments: tuple[str, str],
        sense: Sense,
        connective: str,
        confidence: float | None,
    ) -> Annotation:
        return Annotation(
            *(self.question, position, *arguments, sense, connective, bool(connective)),
            id=self.id,
            instance=self.instance,
            dataset=self.dataset,
            original_id=self.original_id,
            confidence=None if confidence is None else round(confidence, 4),
        )


def read_instances(
    path: str | Path, column: str | None = None, dataset: str = ""
) -> list[Instance]:
    """Each distinct problem of a file. One with no id gets its line number."""
    instances: dict[tuple[str, ...], Instance] = {}
    for record in read_records(path, column):
        try:
            question = cell_text(record.question(column))
        except NeurosymError as error:
            raise NeurosymError(f"{path}, {error}.") from None
        where = f"{path}, row {record.line}"
        if not question:
            raise NeurosymError(f"{where}: the question is empty. Fill it in, or remove the row.")
        name, number, part, source = (
            id_text(record.get(key))
            for key in ("id", "instance", "Original_Dataset", "original_id")
        )
        found = Instance(question, name or str(record.line), number, part or dataset, source, where)
        instances.setdefault((found.dataset, name, number, question), found)
    if not instances:
        raise NeurosymError(f"{path} holds no problems. Give rows with a 'question'.")
    return list(instances.values())


def rows_of_parse(instance: Instance, parse: Parse) -> list[Annotation]:
    return [
        instance.row(
            position,
            (parse.clauses[relation.arg1].text, parse.clauses[relation.arg2].text),
            relation.sense,
            relation.connective.text if relation.connective else "",
            relation.confidence,
        )
        for position, relation in enumerate(parse.relations, 1)
    ]
