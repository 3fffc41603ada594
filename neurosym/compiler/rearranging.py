"""Rearranges a graph's constraints into one formula for the asked quantity."""

from __future__ import annotations

from collections import deque
from fractions import Fraction

from neurosym.compiler.constraints import Constraint, given_values, lower
from neurosym.compiler.formulas import Calculator, Formula, constant
from neurosym.compiler.linear_formulas import LinearSystem, is_linear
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
        self.touching: dict[str, list[Constraint]] = {}
        for name, value in given_values(graph).items():
            self.learn(name, constant(value))
        for constraint in self.open:
            for name in dict.fromkeys(constraint.names):
                self.touching.setdefault(name, []).append(constraint)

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
        for constraint in self.open:
            factors = constraint.two_unknown_factors(values)
            roots = system.roots(constraint, factors) if factors else None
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
            constraint = self.queue.popleft()
            if constraint not in self.open:
                continue
            self.calculator.budget.spend(len(constraint.names), "rearranging the facts")
            if (divisor := self.known.get(constraint.divisor or "")) and divisor.value == 0:
                raise LoweringError("nothing can be divided by zero")
            unknown = [name for name in constraint.names if name not in self.known]
            if not unknown:
                self.check(constraint)
                del self.open[constraint]
            elif len(set(unknown)) == 1 and (formula := self.isolate(constraint, unknown)):
                self.learn(unknown[0], formula)
                if unknown[0] != constraint.divisor:  # A divisor comes round again, to be checked.
                    del self.open[constraint]

    def forwards(self, constraint: Constraint) -> Formula:
        operands = [self.known[name] for name in constraint.right]
        if constraint.is_call:
            return self.calculator.apply(constraint.op, *operands)
        return self.calculator.chain(constraint.op, operands)

    def check(self, constraint: Constraint) -> None:
        left, right = self.known[constraint.left], self.forwards(constraint)
        op = constraint.op if constraint.op in COMPARISONS else "="
        if left.exact and right.exact and not _holds(op, left, right):
            [fact] = Statements(self.graph).covering((constraint.node,))
            raise LoweringError(f"the facts clash: {fact} does not hold")

    def isolate(self, constraint: Constraint, unknown: list[str]) -> Formula | None:
        name, times = unknown[0], len(unknown)
        if name == constraint.left:
            is_equation = constraint.op == "=" or constraint.op not in COMPARISONS
            return self.forwards(constraint) if times == 1 and is_equation else None
        calculator, total = self.calculator, self.known[constraint.left]
        others = [self.known[other] for other in constraint.right if other != name]
        if constraint.op == "=":
            return total
        if constraint.op == "add" and times == 1:
            return calculator.chain("sub", [total, *others])
        if constraint.op == "mul" and all(other.value != 0 for other in others):
            power = calculator.chain("div", [total, *others])
            return power if times == 1 else self.root(name, power, Formula(Fraction(times)))
        if constraint.op == "pow" and constraint.right[1] != name:
            return self.root(name, total, others[0])
        if constraint.op == "abs" and isinstance(total.value, Fraction) and total.value >= 0:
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
        for constraint in self.touching[name]:
            if constraint.op in COMPARISONS and {*constraint.names} - {name} <= self.known.keys():
                options = [
                    option
                    for option in options
                    if _holds(constraint.op, *(self.known.get(n, option) for n in constraint.names))
                ]
        return options[0] if len(options) == 1 else None

    def obstacle(self) -> str:
        linked: dict[Constraint, None] = {}
        names = [self.asked]
        seen = set(names)
        while names:
            for constraint in self.touching.get(names.pop(), ()):
                if constraint in self.open and constraint not in linked:
                    linked[constraint] = None
                    fresh = [n for n in constraint.names if n not in self.known and n not in seen]
                    names += fresh
                    seen.update(fresh)
        statements = Statements(self.graph)
        subject = statements.term(self.asked).text
        for constraint in linked:
            if why := self.why_not(constraint):
                return f"{statements.covering((constraint.node,))[0]} {why}"
        if any(self.graph.quantities[name].domain.whole for name in seen) and linked:
            return f"the equations alone do not fix {subject}; only trying whole numbers could"
        return f"the equations do not fix {subject}"

    def why_not(self, constraint: Constraint) -> str | None:
        if constraint.op in COMPARISONS and constraint.op != "=":
            return "is an inequality, which can be searched but not rearranged"
        if constraint.is_call and constraint.left not in self.known and constraint.op != "pow":
            return None  # It only waits for its operands.
        if is_linear(constraint, self.known):
            return None
        unknown = {name for name in constraint.names if name not in self.known}
        if constraint.op == "pow" and constraint.right[1] in unknown:
            return "has an unknown exponent, and there is no logarithm operator"
        if constraint.op in ("mul", "pow", "abs"):
            if len(unknown) == 1 and constraint.left not in unknown:
                return "has two solutions or none; to take the one above zero, declare it positive"
            return "is not linear in the unknowns, nor a quadratic with one fitting root"
        return f"would need '{constraint.node.label}' to be undone, and it works one way only"


def _holds(op: str, left: Formula, right: Formula) -> bool:
    if op not in ("=", "!=") and not all(isinstance(f.value, Fraction) for f in (left, right)):
        raise LoweringError(f"'{op}' compares numbers, not labels or lists")
    return COMPARISONS[op](left.value, right.value)
