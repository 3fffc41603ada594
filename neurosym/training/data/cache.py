"""Keeps a file's derivations as JSON, since finding them takes milliseconds a problem."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from neurosym.datasets.problems import Problem
from neurosym.files.atomic import write_whole
from neurosym.parsers.neural.frames import FRAMES
from neurosym.training.terms import Call, Constant, Derivation, Given, Term, Unknown

_PACKAGE = Path(__file__).parents[2]
_DERIVING = (
    "lang",
    "parsers/neural",
    "parsers/text",
    "training/alignment",
    "training/data",
    "training/search",
    "training/senses",
)


def cached_lines(
    problems: Sequence[Problem],
    work: Callable[[Sequence[Problem]], list[str]],
    folder: Path | None,
    depends_on: Iterable[Path] = (),
) -> list[str]:
    """`work`'s line for each problem. It is done again if the problems, code or files change."""
    if folder is None:
        return work(problems)
    key = hashlib.sha256(_code_digest() + ascii(problems).encode())
    for file in depends_on:
        key.update(file.read_bytes())
    path = folder / f"{key.hexdigest()[:32]}.jsonl"
    with suppress(OSError):
        return path.read_text(encoding="ascii").split("\n")
    lines = work(problems)
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, "\n".join(lines))
    return lines


def unpack(text: str) -> list[Derivation]:
    rows, roots = json.loads(text)
    terms: list[Term] = []
    for kind, *fields in rows:
        if kind == "call":
            op, args, frame, anchor = fields
            frame = None if frame is None else FRAMES[frame]
            terms.append(Call(op, tuple(terms[i] for i in args), frame, anchor))
        elif kind == "unknown":
            terms.append(Unknown(fields[0]))
        else:
            value = fields[0] if isinstance(fields[0], str) else Fraction(*fields[0])
            terms.append(Given(fields[1], value) if kind == "given" else Constant(value))
    found = ([terms[i] for i in row] for row in roots)
    return [Derivation(t[-1], tuple(zip(t[:-1:2], t[1::2], strict=True))) for t in found]


def pack(derivations: list[Derivation]) -> str:
    """As a line for `unpack`, which is empty if there are none."""
    rows: dict[tuple[Any, ...], int] = {}

    def row_of(term: Term) -> int:
        row: tuple[Any, ...]
        if isinstance(term, Call):
            frame = term.frame and FRAMES.index(term.frame)
            row = "call", term.op, tuple(map(row_of, term.args)), frame, term.anchor
        elif isinstance(term, Unknown):
            row = "unknown", term.index
        else:
            value = term.value if isinstance(term.value, str) else term.value.as_integer_ratio()
            row = ("given", value, term.start) if isinstance(term, Given) else ("constant", value)
        return rows.setdefault(row, len(rows))

    roots = [[*map(row_of, derivation.roots)] for derivation in derivations]
    return json.dumps([list(rows), roots], separators=(",", ":")) if roots else ""


@cache
def _code_digest() -> bytes:
    """Another release may derive otherwise, or place the words elsewhere."""
    files = sorted(path for part in _DERIVING for path in (_PACKAGE / part).rglob("*.*"))
    kept = (path for path in files if path.is_file() and path.suffix != ".pyc")
    return hashlib.sha256(b"".join(path.read_bytes() for path in kept)).digest()
