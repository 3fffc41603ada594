"""Names put in order by comparisons, with a record of the places that the facts leave open."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from neurosym.errors import LimitError, NoOrderError, OpenOrderError, OperatorError
from neurosym.ir.budget import Budget
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.operators.operands import Items, brief, whole
from neurosym.ir.values import Scalar

MAX_NAMES = 30


class Ordering(tuple):
    """One order that fits the facts, greatest first.

    `rivals[i]` is another name that could stand at index i, where there is one. A place is fixed
    exactly when the name in it is, so this answers for both.
    """

    rivals: dict[int, Scalar]

    def require_place(self, index: int) -> None:
        if index in self.rivals:
            raise OpenOrderError(
                f"the comparisons leave place {index + 1} open: "
                f"it could be {brief(self[index])} or {brief(self.rivals[index])}"
            )

    def require_name(self, name: Scalar) -> None:
        self.require_place(self.index(name))

    def require_all(self) -> None:
        for index in sorted(self.rivals):
            self.require_place(index)


@dataclass(frozen=True)
class Comparisons:
    """Each fact compares two slots: the ranks of the names, followed by the fixed ranks."""

    names: Items
    fixed: tuple[int, ...]
    facts: tuple[tuple[Callable[[Any, Any], Any], int, int], ...]

    @property
    def cost(self) -> int:
        """The work of trying every ranking."""
        size = len(self.names)
        return math.factorial(min(size, 20)) * (4 + (size + len(self.facts)) // 2)

    def conditions(self, ranks: Sequence[Any]) -> Iterable[Any]:
        slots = (*ranks, *self.fixed)
        return (holds(slots[left], slots[right]) for holds, left, right in self.facts)

    def ordering(self, rankings: Sequence[Sequence[int]]) -> Ordering:
        """The first of the rankings that fit, with the rivals that the others show."""
        if not rankings:
            raise NoOrderError("no order of the names fits all the comparisons")
        size = len(self.names)
        first = sorted(range(size), key=lambda who: -rankings[0][who])
        result = Ordering(self.names[who] for who in first)
        result.rivals = {
            size - rank: self.names[who]
            for ranks in rankings[1:]
            for who, rank in enumerate(ranks)
            if rank != rankings[0][who]
        }
        return result


def read_comparisons(budget: Budget, names: Items, triples: Items) -> Comparisons:
    budget.spend(10 * (len(names) + len(triples)), "reading the comparisons")
    if len(triples) % 3:
        raise OperatorError("comparisons come in threes: left, right, sign")
    if len(names) > MAX_NAMES:
        raise LimitError(f"an ordering may have at most {MAX_NAMES} names")
    slots = {name: slot for slot, name in enumerate(names)}
    if len(slots) < len(names):
        raise OperatorError("the names to order must all differ")
    fixed: list[int] = []

    def slot_of(item: Scalar) -> int:
        if item in slots:
            return slots[item]
        if not isinstance(item, Fraction):
            raise OperatorError(f"{brief(item)} is compared, but is not among the names")
        fixed.append(whole(item, "a fixed rank"))
        return len(names) + len(fixed) - 1

    facts = []
    for left, right, sign in zip(triples[::3], triples[1::3], triples[2::3], strict=True):
        if sign not in ("<", ">", "="):
            raise OperatorError(f"a comparison ends in <, > or =, not {brief(sign)}")
        facts.append((COMPARISONS[str(sign)], slot_of(left), slot_of(right)))
    return Comparisons(tuple(names), tuple(fixed), tuple(facts))


def order(budget: Budget, names: Items, triples: Items) -> Ordering:
    """Tries every ranking; `compiler.searches` takes over where there are too many."""
    comparisons = read_comparisons(budget, names, triples)
    budget.spend(comparisons.cost, "ordering the names")
    rankings = itertools.permutations(range(1, len(names) + 1))
    return comparisons.ordering([r for r in rankings if all(comparisons.conditions(r))])
