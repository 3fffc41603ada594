"""Solves math word problems exactly, and shows the quantity graph behind each answer.

The names here, and their documented attributes, are the public interface.
"""

import os
from typing import TYPE_CHECKING

from neurosym.lazy import lazy_names

if TYPE_CHECKING:
    from neurosym.api import Solver as Solver
    from neurosym.api import parse as parse
    from neurosym.api import solve as solve
    from neurosym.api import solve_many as solve_many
    from neurosym.errors import NeurosymError as NeurosymError
    from neurosym.evaluation.evaluate import Report as Report
    from neurosym.evaluation.evaluate import evaluate as evaluate
    from neurosym.ir.graph import QuantityGraph as QuantityGraph
    from neurosym.ir.schemas import Sense as Sense
    from neurosym.llm.answers import extract_answer as extract_answer
    from neurosym.llm.settings import LlmSettings as LlmSettings
    from neurosym.parsers.parse import Parse as Parse
    from neurosym.parsers.text.numbers import read_numbers as read_numbers
    from neurosym.recipes import train as train
    from neurosym.solvers.exact.graph_solver import solve_graph as solve_graph
    from neurosym.solvers.exact.tree_solver import solve_tree as solve_tree
    from neurosym.solvers.solution import Solution as Solution
    from neurosym.solvers.solution import Status as Status

__version__ = "0.2.0"

# Both report usage to their makers unless told not to before they load. Workers inherit this.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Imported on first use, so that solving a written graph never loads ONNX Runtime.
_HOMES = {
    "LlmSettings": "llm.settings",
    "NeurosymError": "errors",
    "Parse": "parsers.parse",
    "QuantityGraph": "ir.graph",
    "Sense": "ir.schemas",
    "Report": "evaluation.evaluate",
    "Solution": "solvers.solution",
    "Solver": "api",
    "Status": "solvers.solution",
    "evaluate": "evaluation.evaluate",
    "extract_answer": "llm.answers",
    "parse": "api",
    "read_numbers": "parsers.text.numbers",
    "solve": "api",
    "solve_graph": "solvers.exact.graph_solver",
    "solve_many": "api",
    "solve_tree": "solvers.exact.tree_solver",
    "train": "recipes",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
