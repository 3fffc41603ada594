"""Rearranges a graph's relations into one formula for the asked quantity."""

from __future__ import annotations

from collections import deque
from fractions import Fraction

from neurosym.compiler.formulas import Calculator, Formula, constant
from neurosym.compiler.linear_formulas import LinearSystem, is_linear
from neurosym.compiler.relations import Relation, given_values, lower
from neurosym.errors import LoweringError, OperatorError
from neurosym.ir.budget import Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.notation.statements import Statements, is_intermediate
from neurosym.ir.operators.operands import brief
from neurosym.ir.operators.orderings import Ordering


def formula_of(graph: QuantityGraph, budget: Budget | None = None) -> Formula:
    """Raises LoweringError, saying why, where no calculation leads straight to the answer."""
    if graph.asked is None:
        raise LoweringError("the graph asks for nothing: add a line such as 'ask total'")
    try:
        answer = _Rearranger(graph, graph.asked, Budget() if budget is None else budget).run()
        if isinstance(answer.value, Ordering):
            answer.value.require_all()
    except OperatorError as error:
        raise LoweringError(str(error)) from None
    return answer


class _Rearranger:
    def __init__(self, graph: QuantityGraph, asked: str, budget: Budget) -> None:
        self.graph, self.asked = graph, asked
        self.calculator = Calculator(budget)
        self.known: dict[str, Formula] = {}
        self.open = dict.fromkeys(lower(graph))
        self.queue = deque(self.open)
        self.touching: dict[str, list[Relation]] = {}
        for name, value in given_values(graph).items():
            self.learn(name, constant(value))
        for relation in self.open:
            for name in dict.fromkeys(relation.names):
                self.touching.setdefault(name, []).append(relation)

    def run(self) -> Formula:
        self.propagate()
        while fixed := self.eliminate():
            self.learn(*fixed)
            self.propagate()
        if self.asked not in self.known:
            raise LoweringError(self.obstacle())
        return self.known[self.asked]

    def eliminate(self) -> tuple[str, Formula] | None:
        system = LinearSystem(self.open, self.known, self.calculator, self.asked)
        if fixed := system.fixed():
            return fixed
        values = {name: formula.value for name, formula in self.known.items()}
        for relation in self.open:
            factors = relation.two_unknown_factors(values)
            roots = system.roots(relation, factors) if factors else None
            if roots and (root := self.only(*roots)):
                return roots[0], root
        return None

    def learn(self, name: str, formula: Formula) -> None:
        quantity = self.graph.quantities[name]
        if formula.exact and not quantity.domain.admits(formula.value):
            wording = quantity.domain.wording
            raise LoweringError(f"{name} would be {brief(formula.value)}, but must be {wording}")
        if formula.name is None and not (quantity.is_literal or is_intermediate(name)):
            if formula.op is None:  # The same constant may stand elsewhere, unnamed.
                formula = Formula(formula.value)
            formula.name = name
        self.known[name] = formula
        self.queue.extend(self.touching.get(name, ()))

    def propagate(self) -> None:
        while self.queue:
            relation = self.queue.popleft()
            if relation not in self.open:
                continue
            self.calculator.budget.spend(len(relation.names), "rearranging the facts")
            if (divisor := self.known.get(relation.divisor or "")) and divisor.value == 0:
                raise LoweringError("nothing can be divided by zero")
            unknown = [name for name in relation.names if name not in self.known]
            if not unknown:
                self.check(relation)
                del self.open[relation]
            elif len(set(unknown)) == 1 and (formula := self.isolate(relation, unknown)):
                self.learn(unknown[0], formula)
                if unknown[0] != relation.divisor:  # A divisor comes round again, to be checked.
                    del self.open[relation]

    def forwards(self, relation: Relation) -> Formula:
        operands = [self.known[name] for name in relation.right]
        if relation.is_call:
            return self.calculator.apply(relation.op, *operands)
        return self.calculator.chain(relation.op, operands)

    def check(self, relation: Relation) -> None:
        left, right = self.known[relation.left], self.forwards(relation)
        op = relation.op if relation.op in COMPARISONS else "="
        if left.exact and right.exact and not _holds(op, left, right):
            [fact] = Statements(self.graph).covering((relation.node,))
            raise LoweringError(f"the facts clash: {fact} does not hold")

    def isolate(self, relation: Relation, unknown: list[str]) -> Formula | None:
        name, times = unknown[0], len(unknown)
        if name == relation.left:
            is_equation = relation.op == "=" or relation.op not in COMPARISONS
            return self.forwards(relation) if times == 1 and is_equation else None
        calculator, total = self.calculator, self.known[relation.left]
        others = [self.known[other] for other in relation.right if other != name]
        if relation.op == "=":
            return total
        if relation.op == "add" and times == 1:
            return calculator.chain("sub", [total, *others])
        if relation.op == "mul" and all(other.value != 0 for other in others):
            power = calculator.chain("div", [total, *others])
            return power if times == 1 else self.root(name, power, Formula(Fraction(times)))
        if relation.op == "pow" and relation.right[1] != name:
            return self.root(name, total, others[0])
        if relation.op == "abs" and isinstance(total.value, Fraction) and total.value >= 0:
            return self.signed(name, total)
        return None

    def root(self, name: str, power: Formula, degree: Formula) -> Formula | None:
        calculator, n = self.calculator, degree.value
        if not (isinstance(n, Fraction) and isinstance(power.value, Fraction)) or not n:
            return None
        is_odd = n.denominator == 1 and n.numerator % 2 == 1
        if degree.op is None and degree.name is None:
            inverse = Formula(1 / n)
        else:
            inverse = calculator.apply("div", Formula(Fraction(1)), degree)
        if power.value < 0 and is_odd:
            return calculator.negated(calculator.apply("pow", calculator.negated(power), inverse))
        if power.value < 0:
            return None
        root = calculator.apply("pow", power, inverse)
        return root if is_odd or n.denominator > 1 else self.signed(name, root)

    def signed(self, name: str, size: Formula) -> Formula | None:
        return self.only(name, [size, self.calculator.negated(size)]) if size.value else size

    def only(self, name: str, options: list[Formula]) -> Formula | None:
        """The option that the domain and the inequalities leave, if they leave just one."""
        options = [f for f in options if self.graph.quantities[name].domain.admits(f.value)]
        for relation in self.touching[name]:
            if relation.op in COMPARISONS and {*relation.names} - {name} <= self.known.keys():
                options = [
                    option
                    for option in options
                    if _holds(relation.op, *(self.known.get(n, option) for n in relation.names))
                ]
        return options[0] if len(options) == 1 else None

    def obstacle(self) -> str:
        linked: dict[Relation, None] = {}
        names = [self.asked]
        seen = set(names)
        while names:
            for relation in self.touching.get(names.pop(), ()):
                if relation in self.open and relation not in linked:
                    linked[relation] = None
                    fresh = [n for n in relation.names if n not in self.known and n not in seen]
                    names += fresh
                    seen.update(fresh)
        statements = Statements(self.graph)
        subject = statements.term(self.asked).text
        for relation in linked:
            if why := self.why_not(relation):
                return f"{statements.covering((relation.node,))[0]} {why}"
        if any(self.graph.quantities[name].domain.whole for name in seen) and linked:
            return f"the equations alone do not fix {subject}; only trying whole numbers could"
        return f"the equations do not fix {subject}"

    def why_not(self, relation: Relation) -> str | None:
        if relation.op in COMPARISONS and relation.op != "=":
            return "is an inequality, which can be searched but not rearranged"
        if relation.is_call and relation.left not in self.known and relation.op != "pow":
            return None  # It only waits for its operands.
        if is_linear(relation, self.known):
            return None
        unknown = {name for name in relation.names if name not in self.known}
        if relation.op == "pow" and relation.right[1] in unknown:
            return "has an unknown exponent, and there is no logarithm operator"
        if relation.op in ("mul", "pow", "abs"):
            if len(unknown) == 1 and relation.left not in unknown:
                return "has two solutions or none; to take the one above zero, declare it positive"
            return "is not linear in the unknowns, nor a quadratic with one fitting root"
        return f"would need '{relation.node.label}' to be undone, and it works one way only"


def _holds(op: str, left: Formula, right: Formula) -> bool:
    if op not in ("=", "!=") and not all(isinstance(f.value, Fraction) for f in (left, right)):
        raise LoweringError(f"'{op}' compares numbers, not labels or lists")
    return COMPARISONS[op](left.value, right.value)
