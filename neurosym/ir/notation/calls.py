"""Turns the parts of a written statement into nodes: calls, shorthands and comparisons."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import NamedTuple

from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.notation.statements import is_intermediate
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import SCHEMAS, Schema
from neurosym.ir.values import Value


class Constant(NamedTuple):
    value: Value


class Call(NamedTuple):
    """An operator whose result is not named yet: the statement around it may supply the name."""

    op: str
    operands: tuple[str, ...]


Part = str | Constant | Call

_SCHEMAS_BY_NAME = {
    name.lower(): schema
    for sense, schema in SCHEMAS.items()
    for name in (sense.value, sense.value.partition(".")[2])
}
# Everyday functions: the operator each stands for, and the operand that it leaves unsaid.
_OF_ONE_NUMBER = {
    "sqrt": ("pow", Fraction(1, 2)),
    "floor": ("floor", Fraction(1)),
    "ceil": ("ceil", Fraction(1)),
    "round": ("round", Fraction(0)),
}
_OF_A_LIST = {
    "sum": ("list_sum", ()),
    "mean": ("list_mean", ()),
    "len": ("list_len", ()),
    "max": ("list_max", (Fraction(1),)),
    "min": ("list_min", (Fraction(1),)),
}


def find_schema(name: str) -> Schema | None:
    """The schema of this name, in any case and with or without its family."""
    return _SCHEMAS_BY_NAME.get(name.lower())


class Builder:
    """Adds to `graph`, keeping the names of intermediate results clear of `written_names`."""

    def __init__(self, written_names: Iterable[str]) -> None:
        self.graph = QuantityGraph()
        self._written_names = set(written_names)

    def intermediate(self) -> str:
        while (name := self.graph.fresh_name()) in self._written_names:
            pass
        return name

    def name(self, part: Part) -> str:
        if isinstance(part, Constant):
            return self.graph.literal(part.value)
        if isinstance(part, Call):
            return self.graph.add_operator(part.op, part.operands, self.intermediate()).result
        return part

    def apply(self, op: str, *parts: Part) -> Call:
        return Call(op, tuple(map(self.name, parts)))

    def compare(self, op: str, left: Part, right: Part) -> None:
        if op == "=":
            for one, other in ((left, right), (right, left)):
                if isinstance(one, Call) and not isinstance(other, Call):
                    if isinstance(other, str) and self._gives_list(one, other):
                        return
                    self.graph.add_operator(one.op, one.operands, self.name(other))
                    return
                if isinstance(one, Constant) and isinstance(other, str):
                    self.graph.give(other, one.value)
                    return
        self.graph.add_comparison(op, self.name(left), self.name(right))

    def _gives_list(self, call: Call, name: str) -> bool:
        """Keep `_1 = [2, 3]` as a given value: as a call it would be folded away on writing."""
        if call.op != "list" or not is_intermediate(name):
            return False
        items = [self.graph.quantities.get(operand) for operand in call.operands]
        values = [item.value for item in items if item is not None and item.is_literal]
        known = self.graph.quantities.get(name)
        if len(values) < len(items) or (known is not None and known.value is not None):
            return False
        self.graph.give(name, values)
        return True

    def call(self, written: str, parts: Sequence[Part]) -> Call | str:
        function = written.lower()
        if function in _OF_ONE_NUMBER and len(parts) == 1:
            op, unsaid = _OF_ONE_NUMBER[function]
            return self.apply(op, parts[0], Constant(unsaid))
        if function in _OF_A_LIST and parts:
            return self._of_a_list(function, parts)
        operator = OPERATORS.get(function)
        if operator is None:
            known = [*OPERATORS, *_OF_ONE_NUMBER, *_OF_A_LIST, *_SCHEMAS_BY_NAME]
            if function in known:
                raise NeurosymError(f"{written} cannot take {len(parts)} operand(s)")
            for close in get_close_matches(function[:40], known, n=1):
                schema = find_schema(close)
                meant = schema.sense.value if schema else close
                raise NeurosymError(f"there is no '{written}'; did you mean {meant}?")
            raise NeurosymError(f"'{written}' is no schema or operator; to multiply, write *")
        if not operator.variadic and len(parts) != len(operator.operands):
            kinds = ", ".join(operator.operands)
            raise NeurosymError(f"{function} takes ({kinds}), not {len(parts)} operand(s)")
        return self.apply(function, *parts)

    def _of_a_list(self, function: str, parts: Sequence[Part]) -> Call | str:
        items = parts[0] if len(parts) == 1 else self.apply("list", *parts)
        names = items.operands if isinstance(items, Call) and items.op == "list" else ()
        if function in ("sum", "mean") and names:
            # As plain arithmetic it can be solved backwards, for an unknown item.
            total: Call | str = names[0]
            for name in names[1:]:
                total = self.apply("add", total, name)
            count = Constant(Fraction(len(names)))
            return total if function == "sum" else self.apply("div", total, count)
        op, unsaid = _OF_A_LIST[function]
        return self.apply(op, items, *map(Constant, unsaid))
