"""DMath's two measures of a data set: operator templates and corpus lexicon diversity."""

from __future__ import annotations

import ast
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from neurosym.datasets.problems import Problem

BLEU_ORDER = 4

_WORD = re.compile(r"\d+(?:[.,/]\d+)*|[^\W\d]+")
_OPENING_WORD = re.compile(r"(?:^|[.?!]\s+)([^\W\d]+)")
_TREE_OPERATOR = re.compile(r"\[OP_\w+\]")
_WORKED_STEP = re.compile(r"<<([^=<>]*)=")
_WRITTEN_OPERATOR = re.compile(r"\*\*|//|[-+*/^%]|[A-Za-z_][\w.]*(?=\()")
_SYMBOLS = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"},
    **{ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
}
_LONGEST_FORMULA = 1000


def operator_template(problem: Problem) -> tuple[str, ...] | None:
    """A solution's operators in the order they apply; None if there is no solution.

    >>> operator_template(Problem("", equation="x = 7 * (2 + 3)"))
    ('+', '*')
    """
    if problem.tree:
        return tuple(_TREE_OPERATOR.findall(problem.tree))
    written = problem.equation or problem.graph or ";".join(problem.program)
    steps = re.split(r"[;=\n]", written) if written else _WORKED_STEP.findall(problem.worked or "")
    return tuple(name for step in steps for name in _operators(step)) if steps else None


def _operators(formula: str) -> list[str]:
    formula = formula.partition("#")[0].replace("^", "**").strip()
    if len(formula) <= _LONGEST_FORMULA:
        try:
            with warnings.catch_warnings(action="ignore"):
                return list(_postfix(ast.parse(formula, mode="eval")))  # Parsed, and never run.
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            pass
    return _WRITTEN_OPERATOR.findall(formula)


def _postfix(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        yield from _postfix(child)
    if isinstance(node, ast.BinOp):
        yield _SYMBOLS.get(type(node.op), "?")
    elif isinstance(node, ast.Call):
        yield ast.unparse(node.func)


def lexicon_diversity(questions: Sequence[str]) -> float | None:
    """One minus each problem's highest two-way BLEU against another, averaged.

    >>> lexicon_diversity(["Then Ana ate 3 ripe pears.", "Then Ivo ate 12 ripe pears."])
    0.0
    """
    if len(questions) < 2:
        return None
    counts = Counter(_masked(questions))
    texts = list(counts)
    lengths = np.array([max(len(text), 1) for text in texts], dtype=float)
    orders = range(1, BLEU_ORDER + 1)
    indexes = [_index(texts, order) for order in orders]
    # Both directions share their clipped matches, and differ only in what divides them.
    scales = np.prod([np.maximum(lengths - order + 1, 1) for order in orders], axis=0)
    scales **= -1 / BLEU_ORDER
    total = 0.0
    for at, text in enumerate(texts):
        if counts[text] > 1:
            continue
        matches = np.ones(len(texts))
        for order, index in zip(orders, indexes, strict=True):
            holders = [index[gram] for gram in _grams(text, order)] or [np.zeros(0, dtype=int)]
            matches *= np.bincount(np.concatenate(holders), minlength=len(texts))
        matches[at] = 0
        forward = scales[at] * np.exp(np.minimum(0, 1 - lengths / lengths[at]))
        backward = scales * np.exp(np.minimum(0, 1 - lengths[at] / lengths))
        total += 1 - float((matches ** (1 / BLEU_ORDER) * (forward + backward) / 2).max())
    return total / len(questions)


def _masked(questions: Sequence[str]) -> list[tuple[str, ...]]:
    """A name is a capitalised word in mid-sentence, and never in lower case anywhere."""
    words = [_WORD.findall(question) for question in questions]
    inner = Counter(word for text in words for word in text)
    seen = set(inner)
    inner.subtract(word for question in questions for word in _OPENING_WORD.findall(question))
    names = {word for word in +inner if word.istitle() and word.lower() not in seen}
    return [
        tuple("0" if w[0].isdigit() else "NAME" if w in names else w.lower() for w in text)
        for text in words
    ]


def _grams(text: tuple[str, ...], order: int) -> list[tuple[tuple[str, ...], int]]:
    """Repeats are numbered, so that the size of an intersection is BLEU's clipped count."""
    counts = Counter(text[at : at + order] for at in range(len(text) - order + 1))
    return [(gram, repeat) for gram, count in counts.items() for repeat in range(count)]


def _index(texts: Sequence[tuple[str, ...]], order: int) -> dict[object, np.ndarray]:
    holders = defaultdict(list)
    for at, text in enumerate(texts):
        for gram in _grams(text, order):
            holders[gram].append(at)
    return {gram: np.array(found) for gram, found in holders.items()}
