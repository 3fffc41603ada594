"""The values of terms and derivations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from neurosym.compiler.linear import LinearSystem, Row
from neurosym.errors import AlignmentError, NeurosymError
from neurosym.ir.operators.table import Budget, apply_operator
from neurosym.ir.values import Value
from neurosym.training.terms import Call, Derivation, Term, Unknown

Equation = tuple[Term, Term]

ARITHMETIC = ("add", "sub", "mul", "div")


def evaluate(term: Term, unknowns: Mapping[int, Fraction] | None = None) -> Value:
    """The term's exact value. Raises `NeurosymError` where it has none."""
    budget = Budget()
    known: dict[int, Value] = {}

    def visit(node: Term) -> Value:
        if isinstance(node, Unknown):
            if unknowns is None or node.index not in unknowns:
                raise AlignmentError(f"Unknown {node.index} has no value; pass one in `unknowns`.")
            return unknowns[node.index]
        if not isinstance(node, Call):
            return node.value
        if id(node) not in known:
            known[id(node)] = apply_operator(node.op, [visit(arg) for arg in node.args], budget)
        return known[id(node)]

    return visit(term)


def number_of(term: Term, unknowns: Mapping[int, Fraction] | None = None) -> Fraction | None:
    """The term's value if that is a number."""
    try:
        value = evaluate(term, unknowns)
    except NeurosymError:
        return None
    return value if isinstance(value, Fraction) else None


def answer_of(derivation: Derivation, candidates: Iterable[Value] = ()) -> Value:
    """The asked value, once the equations have fixed the unknowns."""
    return evaluate(derivation.asked, solve_equations(derivation.equations, candidates))


def subterms(*terms: Term) -> Iterator[Term]:
    """Every node under the terms; a call that is shared is entered once."""
    entered: set[int] = set()
    pending = list(reversed(terms))
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Call) and id(node) not in entered:
            entered.add(id(node))
            pending.extend(reversed(node.args))


def solve_equations(
    equations: Sequence[Equation], candidates: Iterable[Value] = ()
) -> dict[int, Fraction]:
    """The one solution of linear equations. Others may have one unknown, among the `candidates`."""
    differences = [Call("sub", equation) for equation in equations]
    indices = sorted({node.index for node in subterms(*differences) if isinstance(node, Unknown)})
    if all(_degree(difference) <= 1 for difference in differences):
        return _solve_linear(differences, indices)
    if len(indices) == 1:
        for root in (value for value in candidates if isinstance(value, Fraction) and value > 0):
            if all(number_of(each, {indices[0]: root}) == 0 for each in differences):
                return {indices[0]: root}
    raise AlignmentError("An equation that is not linear needs a graph that gives its root.")


def _solve_linear(differences: Sequence[Term], indices: list[int]) -> dict[int, Fraction]:
    rows = []
    for difference in differences:
        origin = dict.fromkeys(indices, Fraction(0))
        at_origin = _number(difference, origin)
        slopes = {
            str(i): _number(difference, origin | {i: Fraction(1)}) - at_origin for i in indices
        }
        rows.append(Row({key: w for key, w in [*slopes.items(), (None, at_origin)] if w}))
    system = LinearSystem({})
    if system.solve(rows) or len(system.solved) < len(indices):
        raise AlignmentError("The equations do not have exactly one solution.")
    return {index: system.value(str(index)) for index in indices}


def _number(term: Term, unknowns: Mapping[int, Fraction]) -> Fraction:
    value = number_of(term, unknowns)
    if value is None:
        raise AlignmentError("An equation's sides must be numbers.")
    return value


def _degree(term: Term) -> int:
    """The degree in the unknowns; 2 also stands for anything that is not a polynomial."""
    if not isinstance(term, Call):
        return int(isinstance(term, Unknown))
    degrees = [_degree(arg) for arg in term.args]
    if term.op in ("add", "sub"):
        return max(degrees)
    if term.op == "mul":
        return sum(degrees)
    if term.op == "div" and not degrees[1]:
        return degrees[0]
    return 2 * any(degrees)
