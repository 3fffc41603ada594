"""The tables that describe a corpus."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from neurosym.datasets.reader import read_problems
from neurosym.files.reader import read_records
from neurosym.ir.schemas import Sense
from neurosym.mathdb.annotation.diversity import lexicon_diversity, operator_template
from neurosym.mathdb.report import percent, table
from neurosym.mathdb.workbook.reader import LabelledProblem
from neurosym.mathdb.workbook.rows import REJECTED_SHEET, cell_text, sheet_names

_UNPLACED_SHOWN = 3


def describe_labels(
    problems: list[LabelledProblem], rejected: Counter[str] | None
) -> dict[str, Any]:
    """Math-DB's tables. The yield needs the count of instances that were rejected."""
    rows = [row for problem in problems for row in problem.rows]
    senses = Counter(row.sense for row in rows)
    explicit = sum(row.explicit for row in rows)
    return {
        "problems": len(problems),
        "problems_by_dataset": dict(Counter(p.rows[0].dataset for p in problems if p.template[0])),
        "templates": len({problem.template for problem in problems}),
        "sources": len({problem.source for problem in problems}),
        "relations": len(rows),
        "explicit": explicit,
        "implicit": len(rows) - explicit,
        "senses": {sense.value: senses[sense] for sense in Sense},
        "rejected": None if rejected is None else dict(rejected),
        "yield": None if rejected is None else len(problems) / (len(problems) + rejected.total()),
        "placed": sum(len(problem.relations) for problem in problems),
        "unplaced": [str(cell) for problem in problems for cell in problem.unplaced],
    }


def count_rejected(path: str, log: str | None) -> Counter[str] | None:
    """The reasons in a log of `corpus carry`, or else in the workbook's own sheet of them."""
    if log is None and REJECTED_SHEET not in sheet_names(path):
        return None
    records = read_records(log or path, "reason", sheet=None if log else REJECTED_SHEET)
    return Counter(cell_text(record.get("reason")) for record in records)


def describe_problems(path: str, lang: str = "en") -> dict[str, Any]:
    problems = [problem for problem in read_problems(path, lang) if problem.question]
    templates = [found for p in problems if (found := operator_template(p)) is not None]
    return {
        "problems": len(problems),
        "with_solution": len(templates),
        "operator_templates": len(set(templates)),
        "lexicon_diversity": lexicon_diversity([problem.question for problem in problems]),
    }


def format_labels(stats: Mapping[str, Any]) -> str:
    def counts(named: Mapping[str, int], total: int) -> list[list[str]]:
        return [[f"  {name}", f"{n:,}", f"{percent(n / total)}%"] for name, n in named.items()]

    problems, relations = stats["problems"], stats["relations"]
    kinds = {"Explicit": stats["explicit"], "Implicit": stats["implicit"]}
    rows = [
        ["Source problems", f"{stats['sources']:,}", ""],
        ["Templates", f"{stats['templates']:,}", ""],
        ["Problems", f"{problems:,}", ""],
        *counts(stats["problems_by_dataset"], problems),
        ["Relations", f"{relations:,}", ""],
        *counts({**kinds, "Arguments placed": stats["placed"]}, relations),
        ["Senses", "", ""],
        *counts(stats["senses"], relations),
    ]
    if stats["rejected"] is not None:
        offered = problems + sum(stats["rejected"].values())
        rows.append(["Instances offered", f"{offered:,}", ""])
        rows += counts({"Yield": problems, **stats["rejected"]}, offered)
    lines = [table(rows)]
    if unplaced := stats["unplaced"]:
        lines += [f"\n{len(unplaced):,} cells cannot be placed (--json lists them all):"]
        lines += unplaced[:_UNPLACED_SHOWN]
    return "\n".join(lines)


def format_problems(stats: Mapping[str, Any]) -> str:
    diversity = stats["lexicon_diversity"]
    return table(
        [
            ["Problems", f"{stats['problems']:,}"],
            ["With a solution", f"{stats['with_solution']:,}"],
            ["Operator templates", f"{stats['operator_templates']:,}"],
            ["Corpus lexicon diversity", "-" if diversity is None else f"{diversity:.2f}"],
        ]
    )
