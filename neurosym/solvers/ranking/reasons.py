"""Says, in the problem's own words, what is in doubt, what is missing, or what clashes."""

from __future__ import annotations

from neurosym.ir.nodes import SchemaNode
from neurosym.parsers.neural.parser import Passage
from neurosym.solvers.exact.steps import show
from neurosym.solvers.ranking.outcomes import Outcome
from neurosym.solvers.solution import Solution, Status

_RIVAL_SHARE = 0.05
_LONG_SOLUTION = 4
_ROLE_WORDS = {
    "start": "how much there was at the start",
    "delta": "how big the change is",
    "result": "how much there is at the end",
    "parts": "one of the parts",
    "whole": "the total",
    "factors": "a number to multiply or divide by",
    "product": "the total",
    "difference": "how big the difference is",
    "ratio": "how many times as much it is",
}


def what_is_in_doubt(passage: Passage, outcomes: list[Outcome]) -> str:
    best, doubts = outcomes[0].shown, []
    if unused := [i for i in best.traits.unused if passage.words[i].value != 1]:
        doubts.append(f"it does not use {' or '.join(_told(passage, i) for i in unused[:3])}")
    for rival in outcomes[1:2]:
        if rival.share >= _RIVAL_SHARE:
            other = rival.shown.solution
            if other.answer is not None:
                doubts.append(f"another reading gives {show(other.answer)}")
            elif other.status is Status.UNDERDETERMINED:
                doubts.append("a fact may be missing")
    if passage.story.unfamiliar:
        doubts.append(f"only the question speaks of {passage.story.unfamiliar}")
    if doubts:
        return ", and ".join(doubts)
    if best.traits.steps > _LONG_SOLUTION:
        return "the solution is long, and one of its steps may be misread"
    return "the wording is unlike that of the problems the parser knows"


def _told(passage: Passage, index: int) -> str:
    word, meaning = passage.words[index], passage.story.givens.get(index)
    is_named = meaning and meaning.unit and (meaning.kind or meaning.measure.unit)
    unit = f" {meaning.unit}" if meaning and is_named else ""
    return f"“{passage.text[word.start : word.end]}{unit}”"


def what_is_missing(solution: Solution) -> str | None:
    """The reader never chose the unknowns' names, so each is told by its role and clause."""
    if (graph := solution.graph) is None:
        return None
    places: dict[str, str] = {}
    for node in graph.nodes:
        if isinstance(node, SchemaNode) and (clause := graph.clause_text(node)):
            for role, name in node.edges:
                what = _ROLE_WORDS.get(role, "one of the amounts compared")
                places.setdefault(name, f"{what} (see “{' '.join(clause.split())}”)")
    missing = dict.fromkeys(places[name] for name in solution.missing if name in places)
    return f"the text does not give {' or '.join(missing)}" if missing else None


def what_clashes(passage: Passage, solution: Solution) -> str | None:
    """The clauses that give the numbers of the facts that cannot all hold."""
    if (graph := solution.graph) is None:
        return None
    spans = [graph.quantities[name].span for node in solution.clashing for name in node.names]
    facts = [
        f"“{' '.join(passage.text[slice(*clause.span)].split()).strip('.,')}”"
        for clause in passage.clauses
        if any(span and clause.span[0] <= span[0] < clause.span[1] for span in spans)
    ]
    return f"these facts cannot all be true: {', '.join(facts)}" if facts else solution.reason
