"""Reads equations in Python's syntax, and MathCAMPS programs, as sketches. Nothing is run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from neurosym.errors import AlignmentError
from neurosym.training.alignment.idioms import as_one_operator, extreme_of, read_idiom
from neurosym.training.alignment.sketches import ONE, solved_for
from neurosym.training.alignment.values import Equation
from neurosym.training.terms import Call, Constant, Term, Unknown

MAX_LENGTH = 500

_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.FloorDiv: "fdiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
}
_ARITIES = {"abs": 1, "comb": 2, "perm": 2, "gcd": 2, "lcm": 2}
_FUNCTIONS = {*_ARITIES, "max", "min", "ceil", "floor"}
_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "^": "**"})
_NO_SOLUTION = "none"
# In a choice or a comprehension, `==` tests and states no equation.
_ONE_EXPRESSION = re.compile(r"\belse\b|\bfor \w+ in\b|reverse ?=")
_LEADING_ZEROS = re.compile(r"(?<![\w.])0+(?=\d)")
_PERCENT = re.compile(r"(\d*\.?\d+)\s*%(?!\s*[\w(.])")


def read_expression(text: str, names: dict[str, Unknown]) -> Term:
    """One side of an equation. `names` gains an unknown for each name not seen before."""
    if len(text) > MAX_LENGTH:
        raise AlignmentError(f"An expression may have at most {MAX_LENGTH} characters.")
    source = _PERCENT.sub(r"(\1/100)", _LEADING_ZEROS.sub("", text.translate(_SPELLINGS)))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _term(ast.parse(source.strip(), mode="eval").body, names)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise AlignmentError(f"Cannot read {text!r} as arithmetic.") from error


def read_equations(text: str) -> list[Term]:
    """A sketch for each thing that `2*3`, `x = 2*3` or `x+y = 9; x-y = 1` could be asking."""
    if text.strip() == _NO_SOLUTION:
        return []
    names: dict[str, Unknown] = {}
    if _ONE_EXPRESSION.search(text):
        sketch = read_expression(text, names)
        return [] if names else [sketch]
    statements = read_statements(text, names)
    if not names:
        return [sides[0] for sides in statements[-1:]]
    equations = [pair for sides in statements for pair in pairwise(sides)]
    bare = [sides[0] for sides in statements if len(sides) == 1]
    unknowns: list[Term] = [*names.values()]
    return [solved_for(asked, equations) for asked in bare or unknowns[::-1]]


def read_statements(text: str, names: dict[str, Unknown]) -> list[list[Term]]:
    """The sides of each equation."""
    return [
        [read_expression(side, names) for side in re.split("==?", statement)]
        for statement in re.split(r"[;\n]", text)
        if statement.strip()
    ]


def read_program(lines: Sequence[str]) -> Term:
    """A MathCAMPS program: lines of `var a = (b + 1)`, then `question q = ['a']`."""
    names: dict[str, Unknown] = {}
    equations: list[Equation] = []
    for line in lines:
        if found := re.fullmatch(r"var ([^=]+)=([^=]+)", line):
            equations.append((read_expression(found[1], names), read_expression(found[2], names)))
        elif found := re.fullmatch(r"question \w+ = \['([^']+)'\]", line):
            return solved_for(read_expression(found[1], names), equations)
    raise AlignmentError("The program does not ask for exactly one value.")


def _term(node: ast.expr, names: dict[str, Unknown]) -> Term:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Constant(Fraction(repr(number)))
        case ast.Name(id=name):
            return names.setdefault(name, Unknown(len(names)))
        case ast.UnaryOp(op=ast.UAdd()):
            return _term(node.operand, names)
        case ast.UnaryOp(op=ast.USub()):
            operand = _term(node.operand, names)
            if isinstance(operand, Constant):
                return Constant(-Fraction(operand.value))
            return Call("sub", (Constant(Fraction(0)), operand))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            operands = (_term(node.left, names), _term(node.right, names))
            return as_one_operator(Call(_OPERATORS[type(node.op)], operands))
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), keywords=[]) if (
            name in _FUNCTIONS
        ):
            args = tuple(_term(arg, names) for arg in node.args)
            if _ARITIES.get(name) == len(args):
                return Call(name, args)
            if name in ("max", "min") and len(args) > 1:
                return Call(f"list_{name}", (Call("list", args), ONE))
            if name in ("max", "min") and args:
                return extreme_of(name, args[0])
            if name in ("ceil", "floor") and len(args) == 1:
                return Call(name, (*args, ONE))
            raise ValueError(name)
    return read_idiom(node, lambda part: _term(part, names))
