"""The measures that need a fresh process: the time of a cold start, and peak memory."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from neurosym.errors import NeurosymError
from neurosym.evaluation.benchmark.timing import Figure, Ratio

_IMPORTS = "import onnxruntime, networkx, tokenizers"
# A child's peak starts from its parent's size, so a small process in between does the measuring.
_PEAK_OF_CHILD = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


def time_cold_start(text: str, model: str | None, rounds: int) -> Ratio:
    commands = [[*_solve_command(model), "--", text], [sys.executable, "-c", _IMPORTS]]
    # The first round is dropped: it fills the disk cache and compiles the bytecode.
    timed = [[_seconds(command) for command in commands] for _ in range(1 + rounds)][1:]
    solving, importing = (1000 * median(column) for column in zip(*timed, strict=True))
    return Ratio(
        "A cold start against the imports",
        Figure("neurosym solve TEXT", solving, "ms"),
        Figure(_IMPORTS, importing, "ms"),
        at_most=3,
    )


def measure_memory(texts: Sequence[str], model: str | None, problems: int) -> Ratio:
    """The peak of `neurosym solve --input` on that many problems, and on a tenth as many."""
    if sys.platform == "win32":
        raise NeurosymError("peak memory cannot be measured on Windows: leave out --memory")
    many, few = (
        Figure(f"peak for {count:,} problems", _peak_bytes(texts, model, count) / 1e6, "MB")
        for count in (problems, max(problems // 10, 1))
    )
    return Ratio("Memory for ten times the problems", many, few, at_most=1.2, top_under=500)


def _peak_bytes(texts: Sequence[str], model: str | None, count: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "problems.jsonl"), Path(folder, "answers.jsonl")
        with source.open("w", encoding="utf-8") as rows:
            rows.writelines(f"{json.dumps(text)}\n" for text in islice(cycle(texts), count))
        command = [*_solve_command(model), "--input", str(source), "--output", str(target)]
        peak = int(_run([sys.executable, "-c", _PEAK_OF_CHILD, *command]))
    return peak if sys.platform == "darwin" else peak * 1024


def _solve_command(model: str | None) -> list[str]:
    return [sys.executable, "-m", "neurosym", "solve", *([f"--model={model}"] if model else [])]


def _seconds(command: list[str]) -> float:
    started = time.perf_counter()
    _run(command)
    return time.perf_counter() - started


def _run(command: list[str]) -> bytes:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except (OSError, ValueError) as fault:  # such as a NUL in the text
        raise NeurosymError(f"cannot start a process to measure: {fault}") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise NeurosymError(f"a measured process ended with status {done.returncode}: {cause}")
    return done.stdout
