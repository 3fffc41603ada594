"""Describe a corpus, and label one in Math-DB's way."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from neurosym.cli.progress import ProgressLine
from neurosym.errors import NeurosymError
from neurosym.files.solving import refuse_overwrite
from neurosym.lang.registry import CODES
from neurosym.mathdb.annotation import agreement, carrying, review, stats
from neurosym.mathdb.annotation.labelling import read_instances, rows_of_parse
from neurosym.mathdb.annotation.writing import check_output, write_annotations, write_table
from neurosym.mathdb.workbook.reader import group_rows, place_rows, read_mathdb
from neurosym.mathdb.workbook.rows import COLUMNS, Annotation, is_annotated, read_annotations

_LABELS = "a file with Math-DB's columns"
_EACH = "one file of labels from each person"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(metavar="TOOL", required=True)

    def tool(action: Callable[..., None], inputs: str, text: str, many: bool = False) -> Any:
        name = action.__name__.strip("_")
        sub = tools.add_parser(name, help=action.__doc__, description=action.__doc__)
        sub.set_defaults(tool=action)
        sub.add_argument(inputs, metavar="FILE", help=text, nargs="+" if many else None)
        if name in ("stats", "kappa"):
            sub.add_argument("--json", action="store_true", help="print the figures as JSON")
        else:
            forms = ".xlsx, .csv, .tsv, .jsonl, .json, or .conll for BIO tags"
            sub.add_argument("--output", metavar="FILE", required=True, help=forms)
        return sub

    sub = tool(_stats, "file", f"{_LABELS}, or a data set of problems")
    sub.add_argument("--rejected", metavar="FILE", help="the log of `carry`, for the yield")
    sub.add_argument("--lang", default="en", choices=CODES, help="DMath's side to read")
    label = tool(_label, "file", "problems")
    label.add_argument("--model", metavar="FOLDER", help="a tagger or a parser; default: shipped")
    label.add_argument("--lang", choices=CODES, help="default: detect each problem's language")
    carry = tool(_carry, "file", "a labelled instance of each template")
    carry.add_argument("others", metavar="INSTANCES", help="problems, or rows from `label`")
    carry.add_argument("--rejected", metavar="FILE", required=True, help="where to log the rest")
    for sub in (label, carry):
        sub.add_argument("--column", metavar="NAME", help="the column that holds the question")
        sub.add_argument("--dataset", default="", help="Original_Dataset, for rows that have none")
    sub = tool(_merge, "files", _EACH, many=True)
    sub.add_argument("--ties", metavar="FILE", required=True, help="where to list the ties")
    tool(_kappa, "files", _EACH, many=True)
    sub = tool(_review, "file", "rows from `label`")
    sub.add_argument("--count", type=int, default=100, metavar="N", help="how many; default: 100")
    sub = tool(_correct, "file", _LABELS)
    sub.add_argument("others", metavar="CORRECTIONS", help="a reviewed file, or settled ties")
    tool(_convert, "file", _LABELS)


def run(args: argparse.Namespace) -> int:
    if "output" in args:
        _check_outputs(vars(args))
    args.tool(args)
    return 0


def _stats(args: argparse.Namespace) -> None:
    """Print a corpus's counts, or a data set's diversity."""
    if is_annotated(args.file):
        rejected = stats.count_rejected(args.file, args.rejected)
        figures = stats.describe_labels(read_mathdb(args.file), rejected)
        text = stats.format_labels(figures)
    else:
        figures = stats.describe_problems(args.file, args.lang)
        text = stats.format_problems(figures)
    print(json.dumps(figures, indent=2) if args.json else text)


def _label(args: argparse.Namespace) -> None:
    """Label problems with a model, giving each relation a confidence."""
    from neurosym.api import Solver

    instances = read_instances(args.file, args.column, args.dataset)
    parse = Solver(args.model, lang=args.lang).parse
    # A broken model fails here, rather than once for every row.
    parse("1 + 1 = ?")
    rows: list[Annotation] = []
    with closing(ProgressLine()) as progress:
        for done, instance in enumerate(instances, 1):
            try:
                found, cause = rows_of_parse(instance, parse(instance.question)), ""
            except NeurosymError as error:
                found, cause = [], str(error)
            if not found:
                _warn(f"{instance.where}: not labelled. {cause or 'It has no two clauses.'}")
            rows += found
            progress(done, len(instances))
    _write(args.output, rows)


def _carry(args: argparse.Namespace) -> None:
    """Carry a labelled instance's senses to the other instances of its template."""
    templates = carrying.Templates(read_mathdb(args.file))
    if is_annotated(args.others):
        rows = [
            replace(r, dataset=r.dataset or args.dataset) for r in read_annotations(args.others)
        ]
        carried = carrying.carry_to_rows(templates, group_rows(rows))
    else:
        instances = read_instances(args.others, args.column, args.dataset)
        carried = carrying.carry_to_text(templates, instances)
    _write(args.output, carried.rows)
    write_table(args.rejected, carrying.LOG_COLUMNS, carried.rejected)
    print(f"Instances rejected: {len(carried.rejected):,}, in {args.rejected}")


def _merge(args: argparse.Namespace) -> None:
    """Merge several people's senses by majority, and list the ties."""
    merged, ties = agreement.merge_ballots(_ballots(args.files))
    _write(args.output, merged)
    write_table(args.ties, COLUMNS, ties)
    print(f"Ties to settle: {len(ties):,}, in {args.ties}")


def _kappa(args: argparse.Namespace) -> None:
    """Print Fleiss' kappa on families and on senses."""
    figures = agreement.measure_agreement(_ballots(args.files))
    print(json.dumps(figures, indent=2) if args.json else agreement.format_agreement(figures))


def _review(args: argparse.Namespace) -> None:
    """Export the least confident relations for a person to check."""
    if args.count < 1:
        raise NeurosymError("--count must be at least 1.")
    _write(args.output, review.least_confident(read_annotations(args.file), args.count))


def _correct(args: argparse.Namespace) -> None:
    """Read reviewed rows or settled ties back into a corpus."""
    corrections = read_annotations(args.others)
    _write(args.output, review.apply_corrections(read_annotations(args.file), corrections))


def _convert(args: argparse.Namespace) -> None:
    """Write the same rows in another format."""
    _write(args.output, read_annotations(args.file))


def _check_outputs(options: Mapping[str, Any]) -> None:
    inputs = [*options.get("files", ()), *filter(None, map(options.get, ("file", "others")))]
    outputs = [options[name] for name in ("output", "ties", "rejected") if name in options]
    if len({Path(path).resolve() for path in outputs}) < len(outputs):
        raise NeurosymError(f"Two outputs are both {outputs[0]}. Give each its own name.")
    for path in outputs:
        check_output(path, allow_conll=path == options["output"])
        refuse_overwrite(inputs, path)


def _ballots(paths: Sequence[str]) -> list[agreement.Ballot]:
    if len({Path(path).resolve() for path in paths}) < len(paths):
        raise NeurosymError("A file is given twice, which would double its vote. Give each once.")
    return agreement.collect_ballots({path: read_annotations(path) for path in paths})


def _write(path: str, rows: Sequence[Annotation]) -> None:
    unplaced = [cell for problem in place_rows(rows) for cell in problem.unplaced if cell.where]
    if unplaced:
        _warn(f"Cells that cannot be placed: {len(unplaced):,}. The first is {unplaced[0]}")
    print(f"Relations written: {write_annotations(path, rows):,}, to {path}")


def _warn(message: str) -> None:
    print(message, file=sys.stderr)
