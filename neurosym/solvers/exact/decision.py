"""Decides a graph: a back end first, then examples, then a split into cases."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, cast

from neurosym.errors import Clash
from neurosym.ir.budget import BACKEND_COST
from neurosym.ir.values import Value
from neurosym.solvers.exact.elimination import deduce, quadratic_cases
from neurosym.solvers.exact.knowledge import Finding, Knowledge
from neurosym.solvers.exact.propagation import propagate
from neurosym.solvers.exact.witnesses import bounded_cases, try_examples

if TYPE_CHECKING:
    from neurosym.compiler.formulas import Formula

_MAX_SPLITS = 12


def decide(knowledge: Knowledge, backend: str) -> Finding:
    """Raises Clash if the facts are inconsistent."""
    if backend == "auto":
        deduce(knowledge)
        if not knowledge.open:
            return Finding(settled=True)
        cases = quadratic_cases(knowledge)
        if cases and (finding := _split(knowledge, *cases, backend, _MAX_SPLITS - 1)).settled:
            return finding
        if (finding := try_examples(knowledge)).settled:
            return finding
        from neurosym.solvers.exact.estimates import estimate, may_be_rational

        near = estimate(knowledge)
        if near and not may_be_rational(near):
            return _estimated(near)
        finding = _search(knowledge, backend, _MAX_SPLITS)
        return _estimated(near) if near and not finding.settled else finding
    propagate(knowledge, forwards_only=True)
    return _search(knowledge, backend, _MAX_SPLITS)


def _estimated(near: Formula) -> Finding:
    return Finding(
        settled=True, approximation=cast("Fraction", near.value), is_exact=not near.error
    )


def _search(knowledge: Knowledge, backend: str, splits_left: int) -> Finding:
    finding = _run_backend(knowledge, backend) if knowledge.open else Finding(settled=True)
    if finding.settled:
        return finding
    deduce(knowledge)
    if not knowledge.open:
        return Finding(settled=True)
    if finding.cases is None or finding.cases[0] in knowledge.values:
        if (tried := try_examples(knowledge)).settled:
            return tried
        finding.cases = bounded_cases(knowledge)
    if finding.cases is None or not splits_left:
        return finding
    return _split(knowledge, *finding.cases, backend, splits_left - 1)


def _run_backend(knowledge: Knowledge, backend: str) -> Finding:
    knowledge.budget.spend(BACKEND_COST, "the search")
    # z3 can be stopped and sympy cannot, so `auto` turns to sympy only when z3 gives up.
    if backend != "sympy":
        from neurosym.solvers.exact import z3_backend

        finding = z3_backend.settle(knowledge)
        if backend == "z3" or not finding.gave_up:
            return finding
    from neurosym.solvers.exact import sympy_backend

    second = sympy_backend.settle(knowledge)
    return second if backend == "sympy" or second.settled or second.cases else finding


def _split(
    knowledge: Knowledge, name: str, cases: list[Fraction], backend: str, splits_left: int
) -> Finding:
    """Solve once for each value open to `name`, and keep what all that survive agree on."""
    causes = knowledge.linked(name)
    agreed: dict[str, Value] | None = None
    answers: list[Value] = []
    refuting = set(causes)
    for case in cases:
        knowledge.pay(1 + len(knowledge.values) // 20)
        branch = knowledge.fork()
        try:
            branch.learn(name, case, causes)
            deduce(branch)
            finding = _search(branch, backend, splits_left)
        except Clash as clash:
            refuting.update(branch.support(clash.constraints))
            continue
        if not finding.settled or finding.approximation is not None:
            return Finding(settled=False, gave_up=finding.gave_up)
        if knowledge.asked in knowledge.values or knowledge.asked not in branch.values:
            return finding
        if branch.values[knowledge.asked] not in answers:
            answers.append(branch.values[knowledge.asked])
        if len(answers) > 1:
            return Finding(settled=True, examples=answers)
        found = {key: branch.values[key] for key in branch.causes if key not in knowledge.values}
        agreed = found if agreed is None else {k: v for k, v in agreed.items() if found.get(k) == v}
    if agreed is None:
        raise Clash("no values fit", refuting)
    everything = tuple(knowledge.open)
    for key, value in agreed.items():
        if key not in knowledge.values:
            knowledge.searched.add(key)
            knowledge.learn(key, value, everything)
            propagate(knowledge)
    return Finding(settled=True)
