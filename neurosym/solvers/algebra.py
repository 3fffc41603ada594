"""Writes facts that were solved together as a pupil would: in one letter, where that is enough."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from neurosym.ir.nodes import ComparisonNode, Node
from neurosym.ir.notation.statements import Term, call_term, value_term
from neurosym.ir.values import Value

_LETTERS = "xyz"
_UNDO = {"add": "sub", "mul": "div"}


class Algebra(NamedTuple):
    """`terms` has each quantity that was not known, written in the `letters`' terms."""

    letters: dict[str, str]
    terms: dict[str, str]
    equations: list[str]


def in_letters(
    nodes: Sequence[Node], known: Mapping[str, Value], wanted: str | None = None
) -> Algebra | None:
    """None if the facts are not plain arithmetic, or need more than three letters.

    Where there is a choice, the letter stands for what is `wanted`.
    """
    terms = {name: value_term(value) for name, value in known.items()}
    letters: dict[str, str] = {}
    equations = []
    operands: tuple[str, ...]
    for node in nodes:
        if isinstance(node, ComparisonNode):
            op, operands, result = node.op, (node.left,), node.right
        else:
            op, operands, result = node.arithmetic
        if op not in ("=", "add", "sub", "mul", "div"):
            return None
        new = [name for name in (*operands, result) if name not in terms]
        new.sort(key=lambda name: name != wanted)
        # A quantity that is there twice cannot be written in terms of the others.
        defined = new[-1] if new and new.count(new[-1]) == 1 and op != "=" else None
        for name in dict.fromkeys(name for name in new if name != defined):
            if len(letters) == len(_LETTERS):
                return None
            letters[name] = _LETTERS[len(letters)]
            terms[name] = Term(letters[name])
        if defined:
            terms[defined] = _solved_for(defined, op, operands, result, terms)
        else:
            sides = [terms[name] for name in operands]
            left = sides[0] if op == "=" else call_term(op, sides, school=True)
            equations.append(f"{left.text} = {terms[result].text}")
    found = {name: term.text for name, term in terms.items() if name not in known}
    return Algebra(letters, found, equations) if letters and equations else None


def _solved_for(
    name: str, op: str, operands: Sequence[str], result: str, terms: Mapping[str, Term]
) -> Term:
    others = [terms[operand] for operand in operands if operand != name]
    if name == result:
        return call_term(op, others, school=True)
    if op in _UNDO:
        return call_term(_UNDO[op], [terms[result], *others], school=True)
    if name == operands[0]:
        return call_term("add" if op == "sub" else "mul", [terms[result], *others], school=True)
    return call_term(op, [*others, terms[result]], school=True)
