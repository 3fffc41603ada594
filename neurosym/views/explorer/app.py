"""The explorer's web application, and its JSON API."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse

from neurosym import __version__
from neurosym.errors import NeurosymError, NotationError
from neurosym.ir.schemas import SCHEMAS
from neurosym.lang.presentation import Presentation
from neurosym.lang.registry import get_language, languages
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution
from neurosym.views.explorer import api_models as api
from neurosym.views.explorer.corrections import is_trainable, solve_edit, training_row
from neurosym.views.explorer.guard import MAX_REQUEST_BYTES, Guard
from neurosym.views.pages import View
from neurosym.views.rendering import render, script_of

if TYPE_CHECKING:
    from neurosym.api import Solver

_REMEMBERED = 32
_FAULTS: dict[int | str, dict[str, Any]] = {
    413: {"model": api.Fault, "description": f"More than {MAX_REQUEST_BYTES:,} bytes"},
    422: {"model": api.Fault, "description": "A mistake in the request or its notation"},
}


class _Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()  # As ASCII, which can hold even a lone surrogate.


def create_app(
    solver: Solver, hosts: Iterable[str] = (), any_address: bool = False, lang: str | None = None
) -> FastAPI:
    """`hosts` and `any_address` widen the Host headers that it answers to (see `Guard`).

    `lang` is the solver's language, if it is set to one, and keeps the samples to that.
    """
    # The usual /docs page would load its scripts from the network.
    app = FastAPI(title="neurosym", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, hosts=hosts, any_address=any_address)
    app.add_exception_handler(NeurosymError, _report)
    app.add_exception_handler(RequestValidationError, _report)
    # Each edit refers back to a reading, which a language model should be paid for only once.
    read = lru_cache(_REMEMBERED)(solver.solve)
    offered = [get_language(lang)] if lang else languages()
    samples = {t: text for each in offered for t, text in each.part(Presentation).samples.items()}

    @app.get("/", include_in_schema=False)
    def home() -> HTMLResponse:
        script = script_of("view.js", "explorer.js")
        page = render("explorer.html", script=script, samples=samples, schemas=SCHEMAS.values())
        return HTMLResponse(page, headers={"X-Frame-Options": "DENY"})

    @app.post("/solve", response_model=api.SolveReply, responses=_FAULTS, operation_id="solve")
    def solve(request: api.SolveRequest) -> _Json:
        """Solve a word problem or a written graph. Having no answer is a status, not a fault."""
        if request.text is not None:
            solution = read(request.text, **request.options())
            solution = solution if request.graph is None else solve_edit(solution, request.graph)
        elif request.graph is not None:
            solution = solve_graph(request.graph)
        else:
            raise NeurosymError('give a problem as "text", or notation as "graph"')
        others = [other.to_dict() for other in solution.alternatives]
        more = {"explanation": solution.explain(), "alternatives": others}
        return _Json(solution.to_dict() | more)

    @app.post("/parse", response_model=api.ParseReply, responses=_FAULTS, operation_id="parse")
    def parse(request: api.ParseRequest) -> _Json:
        """Find a problem's clauses, its connectives, and the senses that join the clauses."""
        return _Json(solver.parse(request.text, **request.options()).to_dict())

    @app.post("/view", include_in_schema=False)
    def view(request: api.ViewRequest) -> _Json:
        return _Json(_view(read(request.text), request.reading, request.graph))

    return app


def _view(best: Solution, chosen: int, edit: str | None) -> dict[str, Any]:
    readings = [best, *best.alternatives]
    if chosen >= len(readings):
        raise NeurosymError(f"this problem has only {len(readings)} reading(s): solve it again")
    solution = replace(readings[chosen], question=best.question, parse=best.parse, alternatives=())
    if edit is not None:
        solution = solve_edit(solution, edit)
    view, example = View(solution), training_row(solution)
    if example is None:
        note = "Nothing was saved: an example needs a graph that has an answer."
    elif is_trainable(solution):
        note = "Saved as example.jsonl, ready for training."
    else:
        note = "Saved, but training will skip it: its graph cannot be tied to the problem's words."
    pressed = chosen if edit is None else None
    return {
        "html": render("view.html", view=view, has_editor=True),
        "readings": render("readings.html", readings=map(View, readings), chosen=pressed),
        "notation": solution.graph.to_notation() if solution.graph else "",
        "summary": f"{'' if solution.answer is None else 'Answer: '}{view.answer[0][:200]}"
        f" ({solution.status})",
        "example": example,
        "example_note": note,
    }


def _report(request: Request, error: Exception) -> _Json:
    fault: dict[str, Any] = {"detail": str(error)}
    if isinstance(error, NotationError) and error.line:
        fault |= {"line": error.line, "column": error.column}
    elif isinstance(error, RequestValidationError):
        causes = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        fault["detail"] = f"{'; '.join(causes)} (send application/json as /openapi.json describes)"
    return _Json(fault, 422)
