"""Works out every quantity that follows from one relation and the values already known."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from neurosym.compiler.relations import Relation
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
        relation = queue.popleft()
        if relation not in still_open:
            continue
        unknown = [name for name in relation.names if name not in values]
        knowledge.pay()
        if unknown and not forwards_only and _root(knowledge, relation, unknown):
            holds = True
        elif len(unknown) > 1:
            continue
        elif relation.op in COMPARISONS:
            holds = _compare(knowledge, relation, unknown)
        elif relation.is_call:
            holds = _call(knowledge, relation, unknown)
        elif forwards_only and unknown and not _is_operator_result(relation, unknown[0]):
            continue
        else:
            holds = _arithmetic(knowledge, relation, unknown)
        if holds:
            del still_open[relation]


def _is_operator_result(relation: Relation, name: str) -> bool:
    return isinstance(relation.node, OperatorNode) and relation.node.result == name


def _derive(knowledge: Knowledge, relation: Relation, name: str, value: Value) -> bool:
    knowledge.learn(name, value, (relation,))
    knowledge.direct.add(name)
    return True


def _numbers(knowledge: Knowledge, relation: Relation, names: Sequence[str]) -> list[Fraction]:
    found = [knowledge.values[name] for name in names if name in knowledge.values]
    for value in found:
        if isinstance(value, str | tuple):
            reason = f"'{relation.node.label}' works on numbers, and was given {brief(value)}"
            raise NoAnswer(reason, Status.UNSUPPORTED)
    return cast("list[Fraction]", found)


def _compare(knowledge: Knowledge, relation: Relation, unknown: list[str]) -> bool:
    known = [knowledge.values[name] for name in relation.names if name not in unknown]
    if relation.op not in ("=", "!="):
        _numbers(knowledge, relation, relation.names)
    if unknown:
        return relation.op == "=" and _derive(knowledge, relation, unknown[0], known[0])
    if not COMPARISONS[relation.op](*known):
        raise Clash(f"{brief(known[0])} {relation.op} {brief(known[1])} is false", [relation])
    return True


def _arithmetic(knowledge: Knowledge, relation: Relation, unknown: list[str]) -> bool:
    is_sum = relation.op == "add"
    terms = _numbers(knowledge, relation, relation.right)
    if relation.divisor is not None and knowledge.values.get(relation.divisor) == 0:
        raise Clash("nothing can be divided by zero", [relation])
    rest = terms[0] if terms else Fraction(not is_sum)
    for term in terms[1:]:
        rest = checked(rest + term if is_sum else rest * term)
    if unknown == [relation.left]:
        return _derive(knowledge, relation, relation.left, rest)
    [total] = _numbers(knowledge, relation, [relation.left])
    if not unknown:
        if total != rest:
            raise Clash(_mismatch(knowledge, relation), [relation])
        return True
    if is_sum:
        return _derive(knowledge, relation, unknown[0], checked(total - rest))
    if not rest:
        if total:
            raise Clash(f"no number times 0 gives {brief(total)}", [relation])
        return unknown[0] != relation.divisor
    if not total and unknown[0] == relation.divisor:
        raise Clash(f"0 divided by any number is 0, not {brief(rest)}", [relation])
    return _derive(knowledge, relation, unknown[0], checked(total / rest))


def _mismatch(knowledge: Knowledge, relation: Relation) -> str:
    op, operands, result = relation.node.arithmetic  # type: ignore[union-attr]
    sign = {"add": " + ", "sub": " − ", "mul": " × ", "div": " ÷ "}[op]
    worked = sign.join(brief(knowledge.values[name]) for name in operands)
    return f"{worked} is not {brief(knowledge.values[result])}"


def _call(knowledge: Knowledge, relation: Relation, unknown: list[str]) -> bool:
    if unknown and unknown != [relation.left]:
        is_exponent = relation.op == "pow" and unknown[0] == relation.right[1]
        return is_exponent and _logarithm(knowledge, relation)
    operands = [knowledge.values[name] for name in relation.right]
    try:
        checked_operator(relation.op, operands)
    except OperatorError as error:
        raise NoAnswer(str(error), Status.UNSUPPORTED) from None
    if relation.op == "pow" and is_irrational(*_numbers(knowledge, relation, relation.right)):
        if not knowledge.rounds_roots:
            return False  # The operator would round it, and z3 can keep it exact.
        knowledge.is_exact = False
    try:
        result = run_operator(relation.op, operands, knowledge.budget, always=knowledge.prefers_z3)
    except OpenOrderError as error:
        raise NoAnswer(error.cause, Status.UNDERDETERMINED) from None
    except OperatorError as error:
        raise Clash(str(error), [relation]) from None
    if unknown:
        return _derive(knowledge, relation, relation.left, result)
    if result != (stated := knowledge.values[relation.left]):
        raise Clash(f"{relation.op} gives {brief(result)}, not {brief(stated)}", [relation])
    return True


def _root(knowledge: Knowledge, relation: Relation, unknown: list[str]) -> bool:
    """Solve x × x × rest = total or x^n = total, where just one rational x is open."""
    name = unknown[0]
    if relation.op not in ("mul", "pow") or name == relation.left or set(unknown) != {name}:
        return False
    if relation.op == "mul" and (len(unknown) == 1 or relation.divisor is not None):
        return False
    if relation.op == "pow" and name == relation.right[1]:
        return False
    total, *others = _numbers(knowledge, relation, relation.names)
    if relation.op == "pow":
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
    return _derive(knowledge, relation, name, -root if total < 0 else root)


def _logarithm(knowledge: Knowledge, relation: Relation) -> bool:
    """Solve base^x = result. Floats only suggest x; it is then checked exactly."""
    base, result = _numbers(knowledge, relation, (relation.right[0], relation.left))
    if base <= 0 or base == 1:
        return False
    if result <= 0:
        raise Clash(f"no power of {brief(base)} gives {brief(result)}", [relation])
    sizes = [math.log(x.numerator) - math.log(x.denominator) for x in (result, base)]
    if not sizes[1]:
        return False
    exponent = Fraction(sizes[0] / sizes[1]).limit_denominator(MAX_ROOT_DEGREE)
    if is_irrational(base, exponent):
        return False
    if apply_operator("pow", (base, exponent), knowledge.budget) != result:
        return False
    return _derive(knowledge, relation, relation.right[1], exponent)
