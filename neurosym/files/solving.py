"""Solves a file of problems into another, a row at a time."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import chain, islice, tee
from pathlib import Path
from typing import IO, Any

from neurosym.errors import NeurosymError
from neurosym.files import writer
from neurosym.files.atomic import is_pipe, move_over, unwritable
from neurosym.files.checkpoint import ResumableFile
from neurosym.files.formats.decoding import is_plain_utf8
from neurosym.files.reader import Record, column_key, read_records
from neurosym.ir.columns import has_wide_letters
from neurosym.solvers.solution import Solution, Status

SolveMany = Callable[[Iterable[str]], Iterable[Solution]]
Progress = Callable[[int, int | None], None]

RESULT_COLUMNS = tuple(
    "status answer value confidence source graph reason unit display choice parts".split()
)
ROWS_PER_CHECKPOINT = 32
_ROWS_TO_FIND_A_QUESTION = 200


@dataclass(frozen=True)
class FileJob:
    """`source` and `target` are paths, or "-". A change of `settings` rules out resuming."""

    source: str
    target: str
    column: str | None = None
    sheet: str | None = None
    source_form: str | None = None
    target_form: str | None = None
    explain: bool = False
    asks_llm: bool = False
    settings: str = ""
    lang: str | None = None

    def records(self) -> Iterator[Record]:
        return read_records(self.source, self.column, form=self.source_form, sheet=self.sheet)


@dataclass(frozen=True)
class Summary:
    statuses: Counter[str]
    resumed: int = 0


def solve_file(
    job: FileJob, solve_many: SolveMany, progress: Progress = lambda done, total: None
) -> Summary:
    """Write a row for each row read, in order, going on from an interrupted run if there is one."""
    refuse_overwrite([job.source], job.target)
    if job.target != "-" and Path(job.target).is_dir():
        raise NeurosymError(f"{job.target} is a folder. Give --output a file's name.")
    form = job.target_form or writer.form_of(job.target)
    if form in writer.BINARY_FORMS and is_pipe(job.target):
        raise NeurosymError(f"A .{form} file cannot go to a pipe. Give --output a file's name.")
    if form == "parquet":
        import_module("neurosym.files.formats.parquet")  # A missing extra is reported at once.
    try:
        if form in writer.TABLE_FORMS and is_pipe(job.source):
            # A header must name every column, and that takes a first pass.
            with tempfile.TemporaryDirectory() as folder:
                copy = replace(job, source=_spooled(job.source, Path(folder)))
                return _Run(copy, form, solve_many, progress).write()
        return _Run(job, form, solve_many, progress).write()
    except BrokenPipeError:
        raise
    except OSError as fault:
        raise unwritable(job.target, fault) from fault


def refuse_overwrite(sources: Iterable[str], target: str) -> None:
    """Raise if `target` is one of the inputs, by any name or link."""
    if target == "-" or not Path(target).is_file():
        return
    for source in sources:
        # "-" may be that very file, redirected.
        path = Path("/dev/stdin" if source == "-" else source)
        if path.exists() and path.samefile(target):
            raise NeurosymError(f"Writing {target} would overwrite the input. Choose another name.")


def _spooled(source: str, folder: Path) -> str:
    copy = folder / f"input{Path(source).suffix}"
    with (
        nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as stream,
        copy.open("wb") as saved,
    ):
        shutil.copyfileobj(stream, saved)
    return str(copy)


@dataclass(frozen=True)
class _WaitingRows:
    path: Path

    def __iter__(self) -> Iterator[writer.Row]:
        with self.path.open("rb") as lines:
            yield from map(json.loads, lines)


class _Run:
    def __init__(self, job: FileJob, form: str, solve_many: SolveMany, progress: Progress) -> None:
        self.job, self.form, self.solve_many, self.progress = job, form, solve_many, progress
        self.results = RESULT_COLUMNS + ("agreed",) * job.asks_llm + ("explanation",) * job.explain
        self.total: int | None = None
        names: dict[str, None] = {}
        is_wide = False
        if not is_pipe(job.source):
            self.total = 0
            for record in job.records():
                self.total += 1
                if form in writer.TABLE_FORMS:
                    names |= dict.fromkeys(_kept_fields(record, self.results))
                    is_wide = is_wide or has_wide_letters(str(record.fields))
        if form == "xlsx" and (self.total or 0) > writer.MAX_WORKBOOK_ROWS:
            raise NeurosymError(f"{self.total:,} rows do not fit a workbook. Write .csv or .jsonl.")
        self.columns = (
            ["question", "answer", "status"] if form == "txt" else [*names, *self.results]
        )
        # Without a byte order mark Excel reads UTF-8 in the system's code page, which garbles all
        # Hangul. Plain UTF-8 does not come from Excel, and what made it may trip on a mark.
        is_binary = form in writer.BINARY_FORMS
        marked = is_wide and not is_binary and not is_plain_utf8(job.source)
        self.encoder = writer.RowEncoder("jsonl" if is_binary else form, self.columns, marked)

    def write(self) -> Summary:
        # Failing here, before the output is opened, leaves an earlier output as it was.
        records = self._checked(self.job.records())
        target = self.job.target
        if not is_pipe(target):
            return self._write_file(records, Path(os.path.realpath(target)))
        with nullcontext(sys.stdout.buffer) if target == "-" else open(target, "wb") as stream:
            return self._write_pipe(records, stream)

    def _write_pipe(self, records: Iterator[Record], stream: IO[bytes]) -> Summary:
        statuses: Counter[str] = Counter()
        stream.write(self.encoder.opening())
        for data in self._encoded(records, statuses):
            stream.write(data)
            stream.flush()
        stream.write(self.encoder.closing())
        stream.flush()
        return Summary(statuses)

    def _write_file(self, records: Iterator[Record], target: Path) -> Summary:
        # The rows wait here until all are solved; a binary file's, as JSON Lines.
        path = target.with_name(target.name + ".rows")
        refuse_overwrite([self.job.source], str(path))
        with closing(ResumableFile(path, self._identity())) as output:
            resumed = output.statuses.total()
            if output.size == 0:
                output.write(self.encoder.opening())
            for data in self._encoded(islice(records, resumed, None), output.statuses):
                output.write(data)
                if output.statuses.total() % ROWS_PER_CHECKPOINT == 0:
                    output.save()
            output.save()
            output.write(self.encoder.closing())
        if self.form in writer.BINARY_FORMS:
            writer.write_binary(target, self.form, self.columns, _WaitingRows(path))
            path.unlink()
        else:
            move_over(path, target)
        output.forget()
        return Summary(output.statuses, resumed)

    def _identity(self) -> str:
        """Equal for two runs only if they would write the same rows."""
        if is_pipe(self.job.source):
            return os.urandom(16).hex()  # Nothing shows that a pipe brings the same rows again.
        job = self.job
        with open(job.source, "rb") as stream:
            digest = hashlib.file_digest(stream, "sha256")
        options = [job.column, job.sheet, job.source_form, self.form, job.explain, job.settings]
        digest.update(json.dumps(options + [job.lang] * bool(job.lang)).encode())
        return digest.hexdigest()

    def _checked(self, records: Iterator[Record]) -> Iterator[Record]:
        """Refuse a file that is wrong throughout, rather than write an error for every row."""
        head = []
        for record in islice(records, _ROWS_TO_FIND_A_QUESTION):
            head.append(record)
            if isinstance(self._question(record), str):
                return chain(head, records)
        name = "standard input" if self.job.source == "-" else self.job.source
        if head or not is_pipe(self.job.target):
            cause = self._question(head[0]) if head else "it has no rows"
            raise NeurosymError(f"Found no question in {name}: {cause}.")
        return records

    def _question(self, record: Record) -> str | NeurosymError:
        try:
            return record.question(self.job.column, self.job.lang)
        except NeurosymError as fault:
            return fault

    def _encoded(self, records: Iterator[Record], statuses: Counter[str]) -> Iterator[bytes]:
        """Each row's bytes, counted in `statuses` just before they are handed on."""
        to_write, to_solve = tee((record, self._question(record)) for record in records)
        solutions = iter(self.solve_many(text for _, text in to_solve if isinstance(text, str)))
        for record, text in to_write:
            if isinstance(text, str):
                solution = next(solutions)
            else:
                solution = Solution(Status.ERROR, reason=str(text))
            result = solution.to_dict()
            question = result.pop("question")
            if self.form in writer.TABLE_FORMS and not solution.parts:
                result["parts"] = None
            if self.job.explain:
                result["explanation"] = solution.explain()
            row = _kept_fields(record, self.results)
            if self.form == "txt":
                row["question"] = record.raw_question(self.job.column) if record.error else question
            row.setdefault("question", question)
            data = self.encoder.row(row | result, is_first=not statuses)
            statuses[result["status"]] += 1
            yield data
            self.progress(statuses.total(), self.total)


def _kept_fields(record: Record, results: tuple[str, ...]) -> dict[str, Any]:
    """The input's columns; one named like a result, such as a gold `answer`, gains "input_"."""
    kept = {}
    for name, value in record.fields.items():
        if column_key(name) in results:
            name = f"input_{name}"
            while name in record.fields:
                name = f"input_{name}"
        kept[name] = value
    return kept


def check_output(inputs: list[str], output: str) -> None:
    """Refuses, before any long work, a report that would replace an input or has no folder."""
    refuse_overwrite(inputs, output)
    if not Path(output).parent.is_dir():
        raise NeurosymError(f"Cannot write {output}: its folder does not exist. Create it.")
