"""Writes a graph as a DMath postfix tree, planning the two stacks so that operands meet."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from neurosym.compiler.formulas import Calculator, Formula
from neurosym.compiler.rearranging import formula_of
from neurosym.compiler.tree.reader import (
    CLOSE,
    KEEPS_ITS_PATTERN,
    MAX_TOKENS,
    OPEN,
    POP,
    REMOVES_ITS_LIST,
    TREE_OPERATORS,
    looks_like_operator,
    spell,
)
from neurosym.errors import LimitError, LoweringError, OperatorError
from neurosym.ir.budget import Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.operators.operands import brief, read_literal
from neurosym.ir.values import Value, format_readable

# A task yields the tasks to finish before it goes on, so that deep trees need no recursion.
_Task = Iterator[Any]
_MAX_TOKENS_TRIED = 20 * MAX_TOKENS


def graph_to_tree(graph: QuantityGraph, budget: Budget | None = None) -> str:
    """A tree that calculates the asked quantity. Raises LoweringError, saying why, if none does.

    >>> graph_to_tree(QuantityGraph.from_notation("a + b = 32; a - b = 12; ask b"))
    '32 12 [OP_SUB] 2 [OP_DIV]'
    """
    writer = _Writer()
    try:
        budget = Budget() if budget is None else budget
        answer = formula_of(graph, budget)
        if isinstance(answer.value, tuple):
            raise LoweringError("the answer is a list, and a tree ends in one number or word")
        _restate(answer, Calculator(budget))
        tasks = [writer.push(answer, 0)]
        while tasks:
            if (task := next(tasks[-1], None)) is None:
                tasks.pop()
            else:
                tasks.append(task)
    except LoweringError as error:
        raise LoweringError(f"no tree exists: {error}") from None
    if len(writer.tokens) > MAX_TOKENS:
        raise _too_long()
    return " ".join(writer.tokens)


def _restate(answer: Formula, calculator: Calculator) -> None:
    """Rewrite, in place, the calls that are not among DMath's 50 operators."""
    apply, one, two = calculator.apply, Formula(Fraction(1)), Formula(Fraction(2))
    for part in answer.parts():
        if part.op is None or part.op in TREE_OPERATORS:
            continue
        given = part.operands[0]
        if part.op == "factorial":
            part.op, part.operands = "perm", (given, given)
        elif part.op == "list_range":
            ends = apply("list_max", given, one), apply("list_min", given, one)
            part.op, part.operands = "sub", ends
        elif part.op == "list_median":
            middle = apply("fdiv", apply("add", apply("list_len", given), one), two)
            both = apply("add", apply("list_min", given, middle), apply("list_max", given, middle))
            part.op, part.operands = "div", (both, two)
        else:
            raise LoweringError(f"DMath has no operator for {part.op}")


def token_of(value: Value) -> str:
    """A constant as a tree spells it: a word has hyphens for spaces."""
    if not isinstance(value, str):
        return format_readable(value)
    word = "-".join(value.split())
    try:
        if word and not looks_like_operator(word) and isinstance(read_literal(word), str):
            return word
    except OperatorError:
        pass
    raise LoweringError(f"the label {brief(value)} would not be read as a word")


def _too_long() -> LimitError:
    return LimitError(f"the tree would have more than {MAX_TOKENS:,} tokens")


class _Writer:
    """`lists` mirrors the list stack. The first `kept` of them are awaited and must stay."""

    def __init__(self) -> None:
        self.tokens: list[str] = []
        self.lists: list[Formula] = []
        self.scalars = 0  # how many scalars and marks are waiting to be used
        self.tried = 0

    def write(self, *tokens: str) -> None:
        self.tokens += tokens
        self.tried += len(tokens)
        if self.tried > _MAX_TOKENS_TRIED:
            raise _too_long()

    def pop_to(self, depth: int) -> None:
        self.write(*[spell(POP)] * (len(self.lists) - depth))
        del self.lists[depth:]

    def push(self, formula: Formula, kept: int, *, fresh: bool = False) -> _Task:
        """Leave the formula's value on top of its stack. A `fresh` list may be consumed."""
        if formula.op is None:
            self.write(token_of(formula.value))
            self.scalars += 1
            return
        start = kept if fresh else max(kept - 1, 0)
        if formula in self.lists[start:]:
            self.pop_to(self.lists.index(formula, start) + 1)
            return
        lists = [operand for operand in formula.operands if isinstance(operand.value, tuple)]
        if len(lists) == 2:
            yield self.push_pair(lists[0], lists[1], kept)
        elif lists:
            yield self.push(lists[0], kept, fresh=formula.op == REMOVES_ITS_LIST)
        uses_lists = bool(lists) or isinstance(formula.value, tuple)
        depth, waiting = len(self.lists), self.scalars
        # No operator discards a scalar, so a pattern left behind is swept into a list.
        sweeps = formula.op == KEEPS_ITS_PATTERN and waiting > 0
        if sweeps or formula.op == "list":
            self.write(spell(OPEN))
            self.scalars += 1
        for operand in formula.operands[len(lists) :]:
            yield self.push(operand, depth if uses_lists else kept)
        if uses_lists:
            self.pop_to(depth)
        self.write(spell(CLOSE if formula.op == "list" else formula.op))
        if sweeps:
            self.write(spell(CLOSE), spell(POP))
        if formula.op == REMOVES_ITS_LIST:
            self.lists.pop()
        self.scalars = waiting
        if isinstance(formula.value, tuple):
            self.lists.append(formula)
        else:
            self.scalars += 1

    def push_pair(self, lower: Formula, upper: Formula, kept: int) -> _Task:
        """Leave two lists on top, with none between them."""
        length, lists = len(self.tokens), list(self.lists)
        for with_lower in (False, True) if lower in upper.operands else (True,):
            if with_lower:
                yield self.push(lower, kept)
            yield self.push(upper, len(self.lists) if with_lower else kept, fresh=upper is lower)
            if self.lists[-2:] == [lower, upper]:
                return
            del self.tokens[length:]
            self.lists = list(lists)
        # What `upper` is made from lies between the two, so its items are copied out one by one.
        yield self.push(lower, kept)
        depth = len(self.lists)
        self.write(spell(OPEN))
        self.scalars += 1
        yield self.push(upper, depth)
        assert isinstance(upper.value, tuple)
        for position in range(1, len(upper.value) + 1):
            self.write(str(position), spell("list_get"))
        self.pop_to(depth)
        self.write(spell(CLOSE))
        self.scalars -= 1
        self.lists.append(upper)
