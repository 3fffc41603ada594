"""A solution, a graph or a parse as HTML or SVG. Nothing in them loads from elsewhere."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from neurosym.compiler.lowerings import lower
from neurosym.errors import LimitError, NeurosymError
from neurosym.ir.budget import QUICK_WORK
from neurosym.ir.graph import QuantityGraph
from neurosym.parsers.parse import Parse
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.explain import ToldStep, told_steps
from neurosym.solvers.solution import Solution, Status
from neurosym.views.diagram import Keys, kind_of, make_diagram
from neurosym.views.layout import Drawing, lay_out
from neurosym.views.marked_text import MarkedClause, mark_text
from neurosym.views.rendering import render, script_of
from neurosym.views.wording import StepLine, answer_words, confidence_words, status_words, step_line

_FORMS = {
    "graph": "Notation",
    "sympy": "sympy",
    "smtlib": "SMT-LIB",
    "tree": "DMath tree",
    "python": "Python",
}


def to_html(solution: Solution) -> str:
    """One self-contained page."""
    return render("page.html", view=View(solution), script=script_of("view.js"))


def to_svg(subject: Solution | QuantityGraph) -> str:
    """The graph alone. A bare graph is solved first, if that is quick, to fill in its values."""
    solution = subject if isinstance(subject, Solution) else _quickly_solved(subject)
    if solution.graph is None:
        why = solution.reason or f"the answer came from the {solution.source}"
        raise NeurosymError(f"there is no graph to draw ({solution.status}: {why})")
    drawing = lay_out(make_diagram(solution, solution.graph, told_steps(solution)))
    return render("graph.svg", drawing=drawing, alone=True)


def notebook_html(subject: Solution | Parse) -> str:
    """A fragment that carries its own styles, which reach nothing outside it."""
    if isinstance(subject, Parse):
        return render("notebook.html", view=None, clauses=mark_text(subject.text, subject, None))
    return render("notebook.html", view=View(subject), script=script_of("view.js"))


def notebook_svg(graph: QuantityGraph) -> str | None:
    """None, which makes a notebook print the graph's `repr`, for one that is too large."""
    try:
        return to_svg(graph)
    except LimitError:
        return None


def _quickly_solved(graph: QuantityGraph) -> Solution:
    if graph.asked is None:
        return Solution(Status.UNDERDETERMINED, graph=graph)
    return solve_graph(graph, work=QUICK_WORK)


class Form(NamedTuple):
    """A lowering, or the reason that the graph has none of this kind."""

    title: str
    text: str
    is_refusal: bool = False


@dataclass
class View:
    """What the templates show of one solution. Each part is worked out only if it is shown."""

    solution: Solution

    @property
    def answer(self) -> tuple[str, str | None]:
        return answer_words(self.solution)

    @property
    def confidence(self) -> str | None:
        if self.solution.answer is None or self.solution.confidence is None:
            return None
        return confidence_words(self.solution.confidence)

    @property
    def status_words(self) -> str:
        return status_words(self.solution.status)

    @property
    def reason(self) -> str:
        reason = self.solution.reason or ""
        return reason[:1].upper() + reason[1:]

    @cached_property
    def clauses(self) -> list[MarkedClause]:
        solution, graph = self.solution, self.solution.graph
        text = solution.question or (graph.text if graph else None)
        return mark_text(text, solution.parse, graph, solution.clashing) if text else []

    @cached_property
    def steps(self) -> list[ToldStep]:
        return told_steps(self.solution)

    def lines_of(self, step: ToldStep) -> list[StepLine]:
        return list(map(step_line, step.lines))

    def links_of(self, step: ToldStep) -> str:
        return " ".join(map(self._keys.node, step.nodes))

    def kind_of(self, step: ToldStep) -> str:
        return kind_of(step.nodes[0]) if len(step.nodes) == 1 else "other"

    @cached_property
    def drawing(self) -> Drawing | str:
        """The drawing, or the reason that there is none."""
        if self.solution.graph is None:
            return "there is no graph to draw"
        try:
            return lay_out(make_diagram(self.solution, self.solution.graph, self.steps))
        except LimitError as error:
            return str(error)

    @cached_property
    def forms(self) -> list[Form]:
        graph, forms = self.solution.graph, []
        for target, title in _FORMS.items() if graph else ():
            assert graph is not None
            try:
                forms.append(Form(title, lower(graph, target)))
            except NeurosymError as error:
                forms.append(Form(title, str(error), is_refusal=True))
        return forms

    @cached_property
    def parts(self) -> list[View]:
        return [View(part) for part in self.solution.parts]

    @cached_property
    def runners_up(self) -> list[View]:
        return [View(other) for other in self.solution.alternatives]

    @cached_property
    def _keys(self) -> Keys:
        return Keys(self.solution.graph or QuantityGraph())
