"""The explorer's web application, and its JSON API."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse

from neurosym import __version__
from neurosym.errors import NeurosymError, NotationError
from neurosym.ir.nodes import MEANING
from neurosym.ir.schemas import SCHEMAS
from neurosym.ir.values import format_value
from neurosym.lang.presentation import Presentation
from neurosym.lang.registry import get_language, language_of, languages
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution
from neurosym.views.explorer import api_models as api
from neurosym.views.explorer.corrections import solve_edit
from neurosym.views.explorer.examples import training_row, what_to_change
from neurosym.views.explorer.guard import MAX_REQUEST_BYTES, UPLOAD_PATH, Guard
from neurosym.views.explorer.queue import read_queue, triage
from neurosym.views.pages import View
from neurosym.views.rendering import render, script_of
from neurosym.views.wording import answer_words

if TYPE_CHECKING:
    from neurosym.api import Solver

_REMEMBERED = 32
_LONGEST_SUMMARY = 200
_SCRIPTS = (
    "view.js",
    "explorer-server.js",
    "explorer-corrections.js",
    "explorer-queue.js",
    "explorer.js",
)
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
        script = script_of(*_SCRIPTS)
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
        more = {"explanation": solution.explain(), "quantities": _quantities(solution)}
        return _Json(solution.to_dict() | more | {"alternatives": others})

    @app.post("/parse", response_model=api.ParseReply, responses=_FAULTS, operation_id="parse")
    def parse(request: api.ParseRequest) -> _Json:
        """Find a problem's clauses, its connectives, and the senses that join the clauses."""
        return _Json(solver.parse(request.text, **request.options()).to_dict())

    @app.post("/view", include_in_schema=False)
    def view(request: api.ViewRequest) -> _Json:
        return _Json(_view(read(request.text), request.reading, request.graph))

    @app.post("/example", include_in_schema=False)
    def example(request: api.ViewRequest) -> _Json:
        best = read(request.text)
        edited = _reading(best, request.reading, request.graph)
        return _Json(_example(edited, len(best.parts) if edited.graph == best.graph else 0))

    @app.post(UPLOAD_PATH, include_in_schema=False)
    async def queue_file(request: Request, name: str) -> _Json:
        return _Json(await run_in_threadpool(read_queue, name, await request.body(), lang))

    @app.post("/queue/triage", include_in_schema=False)
    def queue_triage(request: api.TriageRequest) -> _Json:
        return _Json(triage(read(request.text), request.expected))

    return app


def _quantities(solution: Solution) -> list[dict[str, str | None]]:
    rows = []
    for name, quantity in solution.graph.quantities.items() if solution.graph else ():
        value = solution.values.get(name, quantity.value)
        row = {"name": name, "value": None if value is None else format_value(value)}
        rows.append(row | {key: getattr(quantity, key) for key in MEANING})
    return rows


def _reading(best: Solution, chosen: int, edit: str | None) -> Solution:
    readings = [best, *best.alternatives]
    if chosen >= len(readings) and edit is None:
        raise NeurosymError(f"This problem has only {len(readings)} reading(s). Solve it again.")
    # A kept edit outlives the model that gave its reading, and needs that only for its offsets.
    reading = readings[chosen] if chosen < len(readings) else best
    reading = replace(reading, question=best.question, parse=best.parse, alternatives=())
    return reading if edit is None else solve_edit(reading, edit)


def _view(best: Solution, chosen: int, edit: str | None) -> dict[str, Any]:
    solution = _reading(best, chosen, edit)
    readings = map(View, [best, *best.alternatives])
    answer = answer_words(solution)[0][:_LONGEST_SUMMARY]
    return {
        "html": render("view.html", view=View(solution), has_editor=True),
        "readings": render(
            "readings.html", readings=readings, chosen=chosen if edit is None else None
        ),
        "notation": solution.graph.to_notation() if solution.graph else "",
        "summary": f"{'' if solution.answer is None else 'Answer: '}{answer} ({solution.status})",
    }


def _example(solution: Solution, parts_asked: int) -> dict[str, Any]:
    """A row only if training can use it, and otherwise advice."""
    advice = what_to_change(solution)
    if not advice and parts_asked > 1 and not isinstance(solution.answer, tuple):
        advice = f"The problem has {parts_asked} answers. Ask for them all, as in: ask [x, y]"
    return {
        "answer": answer_words(solution)[0][:_LONGEST_SUMMARY],
        "row": None if advice else training_row(solution),
        "advice": advice,
        "language": language_of(solution.question or "").name,
    }


def _report(request: Request, error: Exception) -> _Json:
    fault: dict[str, Any] = {"detail": str(error)}
    if isinstance(error, NotationError) and error.line:
        fault |= {"line": error.line, "column": error.column}
    elif isinstance(error, RequestValidationError):
        causes = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        fault["detail"] = f"{'; '.join(causes)} (send application/json as /openapi.json describes)"
    return _Json(fault, 422)
