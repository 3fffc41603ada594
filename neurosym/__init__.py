"""Solves math word problems exactly, and shows the quantity graph behind each answer.

The names here, and their documented attributes, are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neurosym.ir.errors import NeurosymError as NeurosymError
    from neurosym.ir.graph import QuantityGraph as QuantityGraph
    from neurosym.parsers.numbers import read_numbers as read_numbers
    from neurosym.parsers.parse import Parse as Parse
    from neurosym.solvers.graph_solver import solve_graph as solve_graph
    from neurosym.solvers.llm.answers import extract_answer as extract_answer
    from neurosym.solvers.llm.settings import LlmSettings as LlmSettings
    from neurosym.solvers.shipped import parse as parse
    from neurosym.solvers.shipped import solve as solve
    from neurosym.solvers.shipped import solve_many as solve_many
    from neurosym.solvers.solution import Solution as Solution
    from neurosym.solvers.solution import Status as Status
    from neurosym.solvers.solver import Solver as Solver
    from neurosym.solvers.tree_solver import solve_tree as solve_tree

__version__ = "0.1.0"

# Imported on first use, so that solving a written graph never loads ONNX Runtime.
_HOMES = {
    "LlmSettings": "solvers.llm.settings",
    "NeurosymError": "ir.errors",
    "Parse": "parsers.parse",
    "QuantityGraph": "ir.graph",
    "Solution": "solvers.solution",
    "Solver": "solvers.solver",
    "Status": "solvers.solution",
    "extract_answer": "solvers.llm.answers",
    "parse": "solvers.shipped",
    "read_numbers": "parsers.numbers",
    "solve": "solvers.shipped",
    "solve_graph": "solvers.graph_solver",
    "solve_many": "solvers.shipped",
    "solve_tree": "solvers.tree_solver",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'neurosym' has no attribute {name!r}")
    return getattr(import_module(f"neurosym.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
