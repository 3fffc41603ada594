"""Says what a schema's step does, in words that a child can follow."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Quantity, SchemaNode
from neurosym.ir.schemas import Sense
from neurosym.ir.values import Value
from neurosym.lang.registry import language_of
from neurosym.lang.units import UnitWords
from neurosym.solvers.exact.steps import show

# By sense and by the role that is found. A field is the amount in that role.
_PLAIN = {
    (Sense.INCREASE, "result"): "Start with {start} and add {delta}",
    (Sense.INCREASE, "start"): "Go back to before {delta} came",
    (Sense.INCREASE, "delta"): "Find the rise from {start} to {result}",
    (Sense.DECREASE, "result"): "Start with {start} and take away {delta}",
    (Sense.DECREASE, "start"): "Put back the {delta} that went",
    (Sense.DECREASE, "delta"): "Find the drop from {start} to {result}",
    (Sense.PART_WHOLE, "whole"): "Put {parts} together",
    (Sense.PART_WHOLE, "parts"): "Take {parts} from {whole} to find the rest",
    (Sense.DIFFERENCE, "larger"): "Find {difference} more than {smaller}",
    (Sense.DIFFERENCE, "smaller"): "Find {difference} less than {larger}",
    (Sense.DIFFERENCE, "difference"): "Find the difference between {larger} and {smaller}",
    (Sense.RATIO, "compared"): "Find {ratio} times {reference}",
    (Sense.RATIO, "reference"): "{compared} is {ratio} times the amount we want",
    (Sense.RATIO, "ratio"): "Compare {compared} with {reference}",
    (Sense.MATCH_DIFFERENCE, "adjustment"): "Find the gap from {smaller} to {larger}",
    (Sense.MATCH_DIFFERENCE, "larger"): "{smaller} is {adjustment} short",
    (Sense.MATCH_DIFFERENCE, "smaller"): "{larger} is {adjustment} too much",
    (Sense.MATCH_RATIO, "scale"): "Find how many times {current} makes {target}",
    (Sense.MATCH_RATIO, "target"): "Make {current} {scale} times as large",
    (Sense.MATCH_RATIO, "current"): "{target} is {scale} times the amount we want",
}
_HAS = re.compile(r"\b(?:has|had|have)\b")


class Sentences:
    def __init__(self, graph: QuantityGraph, values: Mapping[str, Value]) -> None:
        self.graph, self.values, self.text = graph, values, graph.text or ""
        self.units = language_of(self.text).part(UnitWords)

    def amount(self, name: str) -> str:
        quantity, value = self.graph.quantities[name], self.values[name]
        if self._is_percent(quantity) and isinstance(value, Fraction):
            return f"{show(value * 100)}%"
        if quantity.span and not quantity.unit and "." not in self.text[slice(*quantity.span)]:
            return str(value)  # half is 1/2
        if not isinstance(value, Fraction) or value.denominator > 10**6:
            return show(value)
        return self.units.write(value, quantity.unit, self.text)

    def tell(self, node: SchemaNode, found: str) -> str:
        role = next(role for role, name in node.edges if name == found)
        known: dict[str, list[Quantity]] = {}
        for other, name in node.edges:
            if name != found:
                known.setdefault(other, []).append(self.graph.quantities[name])
        result = self.graph.quantities[found]
        if node.sense is Sense.PRODUCT:
            return self._product(result, known.get("factors", []), known.get("product", []))
        fields = {other: self._listed(quantities) for other, quantities in known.items()}
        told = self._comparison(node, role, result, known)
        if told is None and role == "compared" and self._is_share(known["ratio"][0]):
            told = "Find {ratio} of {reference}".format_map(fields)
        try:
            return told or _PLAIN[node.sense, role].format_map(fields)
        except KeyError:  # the quantity found fills two roles
            return "Find the amount that fits"

    def _listed(self, quantities: list[Quantity]) -> str:
        *others, last = (self.amount(quantity.name) for quantity in quantities)
        return f"{', '.join(others)} and {last}" if others else last

    def _comparison(
        self, node: SchemaNode, role: str, result: Quantity, known: dict[str, list[Quantity]]
    ) -> str | None:
        """With the two owners' names, where the text compares what they have."""
        other_role = {"larger": "smaller", "smaller": "larger"}.get(role, "")
        if node.sense is not Sense.DIFFERENCE or not {other_role, "difference"} <= known.keys():
            return None
        mine, theirs, [gap] = result.owner, known[other_role][0].owner, known["difference"]
        if not (mine and theirs and mine != theirs and mine.istitle() and theirs.istitle()):
            return None
        is_counted = gap.unit and not self.units.find(gap.unit, self.text)
        if is_counted and _HAS.search(self.graph.clause_text(node) or ""):
            word = "more" if role == "larger" else "fewer"
            return f"{mine} has {show(self.values[gap.name])} {word} {gap.unit} than {theirs}"
        word = "more" if role == "larger" else "less"
        return f"For {mine} it is {self.amount(gap.name)} {word} than for {theirs}"

    def _product(self, result: Quantity, factors: list[Quantity], product: list[Quantity]) -> str:
        if not factors:
            return f"Find the number that, times itself, makes {self._listed(product)}"
        if converted := self._converted(result, [*product, *factors]):
            return f"Change {self.amount(converted.name)} to {result.unit}"
        shares = [factor for factor in factors if self._is_share(factor)]
        if product:
            whole, by = self._listed(product), self._listed(factors)
            if shares and len(factors) == 1:
                return f"{whole} is {by} of the amount we want"
            unit = (factors[0].unit or "").partition(self.units.per)[0]
            if len(factors) == 1 and unit and unit == product[0].unit:
                return f"Find how many times {by} fits into {whole}"
            is_count = len(factors) == 1 and unit and not self.units.find(unit, self.text)
            return f"Share {whole} equally among {by}" if is_count else f"Divide {whole} by {by}"
        rest = [factor for factor in factors if factor not in shares[:1]]
        if shares and len(rest) == 1:
            return f"Find {self.amount(shares[0].name)} of {self._listed(rest)}"
        rates = [factor for factor in factors if self.units.per in (factor.unit or "")]
        if len(rates) == 1 and len(factors) == 2:
            amount = next(factor for factor in factors if factor is not rates[0])
            return f"{self.amount(amount.name)}, at {self.amount(rates[0].name)}"
        return f"Multiply {self._listed(factors[:1])} by {self._listed(factors[1:] or factors)}"

    def _converted(self, result: Quantity, operands: list[Quantity]) -> Quantity | None:
        """The operand that the result is, in another unit."""
        named = [operand for operand in operands if not operand.is_literal]
        if len(operands) != 2 or len(named) != 1 or not result.unit:
            return None
        before, after = (self.units.measure(q.unit or "", self.text) for q in (named[0], result))
        factor, value = before.factor_to(after), self.values[named[0].name]
        if result.unit == self.units.percent and not named[0].unit:
            factor = Fraction(100)
        is_same = (
            factor and isinstance(value, Fraction) and value * factor == self.values[result.name]
        )
        return named[0] if is_same and factor != 1 else None

    def _is_percent(self, quantity: Quantity) -> bool:
        written = self.text[slice(*quantity.span)] if quantity.span else ""
        return written.endswith(("%", "cent"))

    def _is_share(self, quantity: Quantity) -> bool:
        value = self.values[quantity.name]
        is_part = isinstance(value, Fraction) and 0 < value < 1 and not quantity.unit
        return is_part or self._is_percent(quantity)
