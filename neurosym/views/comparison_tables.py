"""A comparison's tables, and their form for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill

from neurosym.evaluation.comparison.figures import Figures
from neurosym.ir.columns import aligned

Table = list[list[str]]

KEY = (
    "Intervals are Wilson's, at 95%. Seconds and tokens are means a problem. p is McNemar's exact "
    "test on the problems that only one of the two got right; Holm's p allows for the number of "
    "pairs. A dash is a figure that does not apply or was not reported."
)


def format_comparison(figures: Figures) -> str:
    parts = []
    for file in figures["files"]:
        parts.append(_printable(heading(file)))
        parts += [_aligned(table) for table in tables(file)]
        parts += ["\n".join(lines)] if (lines := list(notes(file))) else []
    return "\n\n".join([*parts, fill(KEY, 100)])


def heading(file: Figures) -> str:
    return f"{file['file']} (n = {file['n']:,})"


def tables(file: Figures) -> list[Table]:
    """Each starts with its headings."""
    found = [_methods(file), _categories(file), _pairs(file)] if file["methods"] else []
    return [table for table in found if len(table) > 1]


def notes(file: Figures) -> Iterator[str]:
    for reason, count in file["left_out"].items():
        yield f"Left out {count:,}: {reason}"
    for method in file["methods"]:
        name = method["method"]
        if method["cut_off"]:
            yield f"{name}: {method['cut_off']:,} of its replies were cut off, and gave no answer"
        if method["failed"]:
            yield f"{name}: calls failed on {method['failed']:,} problem(s); run again to retry"


def _shown(number: float | None, form: str) -> str:
    return "-" if number is None else format(number, form)


def _methods(file: Figures) -> Table:
    def mean(total: int | None) -> str:
        return _shown(None if total is None else total / file["n"], ",.0f")

    headings = ["method", "accuracy", "interval", "no answer", "seconds"]
    return [[*headings, "tokens in", "out", "calls", "saved"]] + [
        [
            method["method"],
            _shown(method["accuracy"], ".1%"),
            "-".join(f"{100 * end:.1f}" for end in method["interval"]),
            _shown(method["no_answer"], ","),
            _shown(method["seconds_a_problem"], ".2f"),
            mean(method["prompt_tokens"]),
            mean(method["reply_tokens"]),
            _shown(method["calls"], ","),
            _shown(method["calls_saved"], ".1%"),
        ]
        for method in file["methods"]
    ]


def _categories(file: Figures) -> Table:
    methods = file["methods"]
    return [["category", "n", *(method["method"] for method in methods)]] + [
        [name, f"{part['n']:,}", *(f"{m['categories'][name]['accuracy']:.1%}" for m in methods)]
        for name, part in methods[0]["categories"].items()
    ]


def _pairs(file: Figures) -> Table:
    return [["pair", "only first", "only second", "p", "Holm", "agree", "then right"]] + [
        [
            f"{pair['first']} vs {pair['second']}",
            f"{pair['only_first']:,}",
            f"{pair['only_second']:,}",
            *("<0.001" if pair[key] < 0.001 else f"{pair[key]:.3f}" for key in ("p", "p_holm")),
            _shown(pair["agreement"], ".1%"),
            _shown(pair["right_when_agreeing"], ".1%"),
        ]
        for pair in file["pairs"]
    ]


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _aligned(table: Table) -> str:
    return "\n".join(aligned([[_printable(row[0]), *row[1:]] for row in table]))
