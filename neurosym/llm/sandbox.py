"""Runs a model's Python in Monty, a restricted interpreter in a process of its own."""

from __future__ import annotations

import ast
import math
from decimal import Decimal
from fractions import Fraction
from textwrap import dedent

from neurosym.errors import LimitError, NeurosymError
from neurosym.ir.values import Value, as_value, check_answer_size
from neurosym.llm.answers import extract_answer

MODULES = ("math", "itertools", "functools", "collections", "statistics", "decimal")
MAX_SECONDS = 5.0
MAX_BYTES = 128 * 2**20

_MAX_CHARACTERS = 20_000
_MAX_PRINTED = 2**16
_FLOAT_ERROR = 1e-12


def run_program(source: str, seconds: float = MAX_SECONDS) -> Value:
    """The value of `answer`, else of `solution()`, else what the program prints last.

    An error's message reads on from "its program".
    """
    import pydantic_monty as monty

    source = dedent(source)
    result = _check(source)
    printed = monty.CollectString(_MAX_PRINTED)
    try:
        # No folder is mounted and no host function is passed, so there is nothing to reach.
        with (
            monty.Monty(max_processes=1, request_timeout=2 * seconds + 5) as pool,
            pool.checkout(
                limits={"max_feed_duration_secs": seconds, "max_memory": MAX_BYTES},
                os_policy={"sleep": "zero"},
            ) as session,
        ):
            value = session.feed_run(f"{source}\n{result}", print_callback=printed)
    except (monty.MontyError, OSError, RuntimeError) as error:
        raise NeurosymError(f"failed: {str(error)[:200]}") from None
    if value is None:
        value = extract_answer(printed.output.strip().rpartition("\n")[2])
    if value is None:
        raise NeurosymError("sets no `answer` and prints none")
    try:
        check_answer_size(answer := _exact(value))
    except LimitError as error:
        raise NeurosymError(f"gives too much: {error}") from None
    return answer


def _check(source: str) -> str:
    """Refuse other imports, and give the expression that holds the program's result."""
    if len(source) > _MAX_CHARACTERS:
        raise NeurosymError(f"is longer than {_MAX_CHARACTERS:,} characters")
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise NeurosymError(f"is not Python: {error}") from None
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        names += [node.module or "."] if isinstance(node, ast.ImportFrom) else []
        if refused := [name for name in names if name not in MODULES]:
            raise NeurosymError(f"imports {refused[0]}, and may import only {', '.join(MODULES)}")
        if isinstance(node, ast.Name) and node.id in ("eval", "exec", "__import__"):
            raise NeurosymError(f"uses {node.id}, which is not allowed")
    outside_functions = (
        n for s in tree.body if not isinstance(s, ast.FunctionDef) for n in ast.walk(s)
    )
    if any(isinstance(node, ast.Name) and node.id == "answer" for node in outside_functions):
        return "answer"
    functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    return "solution()" if "solution" in functions else ""


def _exact(value: object) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and math.isfinite(value):
        # 0.1 + 0.2 means 3/10, and 2 / 3 two thirds.
        simple = Fraction(value).limit_denominator(10_000)
        if abs(float(simple) - value) <= min(abs(value), 1000) * _FLOAT_ERROR:
            return simple
        value = Decimal(f"{value:.14g}")
    is_numeral = isinstance(value, str) and not value[:1].isalpha()
    if is_numeral and isinstance(number := extract_answer(str(value)), Fraction):
        return number
    if (
        isinstance(value, list | tuple)
        and len(value) == 1
        and not isinstance(value[0], list | tuple)
    ):
        return _exact(value[0])
    try:
        return as_value(value)
    except (NeurosymError, ValueError):
        raise NeurosymError("gives no number, label or flat list as its answer") from None
