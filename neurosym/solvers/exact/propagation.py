"""Works out every quantity that follows from one constraint and the values already known."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from neurosym.compiler.constraints import Constraint
from neurosym.compiler.searches import run_operator
from neurosym.errors import Clash, NoAnswer, OpenOrderError, OperatorError
from neurosym.ir.nodes import COMPARISONS, OperatorNode
from neurosym.ir.operators.arithmetic import MAX_ROOT_DEGREE, is_irrational
from neurosym.ir.operators.operands import brief
from neurosym.ir.operators.table import apply_operator, checked_operator
from neurosym.ir.values import Value, checked
from neurosym.solvers.exact.knowledge import Knowledge
from neurosym.solvers.solution import Status


def propagate(knowledge: Knowledge, *, forwards_only: bool = False) -> None:
    """With `forwards_only`, leave every equation to a back end, and just evaluate and check."""
    values, queue, still_open = knowledge.values, knowledge.queue, knowledge.open
    while queue:
        constraint = queue.popleft()
        if constraint not in still_open:
            continue
        unknown = [name for name in constraint.names if name not in values]
        knowledge.pay()
        if unknown and not forwards_only and _root(knowledge, constraint, unknown):
            holds = True
        elif len(unknown) > 1:
            continue
        elif constraint.op in COMPARISONS:
            holds = _compare(knowledge, constraint, unknown)
        elif constraint.is_call:
            holds = _call(knowledge, constraint, unknown)
        elif forwards_only and unknown and not _is_operator_result(constraint, unknown[0]):
            continue
        else:
            holds = _arithmetic(knowledge, constraint, unknown)
        if holds:
            del still_open[constraint]


def _is_operator_result(constraint: Constraint, name: str) -> bool:
    return isinstance(constraint.node, OperatorNode) and constraint.node.result == name


def _derive(knowledge: Knowledge, constraint: Constraint, name: str, value: Value) -> bool:
    knowledge.learn(name, value, (constraint,))
    knowledge.direct.add(name)
    return True


def _numbers(knowledge: Knowledge, constraint: Constraint, names: Sequence[str]) -> list[Fraction]:
    found = [knowledge.values[name] for name in names if name in knowledge.values]
    for value in found:
        if isinstance(value, str | tuple):
            reason = f"'{constraint.node.label}' works on numbers, and was given {brief(value)}"
            raise NoAnswer(reason, Status.UNSUPPORTED)
    return cast("list[Fraction]", found)


def _compare(knowledge: Knowledge, constraint: Constraint, unknown: list[str]) -> bool:
    known = [knowledge.values[name] for name in constraint.names if name not in unknown]
    if constraint.op not in ("=", "!="):
        _numbers(knowledge, constraint, constraint.names)
    if unknown:
        return constraint.op == "=" and _derive(knowledge, constraint, unknown[0], known[0])
    if not COMPARISONS[constraint.op](*known):
        raise Clash(f"{brief(known[0])} {constraint.op} {brief(known[1])} is false", [constraint])
    return True


def _arithmetic(knowledge: Knowledge, constraint: Constraint, unknown: list[str]) -> bool:
    is_sum = constraint.op == "add"
    terms = _numbers(knowledge, constraint, constraint.right)
    if constraint.divisor is not None and knowledge.values.get(constraint.divisor) == 0:
        raise Clash("nothing can be divided by zero", [constraint])
    rest = terms[0] if terms else Fraction(not is_sum)
    for term in terms[1:]:
        rest = checked(rest + term if is_sum else rest * term)
    if unknown == [constraint.left]:
        return _derive(knowledge, constraint, constraint.left, rest)
    [total] = _numbers(knowledge, constraint, [constraint.left])
    if not unknown:
        if total != rest:
            raise Clash(_mismatch(knowledge, constraint), [constraint])
        return True
    if is_sum:
        return _derive(knowledge, constraint, unknown[0], checked(total - rest))
    if not rest:
        if total:
            raise Clash(f"no number times 0 gives {brief(total)}", [constraint])
        return unknown[0] != constraint.divisor
    if not total and unknown[0] == constraint.divisor:
        raise Clash(f"0 divided by any number is 0, not {brief(rest)}", [constraint])
    return _derive(knowledge, constraint, unknown[0], checked(total / rest))


def _mismatch(knowledge: Knowledge, constraint: Constraint) -> str:
    op, operands, result = constraint.node.arithmetic  # type: ignore[union-attr]
    sign = {"add": " + ", "sub": " − ", "mul": " × ", "div": " ÷ "}[op]
    worked = sign.join(brief(knowledge.values[name]) for name in operands)
    return f"{worked} is not {brief(knowledge.values[result])}"


def _call(knowledge: Knowledge, constraint: Constraint, unknown: list[str]) -> bool:
    if unknown and unknown != [constraint.left]:
        is_exponent = constraint.op == "pow" and unknown[0] == constraint.right[1]
        return is_exponent and _logarithm(knowledge, constraint)
    operands = [knowledge.values[name] for name in constraint.right]
    try:
        checked_operator(constraint.op, operands)
    except OperatorError as error:
        raise NoAnswer(str(error), Status.UNSUPPORTED) from None
    if constraint.op == "pow" and is_irrational(*_numbers(knowledge, constraint, constraint.right)):
        if not knowledge.rounds_roots:
            return False  # The operator would round it, and z3 can keep it exact.
        knowledge.is_exact = False
    try:
        result = run_operator(
            constraint.op,
            operands,
            knowledge.budget,
            always=knowledge.prefers_z3,
            is_answer=constraint.left == knowledge.asked,
        )
    except OpenOrderError as error:
        raise NoAnswer(error.cause, Status.UNDERDETERMINED) from None
    except OperatorError as error:
        raise Clash(str(error), [constraint]) from None
    if unknown:
        return _derive(knowledge, constraint, constraint.left, result)
    if result != (stated := knowledge.values[constraint.left]):
        raise Clash(f"{constraint.op} gives {brief(result)}, not {brief(stated)}", [constraint])
    return True


def _root(knowledge: Knowledge, constraint: Constraint, unknown: list[str]) -> bool:
    """Solve x × x × rest = total or x^n = total, where just one rational x is open."""
    name = unknown[0]
    if constraint.op not in ("mul", "pow") or name == constraint.left or set(unknown) != {name}:
        return False
    if constraint.op == "mul" and (len(unknown) == 1 or constraint.divisor is not None):
        return False
    if constraint.op == "pow" and name == constraint.right[1]:
        return False
    total, *others = _numbers(knowledge, constraint, constraint.names)
    if constraint.op == "pow":
        degree = others[0]
    elif rest := math.prod(others):
        degree, total = Fraction(len(unknown)), checked(total / rest)
    else:
        return False
    if not 0 < degree.numerator <= MAX_ROOT_DEGREE:
        return False
    is_odd = degree.denominator == 1 and degree.numerator % 2 == 1
    may_be_negative = knowledge.graph.quantities[name].domain.least_sign < 0
    if not is_odd and (total < 0 or (may_be_negative and degree.denominator == 1)):
        return False
    if is_irrational(abs(total), 1 / degree):
        if not knowledge.rounds_roots:
            return False
        knowledge.is_exact = False
    root = cast("Fraction", apply_operator("pow", (abs(total), 1 / degree), knowledge.budget))
    return _derive(knowledge, constraint, name, -root if total < 0 else root)


def _logarithm(knowledge: Knowledge, constraint: Constraint) -> bool:
    """Solve base^x = result. Floats only suggest x; it is then checked exactly."""
    base, result = _numbers(knowledge, constraint, (constraint.right[0], constraint.left))
    if base <= 0 or base == 1:
        return False
    if result <= 0:
        raise Clash(f"no power of {brief(base)} gives {brief(result)}", [constraint])
    sizes = [math.log(x.numerator) - math.log(x.denominator) for x in (result, base)]
    if not sizes[1]:
        return False
    exponent = Fraction(sizes[0] / sizes[1]).limit_denominator(MAX_ROOT_DEGREE)
    if is_irrational(base, exponent):
        return False
    if apply_operator("pow", (base, exponent), knowledge.budget) != result:
        return False
    return _derive(knowledge, constraint, constraint.right[1], exponent)
