"""The evaluation of a model on Math-DB, as figures and as text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.mathdb.scoring import Progress, score_parser, score_tagger
from neurosym.mathdb.tagger.runtime import DiscourseTagger, is_tagger
from neurosym.mathdb.workbook.reader import first_instances, read_mathdb

MEASURES = {
    "Connective F1": ("span_f1", "connective"),
    "Arg-1 F1": ("span_f1", "arg1"),
    "Arg-2 F1": ("span_f1", "arg2"),
    "Sense accuracy": ("sense", "accuracy"),
    "Sense macro-F1": ("sense", "macro_f1"),
    "Family accuracy": ("family", "accuracy"),
    "Family macro-F1": ("family", "macro_f1"),
}
SETTINGS = {"gold_windows": "Gold windows", "raw_text": "Raw text"}


def evaluate_mathdb(
    path: str, model: str | None, instances: int = 0, progress: Progress | None = None
) -> dict[str, Any]:
    """Score a tagger, or any parser, on the source problems that it was not trained on."""
    tagger = DiscourseTagger(model) if model and is_tagger(model) else None
    problems = read_mathdb(path)
    if tagger:
        unseen = [p for p in problems if p.source_fingerprint not in tagger.trained_on]
    else:
        from neurosym.api import Solver

        solver = Solver(model=model)
        unseen = [p for p in problems if not solver.was_trained_on(p.question)]
    if not unseen:
        raise NeurosymError(
            f"The model was trained or tuned on every source problem in {path}."
            " Train it with 'test_folds', or score another file."
        )
    sample = first_instances(unseen, instances)
    if tagger:
        tallies = score_tagger(tagger, sample, progress)
    else:
        tallies = score_parser(solver.parse, sample, progress)
    return {
        "problems": len(sample),
        "sources": len({problem.source for problem in sample}),
        "seen_in_training": len(problems) - len(unseen),
        "unplaced": [str(cell) for problem in sample for cell in problem.unplaced],
        **{setting: tally.figures() for setting, tally in tallies.items()},
    }


def format_discourse(report: Mapping[str, Any]) -> str:
    settings = [setting for setting in SETTINGS if setting in report]
    lines = [
        f"{report['raw_text']['relations']:,} relations in {report['problems']:,} problems,"
        f" from {report['sources']:,} source problems"
    ]
    if seen := report["seen_in_training"]:
        lines.append(f"Left out: {seen:,} problems whose source the model was trained or tuned on")
    if unplaced := report["unplaced"]:
        lines.append(f"Not scored: {len(unplaced):,} cells that are misplaced, as in {unplaced[0]}")
    figures = [
        [name, *(percent(report[setting][group][key]) for setting in settings)]
        for name, (group, key) in MEASURES.items()
    ]
    confusion = report[settings[0]]["confusion"]
    matrix = [
        [f"{number} {gold}", *(f"{count:,}" for count in row.values())]
        for number, (gold, row) in enumerate(confusion.items(), 1)
    ]
    return "\n\n".join(
        [
            "\n".join(lines),
            table([["%", *(SETTINGS[setting] for setting in settings)], *figures]),
            f"{SETTINGS[settings[0]]}: gold senses down, predicted senses across",
            table([["", *range(1, len(matrix) + 1)], *matrix]),
        ]
    )


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def table(rows: Iterable[Sequence[object]]) -> str:
    """Names to the left and figures to the right.

    >>> print(table([["Other", 7], ["Ratio", 120]]))
    Other    7
    Ratio  120
    """
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
        for name, *rest in cells
    )
