"""Rearranges a graph's constraints into one formula for the asked quantity."""

from __future__ import annotations

from collections import deque
from fractions import Fraction

from neurosym.compiler.constraints import Constraint, given_values, lower
from neurosym.compiler.formulas import Calculator, Formula, constant
from neurosym.compiler.linear_formulas import CLASH, FormulaSystem
from neurosym.errors import LoweringError, OperatorError
from neurosym.ir.budget import Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.notation.statements import Statements, is_intermediate
from neurosym.ir.operators.error_bounds import TOO_CLOSE
from neurosym.ir.operators.operands import brief
from neurosym.ir.operators.orderings import Ordering
from neurosym.ir.operators.python_helpers import show
from neurosym.ir.values import Value, check_answer_size

_ZERO = Formula(Fraction(0))
_MOST_ERROR = Fraction(1, 10**15)


def formula_of(graph: QuantityGraph, budget: Budget | None = None) -> Formula:
    """Raises LoweringError, saying why, where no calculation leads straight to the answer."""
    if graph.asked is None:
        raise LoweringError("the graph asks for nothing: add a line such as 'ask total'")
    try:
        answer = Rearranger(graph, graph.asked, Budget() if budget is None else budget).run()
        if isinstance(answer.value, Ordering):
            answer.value.require_all()
    except OperatorError as error:
        raise LoweringError(str(error)) from None
    check_answer_size(answer.value)
    items = answer.value if isinstance(answer.value, tuple) else (answer.value,)
    for item in items if answer.error else ():
        if isinstance(item, Fraction) and (
            answer.error > _MOST_ERROR or show(item - answer.error) != show(item + answer.error)
        ):
            raise LoweringError(TOO_CLOSE)
    return answer


class Rearranger:
    """`is_proved` ends true if every fact was seen to hold, whatever the roots' last digits."""

    def __init__(self, graph: QuantityGraph, asked: str, budget: Budget) -> None:
        self.graph, self.asked = graph, asked
        self.calculator = Calculator(budget)
        self.is_proved = True
        self.known: dict[str, Formula] = {}
        self.values: dict[str, Value] = {}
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
        self.is_proved &= not self.open
        return self.known[self.asked]

    def eliminate(self) -> tuple[str, Formula] | None:
        """One unknown that the equations fix, the asked one for choice, and its formula."""
        system = FormulaSystem(self.known, self.calculator, self.asked)
        equations = (c for c in self.open if c.is_equation and c.is_linear(self.values))
        for row in system.solve(map(system.row, equations)):
            if (constant := row.weights[None].formula) is None or not _is_near(constant, _ZERO):
                raise LoweringError(CLASH)
        if fixed := system.fixed():
            return fixed[-1], system.value(fixed[-1])
        for constraint in self.open:
            factors = constraint.two_unknown_factors(self.values)
            if factors and (quadratic := system.quadratic(constraint, factors)):
                name, weights = quadratic
                if root := self.only(name, system.roots(*weights)):
                    return name, root
        return None

    def learn(self, name: str, formula: Formula) -> None:
        quantity = self.graph.quantities[name]
        if not self.admits(name, formula):
            wording = quantity.domain.wording
            raise LoweringError(f"{name} would be {brief(formula.value)}, but must be {wording}")
        if formula.name is None and not (quantity.is_literal or is_intermediate(name)):
            if formula.op is None:  # The same constant may stand elsewhere, unnamed.
                formula = Formula(formula.value)
            formula.name = name
        self.known[name], self.values[name] = formula, formula.value
        self.queue.extend(self.touching.get(name, ()))

    def propagate(self) -> None:
        while self.queue:
            constraint = self.queue.popleft()
            if constraint not in self.open:
                continue
            self.calculator.pay(len(constraint.names))
            if (divisor := self.known.get(constraint.divisor or "")) and self.holds(
                "=", divisor, _ZERO
            ):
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
            is_answer = constraint.left == self.asked
            return self.calculator.apply(constraint.op, *operands, is_answer=is_answer)
        return self.calculator.chain(constraint.op, operands)

    def check(self, constraint: Constraint) -> None:
        left, right = self.known[constraint.left], self.forwards(constraint)
        op = constraint.op if constraint.op in COMPARISONS else "="
        if not self.holds(op, left, right):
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
        if constraint.op == "mul" and not any(_is_near(other, _ZERO) for other in others):
            power = calculator.chain("div", [total, *others])
            return power if times == 1 else self.root(name, power, Formula(Fraction(times)))
        if constraint.op == "pow" and constraint.right[1] != name:
            return self.root(name, total, others[0])
        if (
            constraint.op == "abs"
            and isinstance(total.value, Fraction)
            and self.holds(">=", total, _ZERO)
        ):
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
        return (
            self.only(name, [size, self.calculator.negated(size)])
            if size.value or size.error
            else size
        )

    def only(self, name: str, options: list[Formula]) -> Formula | None:
        """The option that the domain and the inequalities leave, if they leave just one."""
        options = [f for f in options if self.admits(name, f)]
        for constraint in self.touching[name]:
            if constraint.op in COMPARISONS and {*constraint.names} - {name} <= self.known.keys():
                options = [
                    option
                    for option in options
                    if self.holds(
                        constraint.op, *(self.known.get(n, option) for n in constraint.names)
                    )
                ]
        return options[0] if len(options) == 1 else None

    def admits(self, name: str, formula: Formula) -> bool:
        domain, value = self.graph.quantities[name].domain, formula.value
        if not (formula.error and isinstance(value, Fraction)):
            return domain.admits(value)
        if domain.whole and not self.holds("=", formula, Formula(Fraction(round(value)))):
            return False
        return domain.least_sign < 0 or self.holds(
            ">" if domain.least_sign else ">=", formula, _ZERO
        )

    def holds(self, op: str, left: Formula, right: Formula) -> bool:
        """Values that only their errors could tell apart are taken as equal, without proof."""
        if op not in ("=", "!=") and not all(isinstance(f.value, Fraction) for f in (left, right)):
            raise LoweringError(f"'{op}' compares numbers, not labels or lists")
        if left is not right and (left.error or right.error):
            if isinstance(left.value, tuple):
                raise LoweringError(TOO_CLOSE)
            if _is_near(left, right):
                self.is_proved = False
                return COMPARISONS[op](0, 0)
        return COMPARISONS[op](left.value, right.value)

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
        if constraint.is_linear(self.values):
            return None
        unknown = {name for name in constraint.names if name not in self.known}
        if constraint.op == "pow" and constraint.right[1] in unknown:
            return "has an unknown exponent, and there is no logarithm operator"
        if constraint.op in ("mul", "pow", "abs"):
            if len(unknown) == 1 and constraint.left not in unknown:
                return "has two solutions or none; to take the one above zero, declare it positive"
            return "is not linear in the unknowns, nor a quadratic with one fitting root"
        return f"would need '{constraint.node.label}' to be undone, and it works one way only"


def _is_near(left: Formula, right: Formula) -> bool:
    if isinstance(left.value, Fraction) and isinstance(right.value, Fraction):
        return abs(left.value - right.value) <= left.error + right.error
    return False
