"""Writes a graph as a short Python program that needs only the standard library.

Text from the graph gets in only as a checked name or through `repr`. `ast` drops spare brackets.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import keyword
import unicodedata
from collections import Counter
from fractions import Fraction
from functools import cache

from neurosym.compiler.formulas import Formula
from neurosym.compiler.python.searches import search_lines
from neurosym.compiler.rearranging import formula_of
from neurosym.errors import LoweringError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import INFIX
from neurosym.ir.operators import python_helpers
from neurosym.ir.operators.puzzles import read_puzzle
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.values import format_readable

_LONGEST_FOLDED = 48
_IMPORTS = {
    "collections": "import collections",
    "itertools": "import itertools",
    "math": "import math",
    "re": "import re",
    "Fraction": "from fractions import Fraction",
}
_HELPERS = {
    name: function
    for name, function in vars(python_helpers).items()
    if inspect.isfunction(function) and function.__module__ == python_helpers.__name__
}
_RESERVED = {*keyword.kwlist, *vars(builtins), *_IMPORTS, *_HELPERS, "n", "digit"}
# Which results are ints, labels or lists of those, and so need neither `int()` nor rounding.
_NEVER_PLAIN = {
    "div", "round", "list_mean", "list_median", "list2num", "list_get_perm", "list_get_product",
}  # fmt: skip
_ALWAYS_PLAIN = {
    "fdiv", "comb", "perm", "gcd", "lcm", "list_arange", "list_odd", "list_even", "num2list",
    "list_get_divisor", "gen_possible_list", "list_len", "list_index", "list_find_num",
    "list_num2sum", "list_find_unk", "digit_unk_solver", "num_unk_solver", "factorial",
}  # fmt: skip


def graph_to_python(graph: QuantityGraph) -> str:
    """A program that prints the answer, to two decimals as DMath does.

    >>> print(graph_to_python(QuantityGraph.from_notation("had = 12; left + 3 = had; ask left")))
    had = 12
    left = had - 3
    print(left)
    """
    try:
        answer = formula_of(graph)
    except LoweringError as error:
        raise LoweringError(f"no direct calculation exists: {error}") from None
    body = _Program(answer).write()
    used = _names_in(body)
    for _ in _HELPERS:  # Helpers call each other.
        used = used.union(*(_source(name)[1] for name in used & _HELPERS.keys()))
    imports = "\n".join(line for name, line in _IMPORTS.items() if name in used)
    functions = [_source(name)[0] for name in _HELPERS if name in used]
    return ("\n\n\n" if functions else "\n\n").join(filter(None, [imports, *functions, body]))


@cache
def _source(name: str) -> tuple[str, set[str]]:
    source = inspect.getsource(_HELPERS[name]).rstrip()
    return source, _names_in(source)


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


def _tidy(expression: str) -> str:
    return ast.unparse(ast.parse(expression, mode="eval"))


class _Operand:
    """Fills the fields of an operator's template."""

    def __init__(self, formula: Formula, text: str, is_plain: bool) -> None:
        self.text = f"({text})"
        self.as_int = self.text if is_plain else f"int({text})"
        self.number = int(text) if formula.op is None and text.isdigit() else None

    def __format__(self, form: str) -> str:
        index = f"({self.as_int} - 1)" if self.number is None else f"({self.number - 1})"
        if form == "place" and self.number is not None and 0 < self.number < 10:
            return str(10 ** (self.number - 1))
        return {"": self.text, "int": self.as_int, "index": index, "place": f"(10**{index})"}[form]


class _Program:
    def __init__(self, answer: Formula) -> None:
        self.answer = answer
        self.texts: dict[Formula, str] = {}
        self.plain: set[Formula] = set()
        self.taken = set(_RESERVED)
        self.suffixes: Counter[str] = Counter()

    def write(self) -> str:
        parts = self.answer.parts()
        uses = Counter(operand for part in parts for operand in part.operands)
        lines = []
        for part in sorted(parts, key=lambda part: part.op is not None):
            text = self.constant(part) if part.op is None else self.call(part, part.op)
            is_short = part.op in INFIX and uses[part] == 1 and len(text) <= _LONGEST_FOLDED
            noun = "answer" if part is self.answer else OPERATORS[part.op or "add"].noun
            # A name that only repeats its operator, as a tree's do, tells the reader nothing.
            named = part.name is not None and not (part.op and _is_noun(part.name, part.op))
            if named or part is self.answer or not (part.op is None or is_short):
                name = self.name(part.name if part.name and named else noun)
                lines.append(f"{name} = {text}")
                text = name
            self.texts[part] = text
        if self.answer in self.plain or isinstance(self.answer.value, str):
            return "\n".join([*lines, f"print({text})"])
        shown = f"show({text})"
        if isinstance(self.answer.value, tuple):
            shown = f"'[' + ', '.join(map(show, {text})) + ']'"
        return "\n".join([*lines, f"print({shown})"])

    def name(self, wanted: str) -> str:
        name = stem = unicodedata.normalize("NFKC", wanted)  # as Python itself reads names
        if name in _RESERVED:
            name = stem = f"{stem}_value"
        while name in self.taken:
            self.suffixes[stem] += 1
            name = f"{stem}_{self.suffixes[stem] + 1}"
        self.taken.add(name)
        return name

    def constant(self, formula: Formula) -> str:
        value = formula.value
        if isinstance(value, Fraction) and value.denominator != 1:
            readable = format_readable(value)
            return f"Fraction({readable.replace('/', ', ') if '/' in readable else repr(readable)})"
        self.plain.add(formula)
        return repr(value) if isinstance(value, str) else str(value)

    def call(self, formula: Formula, op: str) -> str:
        entry, operands = OPERATORS[op], formula.operands
        is_plain = op not in _NEVER_PLAIN and self.plain.issuperset(operands)
        template = entry.python
        if entry.shortcut and operands[-1].op is None and operands[-1].name is None:
            test, plainer = entry.shortcut
            template = plainer if test(operands[-1].value) else template  # type: ignore[arg-type]
        if op in _ALWAYS_PLAIN or (is_plain and not template.startswith("real_power")):
            self.plain.add(formula)
        if entry.largest is not None:
            puzzle = read_puzzle(str(operands[0].value), str(operands[1].value), entry.largest)
            asked, *clauses = search_lines(puzzle)
            clauses = [f"if {_tidy(c[3:])}" if c.startswith("if ") else c for c in clauses]
            loops = "".join(f"\n    {line}" for line in (asked, *clauses))
            return template.replace("{0:search}", f"{loops}\n")
        if entry.variadic:
            return template.format(", ".join(self.texts[operand] for operand in operands))
        return _tidy(
            template.format(*(_Operand(f, self.texts[f], f in self.plain) for f in operands))
        )


def _is_noun(name: str, op: str) -> bool:
    return name.rstrip("0123456789") == OPERATORS[op].noun
