"""Lowers a graph to z3 terms, and to an SMT-LIB script."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import z3

from neurosym.compiler.conditions import Algebra, state_graph
from neurosym.compiler.constraints import Constraint
from neurosym.compiler.z3.searches import puzzle_conditions
from neurosym.ir.budget import Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.operators.orderings import read_comparisons
from neurosym.ir.operators.puzzles import read_puzzle
from neurosym.ir.operators.table import checked_operator
from neurosym.ir.schemas import Domain
from neurosym.ir.values import Value

# SMT-LIB gives these a meaning of its own, so a quantity of such a name is written `name!`.
_RESERVED = frozenset(
    "_ abs and as assert distinct div divisible e echo euler exists exit false forall is_int ite"  # noqa: SIM905
    " lambda let match mod not or par pi pop push rem reset to_int to_real true xor"
    " BINARY DECIMAL HEXADECIMAL NUMERAL STRING".split()
)


class Z3Algebra(Algebra):
    """Every term is real. A whole quantity is an integer constant, converted where it is used."""

    language = "SMT-LIB"
    reserved = _RESERVED

    def __init__(self, graph: QuantityGraph, values: Mapping[str, Value]) -> None:
        super().__init__(graph, values)
        self.context = self.make_context()
        self.constants: dict[str, Any] = {}

    def make_context(self) -> z3.Context:
        # A context shared between threads crashes the process.
        context = z3.Context()
        # The garbage collector may free this context's terms from any thread.
        z3.Z3_enable_concurrent_dec_ref(context.ref())
        return context

    def number(self, value: Fraction) -> Any:
        return z3.RealVal(str(value), self.context)

    def variable(self, name: str, domain: Domain) -> Any:
        symbol = f"{name}!" if name in self.reserved else name
        constant = (z3.Int if domain.whole else z3.Real)(symbol, self.context)
        self.constants[name] = constant
        return z3.ToReal(constant) if domain.whole else constant

    def compare(self, op: str, left: Any, right: Any) -> Any:
        return COMPARISONS[op](left, right)

    def floor(self, term: Any) -> Any:
        # Not z3's integer division, which differs from floor when the divisor is negative.
        return z3.ToReal(z3.ToInt(term))

    def magnitude(self, term: Any) -> Any:
        return z3.If(term >= 0, term, -term, self.context)

    def search(self, constraint: Constraint, values: Mapping[str, Value]) -> list[Any] | None:
        if not constraint.is_call or not all(name in values for name in constraint.names):
            return None
        operands: list[Any] = [values[name] for name in constraint.right]
        largest = checked_operator(constraint.op, operands).largest
        if constraint.op == "list_cond_max_min":
            facts = read_comparisons(Budget(), *operands)
            names = [n if str(n).isidentifier() else i for i, n in enumerate(facts.names, 1)]
            ranks = [self._whole(f"rank{constraint.position}!{name}") for name in names]
            self.ranks += ranks
            conditions = [z3.And(rank >= 1, rank <= len(ranks)) for rank in ranks]
            conditions += [z3.Distinct(ranks)] if len(ranks) > 1 else []
            conditions += facts.conditions(ranks)
        elif largest is not None and isinstance(values[constraint.left], Fraction):
            equation, asked = operands
            puzzle = read_puzzle(equation, asked, largest)
            capitals = {
                c: self._whole(f"{c}!{constraint.position}") for c in puzzle.equation.capitals
            }
            conditions = puzzle_conditions(puzzle, capitals)
            conditions.append(self.term(constraint.left) == z3.ToReal(capitals[asked]))
        else:
            return None
        return [z3.BoolVal(c, self.context) if isinstance(c, bool) else c for c in conditions]

    def _whole(self, symbol: str) -> Any:
        return self.constants.setdefault(symbol, z3.Int(symbol, self.context))


class _CallersAlgebra(Z3Algebra):
    """In z3's main context and under their own names, terms are those that a caller makes."""

    language = "z3"
    reserved = frozenset()

    def make_context(self) -> z3.Context:
        return z3.main_ctx()


def graph_to_z3(graph: QuantityGraph) -> z3.Solver:
    """A solver that holds the facts. A quantity is `z3.Real(name)`, or `z3.Int(name)` if whole.

    It is in z3's main context, which only one thread may use at a time.

    >>> solver = graph_to_z3(QuantityGraph.from_notation("a + b = 32; ask b"))
    >>> solver.add(z3.Real("a") == 22)
    >>> solver.check(), solver.model()[z3.Real("b")]
    (sat, 10)
    """
    solver = z3.Solver()
    solver.add(_state(graph, _CallersAlgebra)[1])
    return solver


def _state(graph: QuantityGraph, algebra_type: type[Z3Algebra]) -> tuple[Z3Algebra, list[Any]]:
    algebra, conditions = state_graph(graph, algebra_type)
    assert isinstance(algebra, Z3Algebra)
    for name, value in algebra.values.items():
        if not graph.quantities[name].domain.admits(value):
            conditions.append(z3.BoolVal(False, algebra.context))
    return algebra, conditions


def smtlib_text(graph: QuantityGraph) -> str:
    """An SMT-LIB 2 script that finds one value of the asked quantity.

    For a name from an ordering it finds every name's rank, the greatest having the highest.

    >>> print(smtlib_text(QuantityGraph.from_notation("3 * x = 12; ask x")))
    (set-option :produce-models true)
    (set-logic ALL)
    (declare-fun x () Real)
    (assert (= 12.0 (* 3.0 x)))
    (check-sat)
    (get-value (x))
    """
    algebra, conditions = _state(graph, Z3Algebra)
    lines = ["(set-option :produce-models true)", "(set-logic ALL)"]
    lines += [constant.decl().sexpr() for constant in algebra.constants.values()]
    lines += [f"(assert {condition.sexpr()})" for condition in conditions]
    lines.append("(check-sat)")
    if graph.asked is not None and algebra.ranks and graph.asked not in algebra.unknowns:
        lines.append(f"(get-value ({' '.join(rank.sexpr() for rank in algebra.ranks)}))")
    elif graph.asked is not None:
        asked = algebra.constants.get(graph.asked, algebra.term(graph.asked))
        lines.append(f"(get-value ({asked.sexpr()}))")
    return "\n".join(lines)
