"""What is known so far while one graph is being solved, and why."""

from __future__ import annotations

import copy
import time
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from neurosym.compiler.constraints import Constraint, given_values, lower
from neurosym.errors import Clash, LimitError
from neurosym.ir.budget import STEP_COST, Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.notation.statements import is_intermediate
from neurosym.ir.operators.operands import brief
from neurosym.ir.values import Value

MAX_SECONDS = 10.0


@dataclass
class Finding:
    """How a search of the open constraints ended; the values it fixed are in the Knowledge.

    `settled` means that the facts are proved consistent, and that the asked quantity is either
    known or proved to vary. `examples` are values that it can take. Unsettled, `cases` may give a
    quantity and every value open to it, and `gave_up` tells lack of time from lack of means.
    """

    settled: bool
    examples: list[Value] = field(default_factory=list)
    cases: tuple[str, list[Fraction]] | None = None
    gave_up: bool = False
    approximation: Fraction | None = None  # of the one answer, where it rests on irrational roots
    is_exact: bool = False  # the approximation is the answer itself, as after rounding down


class Knowledge:
    """`open` holds the constraints not yet known to be true, and `queue` those worth a new look.

    `causes` gives, in solving order, the constraints that fixed each quantity that was not given.
    """

    def __init__(self, graph: QuantityGraph, asked: str, budget: Budget | None = None) -> None:
        self.graph = graph
        self.asked = asked
        self.values = given_values(graph)
        self.causes: dict[str, tuple[Constraint, ...]] = {}
        # Quantities that one constraint gave by plain arithmetic, and not by a search or algebra.
        self.direct: set[str] = set()
        self.searched: set[str] = set()  # those that a back end or a split into cases found
        self.open: dict[Constraint, None] = dict.fromkeys(lower(graph))
        self.queue = deque(self.open)
        self.touching: dict[str, list[Constraint]] = {}
        for constraint in self.open:
            for name in constraint.names:
                if name not in self.values:
                    self.touching.setdefault(name, []).append(constraint)
        self.budget = Budget() if budget is None else budget
        self.prefers_z3 = False  # even for puzzles and orderings small enough to try in full
        self.rounds_roots = False  # takes an irrational root to 40 digits, only to show the steps
        self.is_exact = True
        self.deadline = time.monotonic() + MAX_SECONDS

    def fork(self) -> Knowledge:
        """A copy to try a guess on. It draws on the same budget of work and time."""
        twin = copy.copy(self)
        twin.values, twin.causes = dict(self.values), dict(self.causes)
        twin.direct, twin.open, twin.queue = set(self.direct), dict(self.open), deque(self.queue)
        twin.searched = set(self.searched)
        return twin

    def pay(self, steps: int = 1) -> None:
        """Work is counted, so that a result does not depend on the clock, which is a last guard."""
        self.budget.spend(steps * STEP_COST, "solving")
        self.seconds_left()

    def seconds_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise LimitError(f"solving takes more than {MAX_SECONDS:.0f} seconds")
        return left

    def learn(self, name: str, value: Value, causes: tuple[Constraint, ...]) -> None:
        self.check_domain(name, value, causes)
        self.values[name] = value
        self.causes[name] = causes
        self.queue.extend(self.touching.get(name, ()))

    def learn_together(self, fixed: Mapping[str, Value]) -> None:
        """Record values that a back end found, each resting on all that it is linked to."""
        self.searched.update(fixed)
        systems: dict[str, tuple[Constraint, ...]] = {}
        for name in fixed:
            if name not in systems:
                system = self.linked(name)
                systems.update((other, system) for r in system for other in r.names)
        for name in sorted(fixed, key=lambda name: (is_intermediate(name), name != self.asked)):
            self.learn(name, fixed[name], systems[name])

    def check_domain(self, name: str, value: Value, causes: tuple[Constraint, ...]) -> None:
        domain = self.graph.quantities[name].domain
        if not domain.admits(value):
            raise Clash(f"{name} would be {brief(value)}, but must be {domain.wording}", causes)

    def unknowns(self, constraints: Iterable[Constraint]) -> list[str]:
        """Those of these constraints, the ones a reader would solve for first."""
        found = {name for constraint in constraints for name in constraint.names}
        names = [name for name in self.graph.quantities if name in found]
        return sorted((name for name in names if name not in self.values), key=is_intermediate)

    def linked(self, name: str) -> tuple[Constraint, ...]:
        """The open constraints that an unknown reaches through other unknowns."""
        reached: dict[Constraint, None] = {}
        names, seen = [name], {name}
        while names:
            for constraint in self.touching.get(names.pop(), ()):
                if constraint in self.open and constraint not in reached:
                    reached[constraint] = None
                    fresh = [n for n in constraint.names if n not in self.values and n not in seen]
                    seen.update(fresh)
                    names += fresh
        return tuple(reached)

    def support(self, constraints: Iterable[Constraint]) -> set[Constraint]:
        """These constraints, and all that the values in them were worked out from."""
        order = {name: index for index, name in enumerate(self.causes)}
        found: set[Constraint] = set()
        seen: set[str] = set()
        visited: set[int] = set()
        start = tuple(constraints)
        stack = [(start, len(order))]
        while stack:
            group, before = stack.pop()
            if id(group) in visited:
                continue
            visited.add(id(group))
            found.update(group)
            for name in {name for constraint in group for name in constraint.names} - seen:
                if order.get(name, before) < before:
                    seen.add(name)
                    stack.append((self.causes[name], order[name]))
        return found
