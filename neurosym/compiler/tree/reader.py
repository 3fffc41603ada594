"""Reads a DMath postfix tree into a graph. The two stacks and their quirks end here."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from neurosym.compiler.searches import run_operator
from neurosym.errors import LimitError, OperatorError, TreeError
from neurosym.ir.budget import Budget
from neurosym.ir.graph import OperatorNode, QuantityGraph
from neurosym.ir.operators.operands import brief, read_literal
from neurosym.ir.operators.puzzles import read_puzzle
from neurosym.ir.operators.table import OPERATORS, Kind
from neurosym.ir.values import Value

MAX_TOKENS = 10_000
MAX_CHARACTERS = 1_000_000

OPEN, CLOSE, POP = "list_sol", "list_eol", "list_pop"
REMOVES_ITS_LIST = "list_num2sum"
KEEPS_ITS_PATTERN = "gen_possible_list"

TREE_OPERATORS = {name for name, entry in OPERATORS.items() if entry.in_trees}
_NAMES = sorted({*TREE_OPERATORS, OPEN, CLOSE, POP} - {"list"})
_OPERATOR_TOKEN = re.compile(r"\[(?:OP_(.*)|([A-Z]\w+))\]", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class _Token:
    position: int
    text: str
    start: int

    def error(self, problem: str) -> TreeError:
        return TreeError(
            f"token {self.position} ({brief(self.text)}): {problem}", self.position, self.text
        )


def spell(name: str) -> str:
    return f"[OP_{name.upper()}]"


def looks_like_operator(token: str) -> bool:
    return _OPERATOR_TOKEN.fullmatch(token) is not None


def tree_to_graph(text: str, budget: Budget | None = None) -> QuantityGraph:
    """The graph of a tree, in the `[OP_ADD]` or the `[ADD]` spelling.

    The tree is the graph's text, and each node's clause is its token. Equal steps are one node.
    Only what decides the stack of a hidden-digit result is evaluated, out of `budget`.

    >>> print(tree_to_graph("[LIST_SOL] 8 3 6 [LIST_EOL] 1 [LIST_MAX]").nodes[-1].operands)
    ('items', '1')
    """
    if not isinstance(text, str):
        raise TreeError(f"a tree is text, such as '7 2 [OP_FDIV]', not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"a tree may have at most {MAX_CHARACTERS:,} characters")
    words = list(re.finditer(r"\S+", text))
    if not words:
        raise TreeError("the tree is empty: give one such as '7 2 [OP_FDIV]'")
    if len(words) > MAX_TOKENS:
        raise LimitError(f"a tree may have at most {MAX_TOKENS:,} tokens")
    machine = _Machine(text, Budget() if budget is None else budget)
    for position, word in enumerate(words, 1):
        token = _Token(position, word[0], word.start())
        machine.read(token, last=position == len(words))
    machine.finish(token)
    return machine.graph


@contextmanager
def _blaming(token: _Token) -> Iterator[None]:
    try:
        yield
    except OperatorError as error:
        raise token.error(str(error)) from error


class _Machine:
    """DMath's machine, run on the names of quantities in place of their values."""

    def __init__(self, text: str, budget: Budget) -> None:
        self.graph = QuantityGraph(text)
        self.budget = budget
        self.scalars: list[str | _Token] = []  # a token is the mark of an open list
        self.lists: list[str] = []
        self.results: dict[tuple[str, tuple[str, ...]], str] = {}
        self.sources: dict[str, tuple[OperatorNode, _Token]] = {}
        self.values: dict[str, Value] = {}
        self.kinds: dict[str, Kind] = {}
        self.made_list = False

    def read(self, token: _Token, last: bool) -> None:
        self.made_list = False
        name = _operator_name(token)
        if name is None:
            self.push_literal(token)
        elif name == OPEN:
            self.scalars.append(token)
        elif name == CLOSE:
            self.close_list(token)
        elif name == POP:
            if not self.lists:
                raise token.error("there is no list to discard")
            self.lists.pop()
        else:
            self.call(name, token, last)

    def finish(self, token: _Token) -> None:
        for mark in self.scalars:
            if isinstance(mark, _Token):
                raise mark.error(f"this list is never closed: add {spell(CLOSE)}")
        if self.made_list or not self.scalars:
            raise token.error(
                "a tree must end with a number or a word: "
                f"read its list with an operator such as {spell('list_len')}"
            )
        self.graph.ask(str(self.scalars[-1]))

    def push_literal(self, token: _Token) -> None:
        with _blaming(token):
            value = read_literal(token.text)
        name = self.graph.literal(value)
        self.values[name] = value
        self.kinds[name] = Kind.LABEL if isinstance(value, str) else Kind.NUMBER
        self.scalars.append(name)

    def close_list(self, token: _Token) -> None:
        items = []
        while self.scalars and isinstance(self.scalars[-1], str):
            items.append(str(self.scalars.pop()))
        if not self.scalars:
            raise token.error(f"no list is open: begin one with {spell(OPEN)}")
        self.scalars.pop()
        self.push_list(self.add_node("list", tuple(reversed(items)), token))

    def push_list(self, name: str) -> None:
        self.lists.append(name)
        self.made_list = True

    def call(self, name: str, token: _Token, last: bool) -> None:
        entry = OPERATORS[name]
        list_count = entry.operands.count(Kind.LIST)
        if len(self.lists) < list_count:
            raise token.error(f"needs {list_count} list(s), but {len(self.lists)} came before it")
        scalars = self.pop_scalars(entry.operands[list_count:], token)
        operands = (*self.lists[len(self.lists) - list_count :], *scalars)
        if entry.largest is not None and all(operand in self.values for operand in operands):
            equation, capital = (str(self.values[operand]) for operand in operands)
            with _blaming(token):
                read_puzzle(equation, capital, entry.largest)
        result = self.add_node(name, operands, token)
        if name == REMOVES_ITS_LIST:
            self.lists.pop()
        if name == KEEPS_ITS_PATTERN:
            self.scalars.extend(scalars)
        # The last result is the one asked for, whichever stack it would settle on.
        settles = entry.result is Kind.ANY and not last
        if entry.result is Kind.LIST or (settles and isinstance(self.evaluate(result), tuple)):
            self.push_list(result)
        else:
            self.scalars.append(result)

    def pop_scalars(self, kinds: tuple[Kind, ...], token: _Token) -> list[str]:
        popped: list[str] = []
        for kind in reversed(kinds):
            name = self.scalars.pop() if self.scalars else None
            if not isinstance(name, str):
                where = " in the open list" if name else ""
                raise token.error(
                    f"needs {len(kinds)} operand(s), but {len(popped)} came before it{where}"
                )
            if {kind, self.kinds[name]} == {Kind.NUMBER, Kind.LABEL}:
                found = brief(self.values[name]) if name in self.values else "a number"
                wanted = "number" if kind is Kind.NUMBER else "word"
                raise token.error(f"needs a {wanted}, but was given {found}")
            popped.append(name)
        return popped[::-1]

    def add_node(self, op: str, operands: tuple[str, ...], token: _Token) -> str:
        if (op, operands) not in self.results:
            result = self.results[op, operands] = self.graph.fresh_name(OPERATORS[op].noun)
            clause = (token.start, token.start + len(token.text))
            node = self.graph.add_operator(op, operands, result, clause=clause)
            self.sources[result] = (node, token)
            self.kinds[result] = OPERATORS[op].result
        return self.results[op, operands]

    def evaluate(self, name: str) -> Value:
        todo = [name]
        while todo:
            if todo[-1] in self.values:
                todo.pop()
                continue
            node, token = self.sources[todo[-1]]
            if waiting := [operand for operand in node.operands if operand not in self.values]:
                todo += waiting
                continue
            operands = [self.values[operand] for operand in node.operands]
            with _blaming(token):
                self.values[node.result] = run_operator(node.op, operands, self.budget)
        return self.values[name]


def _operator_name(token: _Token) -> str | None:
    match = _OPERATOR_TOKEN.fullmatch(token.text)
    if match is None:
        return None
    name = (match[1] or match[2] or "").lower()
    if name in _NAMES and token.text.isupper():
        return name
    close = difflib.get_close_matches(name[:40], _NAMES, n=1)
    remedy = f"did you mean {spell(close[0])}?" if close else "docs/operators.md lists them"
    raise token.error(f"there is no such operator; {remedy}")
