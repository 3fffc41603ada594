"""A story's formulas, as relations among named quantities."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field, replace
from fractions import Fraction

from neurosym.errors import NeurosymError
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import Sense
from neurosym.parsers.neural.constants import CONSTANTS
from neurosym.parsers.neural.frames import SHAPES

# A function's sense, and where its result stands among the shape's (term, term, total).
# Its arguments fill the other places: the total first, if that is one of them.
_FUNCTIONS = {
    "inc": (Sense.INCREASE, 2),
    "dec": (Sense.DECREASE, 0),
    "sum": (Sense.PART_WHOLE, 2),
    "rest": (Sense.PART_WHOLE, 0),
    "prod": (Sense.PRODUCT, 2),
    "per": (Sense.PRODUCT, 0),
    "more": (Sense.DIFFERENCE, 2),
    "less": (Sense.DIFFERENCE, 0),
    "diff": (Sense.DIFFERENCE, 1),
    "times": (Sense.RATIO, 2),
    "ratio": (Sense.RATIO, 1),
    "need": (Sense.MATCH_DIFFERENCE, 1),
    "scale": (Sense.MATCH_RATIO, 1),
}
_SIGNS = {ast.Add: ("add", 2), ast.Sub: ("add", 0), ast.Mult: ("mul", 2), ast.Div: ("mul", 0)}


@dataclass(frozen=True)
class Link:
    """`op(*terms) = total`. Only `add` and `mul` can be solved for a term."""

    op: str
    terms: tuple[str, ...]
    total: str
    defines: str
    sense: Sense | None = None

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.terms, self.total)

    @property
    def reversible(self) -> bool:
        return self.op in ("add", "mul")


@dataclass
class Relations:
    """Links, and the literals that they use. Equal formulas and equated names share one name."""

    links: list[Link] = field(default_factory=list)
    literals: dict[str, Fraction | str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    formulas: dict[tuple[object, ...], str] = field(default_factory=dict)

    def copy(self) -> Relations:
        return Relations([*self.links], {**self.literals}, {**self.aliases}, {**self.formulas})

    def resolve(self, name: str) -> str:
        while name in self.aliases:
            name = self.aliases[name]
        return name

    def add_formula(self, source: str) -> str:
        """Adds the links of a formula, and returns the name of its value."""
        try:
            return self._name(ast.parse(source.strip(), mode="eval").body)
        except SyntaxError:
            raise NeurosymError(f"cannot read the formula {source.strip()!r}") from None

    def equate(self, left: str, right: str) -> None:
        kept, dropped = self.resolve(left), self.resolve(right)
        if dropped in self.literals:
            kept, dropped = dropped, kept
        if kept == dropped:
            return
        self.aliases[dropped] = kept
        self.links = [
            replace(
                link,
                terms=tuple(map(self.resolve, link.terms)),
                total=self.resolve(link.total),
                defines=self.resolve(link.defines),
            )
            for link in self.links
        ]

    def _name(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name):
                return self.resolve(name)
            case ast.Constant(value=str(label)):
                return self._literal(label)
            case ast.Constant(value=int(number) | float(number)):
                return self._literal(Fraction(str(number)))
            case ast.BinOp(ast.Constant(1), ast.Div(), ast.Constant(int(below))) if (
                below and Fraction(1, below) in CONSTANTS
            ):
                return self._literal(Fraction(1, below))
            case ast.BinOp(left, ast.Pow(), right):
                return self._link("pow", [left, right])
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                op, place = _SIGNS[type(sign)]
                return self._link(op, [left, right], place)
            case ast.UnaryOp(ast.USub(), operand):
                return self._link("add", [ast.Constant(0), operand], 0)
            case ast.List(elts=items):
                return self._link("list", items)
            case ast.Call(ast.Name(id=name), arguments) if name in _FUNCTIONS:
                sense, place = _FUNCTIONS[name]
                any_length = len(set(SHAPES[sense].terms)) == 1
                if len(arguments) < 2 or (len(arguments) > 2 and not any_length):
                    raise NeurosymError(f"{name}() takes two arguments")
                return self._link(SHAPES[sense].op, arguments, place, sense)
            case ast.Call(ast.Name(id=name), arguments) if name in OPERATORS:
                if len(arguments) != len(OPERATORS[name].operands):
                    raise NeurosymError(f"{name}() takes {len(OPERATORS[name].operands)} operands")
                return self._link(name, arguments)
        raise NeurosymError(f"{ast.unparse(node)!r} is not a known formula")

    def _literal(self, value: Fraction | str) -> str:
        if isinstance(value, Fraction) and value not in CONSTANTS:
            raise NeurosymError(f"{value} is not a constant; tell it in the text, in braces")
        name = repr(value)
        self.literals[name] = value
        return name

    def _link(
        self, op: str, arguments: list[ast.expr], place: int = 2, sense: Sense | None = None
    ) -> str:
        names = [self._name(argument) for argument in arguments]
        key = (op, place, *names)
        if key not in self.formulas:
            result = self.formulas[key] = f"#{len(self.formulas)}"
            total = result
            if place < 2:
                total = names.pop(0)
                names.insert(place, result)
            self.links.append(Link(op, tuple(names), total, result, sense))
        return self.resolve(self.formulas[key])
