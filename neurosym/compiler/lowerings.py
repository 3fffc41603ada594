"""Every lowering of a graph, as text."""

from __future__ import annotations

from neurosym.compiler.python.writer import graph_to_python
from neurosym.compiler.tree.writer import graph_to_tree
from neurosym.errors import LoweringError, NeurosymError, OperatorError
from neurosym.ir.graph import QuantityGraph

TARGETS = ("graph", "sympy", "smtlib", "tree", "python", "json")


def lower(graph: QuantityGraph, target: str) -> str:
    """The graph in one of `TARGETS`, with no final line break.

    Raises a NeurosymError that says why, where the target cannot state the graph: LoweringError,
    or LimitError for one that is too large.

    >>> lower(QuantityGraph.from_notation("3 * x + 5 = 20; ask x"), "tree")
    '20 5 [OP_SUB] 3 [OP_DIV]'
    """
    try:
        match target:
            case "graph":
                return graph.to_notation()
            case "json":
                return graph.to_json()
            case "tree":
                return graph_to_tree(graph)
            case "python":
                return graph_to_python(graph)
            case "sympy":
                from neurosym.compiler.sympy_lowering import sympy_text

                return sympy_text(graph)
            case "smtlib":
                from neurosym.compiler.z3.lowering import smtlib_text

                return smtlib_text(graph)
    except OperatorError as error:
        raise LoweringError(str(error)) from None
    raise NeurosymError(f"there is no target {target!r}: use one of {', '.join(TARGETS)}")
