"""A solution as text for a terminal. Colour only stresses what the words already say."""

from __future__ import annotations

import os
import re
from typing import TextIO

from neurosym.solvers.solution import Solution, Status
from neurosym.views.wording import answer_words, confidence_words

_BOLD, _DIM = "1", "2"
_STATUS_COLOURS = {Status.SOLVED: "32", Status.UNCERTAIN: "33"}
_FAILURE_COLOUR = "31"
_FAMILY_COLOURS = {"Change": "34", "Combine": "32", "Compare": "33", "Equalize": "35"}
_SENSE = re.compile(rf"\b({'|'.join(_FAMILY_COLOURS)})\.[A-Z]\w+")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def wants_colour(stream: TextIO) -> bool:
    """Follows the NO_COLOR and FORCE_COLOR conventions."""
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    # Windows' older console prints the codes as they are; Windows Terminal sets WT_SESSION.
    understands = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    return stream.isatty() and understands and os.environ.get("TERM") != "dumb"


def describe(solution: Solution, explain: bool = False, colour: bool = False) -> str:
    def paint(text: str, code: str | None) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text

    def paint_line(line: str) -> str:
        if line.startswith("   From “"):
            return paint(line, _DIM)
        if line.startswith(("Answer: ", "No answer ")):
            return paint(line, _BOLD)
        return _SENSE.sub(lambda sense: paint(sense[0], _FAMILY_COLOURS[sense[1]]), line)

    codes = {"Answer": _BOLD, "Status": _STATUS_COLOURS.get(solution.status, _FAILURE_COLOUR)}
    facts = "\n".join(
        f"{name + ':':<12}{paint(inert(fact), codes.get(name))}"
        for name, fact in _facts(solution, explain).items()
    )
    blocks = _working(solution, explain)
    painted = ("\n".join(map(paint_line, inert(block).rstrip().split("\n"))) for block in blocks)
    return "\n\n".join([facts, *painted])


def _working(solution: Solution, explain: bool) -> list[str]:
    """Parts that share no graph each show their own."""
    if solution.graph is None and solution.parts:
        shown = ("\n\n".join(_working(part, explain)) for part in solution.parts)
        return [f"Part {number}\n{block}" for number, block in enumerate(shown, 1) if block]
    blocks = [] if solution.graph is None else [solution.graph.to_notation()]
    if explain and (solution.graph is not None or solution.answer is not None):
        blocks.append(solution.explain())
    return blocks


def _answer(solution: Solution) -> str:
    answer, aside = answer_words(solution)
    return f"{answer} ({aside})" if aside else answer


def _facts(solution: Solution, explain: bool) -> dict[str, str]:
    facts = {}
    if solution.answer is not None or solution.choice:
        facts["Answer"] = _answer(solution)
    for number, part in enumerate(solution.parts, 1):
        doubt = "" if part.status is Status.SOLVED else f" ({part.status})"
        facts[f"Part {number}"] = _answer(part) + doubt
    facts["Status"] = str(solution.status)
    if solution.answer is not None and solution.confidence is not None:
        facts["Confidence"] = confidence_words(solution.confidence)
    if solution.source != "graph":
        facts["Source"] = solution.source
    if solution.reason:
        facts["Reason"] = solution.reason
    if explain and solution.graph is not None and solution.graph.text:
        from neurosym.views.marked_text import unused_numbers

        if unused := unused_numbers(solution.graph.text, solution.graph):
            facts["Not used"] = ", ".join(unused)
    return facts


def inert(text: str) -> str:
    """A problem's own control characters must not steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)
