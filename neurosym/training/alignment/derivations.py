"""From a problem's written solution to derivations over the question's own words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, repeat

from neurosym.datasets.problems import NO_ANSWER, Problem
from neurosym.errors import NeurosymError
from neurosym.evaluation.scoring import is_correct
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.values import Value
from neurosym.lang.registry import language_of
from neurosym.lang.training import Cues
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.training.alignment.asked import asked_together, with_asked_answers
from neurosym.training.alignment.binding import Binding, bind
from neurosym.training.alignment.equations import read_equations, read_program
from neurosym.training.alignment.graphs import read_graph
from neurosym.training.alignment.literals import Quantities
from neurosym.training.alignment.mending import fits_question, mended
from neurosym.training.alignment.recovery import with_skipped_steps
from neurosym.training.alignment.restating import as_stories_write, generalised, hides_a_step
from neurosym.training.alignment.screening import fits_story, is_story
from neurosym.training.alignment.sketches import WrittenStep, steps_of
from neurosym.training.alignment.values import answer_of, subterms
from neurosym.training.alignment.worked import read_worked
from neurosym.training.terms import Call, Derivation, Given, Term

MAX_DERIVATIONS = 8
_MARGIN = 0.6
_TREE_SPELLINGS = {"[OP_GET_PI]": "3.14", "[OP_LIST_PERM]": "[OP_LIST_GET_PERM]"}
_POSITIONAL = frozenset(("list_get", "list_index", "list2num", "list_cond_max_min"))


def derive(problem: Problem) -> list[Derivation]:
    """The plausible derivations, best first; none if the solution cannot be expressed.

    Each one gives the problem's answer. Where it has none, a graph may leave the answer open or
    state facts that clash.

    >>> problem = Problem("Ana has 8 figs and eats half.", Fraction(4), worked="8/2 = 4")
    >>> [arg.value for arg in derive(problem)[0].asked.args]
    [Fraction(8, 1), Fraction(1, 2)]
    """
    if problem.left_out not in (None, NO_ANSWER):
        return []
    try:
        problem = with_asked_answers(problem) if problem.dataset == "alg514" else problem
        for steps, strict in _solutions(problem):
            quantities = Quantities(problem.question, strict=strict, graph=bool(problem.graph))
            bindings = bind(with_skipped_steps(steps, quantities) if strict else steps, quantities)
            if derivations := _accepted(problem, bindings, quantities):
                return derivations
    except NeurosymError:
        pass
    return []


def _solutions(problem: Problem) -> Iterator[tuple[list[WrittenStep], bool]]:
    """Each written solution as steps, and whether it is prose, which may skip some."""
    cues = language_of(problem.question).part(Cues)
    if problem.graph:
        for sketch in read_graph(QuantityGraph.from_notation(problem.graph), names_tell=True):
            yield steps_of(sketch), False
    if problem.tree:
        from neurosym.compiler.tree.reader import tree_to_graph

        for sketch in read_graph(tree_to_graph(_in_dmath_spelling(problem.tree))):
            yield steps_of(sketch), False
    if problem.program and is_story(problem.question, cues):
        yield steps_of(read_program(problem.program)), False
    if problem.equation and isinstance(problem.answer, tuple):
        yield steps_of(asked_together(problem)), False
    elif problem.equation:
        for sketch in read_equations(problem.equation):
            yield steps_of(sketch), False
    if problem.worked and isinstance(problem.answer, Fraction):
        yield read_worked(problem.worked, problem.answer, cues), True


def _in_dmath_spelling(tree: str) -> str:
    for token, spelling in _TREE_SPELLINGS.items():
        tree = tree.replace(token, spelling)
    return tree


def _accepted(
    problem: Problem, bindings: list[Binding], quantities: Quantities
) -> list[Derivation]:
    if not bindings:
        return []
    # A doubtful best reading rules the problem out: the dearer ones are no likelier.
    close = [b for b in bindings if b.cost <= bindings[0].cost + _MARGIN and _is_credible(b)]
    # A tree or graph may ask for a given, and "9 dozen" is its own answer. Elsewhere it is chance.
    if not (problem.tree or problem.graph) and not quantities.cues.dozen.search(problem.question):
        close = [binding for binding in close if computes(binding.derivation)]
    if problem.program:
        close = [binding for binding in close if fits_story(binding, quantities)]
    found = [binding.derivation for binding in close]
    if problem.equation and quantities.cues.mends_equations:
        fitting = (binding for binding in close if fits_question(binding, quantities))
        found = [way for binding in fitting for way in mended(binding.derivation, quantities)]
    written = [generalised(_in_text_order(derivation), quantities) for derivation in found]
    # In prose, a constant's cost has already judged this, and a graph leaves no step unwritten.
    if not quantities.strict and not problem.graph:
        written = [d for d in written if not hides_a_step(d, quantities)]
    derivations = list(dict.fromkeys(way for d in written for way in (as_stories_write(d), d)))
    return [d for d in derivations[:MAX_DERIVATIONS] if _gives_answer(problem, d)]


def computes(derivation: Derivation) -> bool:
    """Whether it works something out from something that the question states."""
    nodes = list(subterms(derivation.asked, *chain(*derivation.equations)))
    return len(nodes) > 1 and any(isinstance(node, Given) for node in nodes)


def _in_text_order(derivation: Derivation) -> Derivation:
    """Lists the question's items as it does, unless positions in a list matter."""
    calls = [node.op for node in subterms(derivation.asked) if isinstance(node, Call)]
    placed = derivation.asks_several or not _POSITIONAL.isdisjoint(calls)
    if "list" not in calls or derivation.equations or placed:
        return derivation

    def visit(term: Term) -> Term:
        if not isinstance(term, Call):
            return term
        givens = [arg for arg in term.args if isinstance(arg, Given)]
        if term.op == "list" and len(givens) == len(term.args):
            return Call("list", tuple(sorted(givens, key=lambda given: given.start)))
        return Call(term.op, tuple(map(visit, term.args)))

    return Derivation(visit(derivation.asked))


def _is_credible(binding: Binding) -> bool:
    if binding.guesses:
        flaws = binding.dead_steps + binding.unused_numbers + binding.idle_guesses
        return not flaws and binding.guesses <= 2
    return not binding.dead_steps or binding.dead_steps + binding.unused_numbers <= 2


def _gives_answer(problem: Problem, derivation: Derivation) -> bool:
    try:
        value = answer_of(derivation, _graph_values(problem.graph))
    except NeurosymError:
        return problem.answer is None and _has_no_answer(problem.graph)
    if problem.answer is None:
        return derivation.asks_several or not isinstance(value, tuple)
    if isinstance(value, tuple) != derivation.asks_several or not is_correct(problem, value):
        return False
    # A graph tells the order as asked. Equations do not, nor need their answers.
    if not (problem.graph and isinstance(value, tuple) and isinstance(problem.answer, tuple)):
        return True
    places = problem.decimals if isinstance(problem.decimals, tuple) else repeat(problem.decimals)
    return all(
        is_correct(replace(problem, answer=gold, decimals=decimals, display=None), part)
        for gold, decimals, part in zip(problem.answer, places, value, strict=False)
    )


def _graph_values(graph: str | None) -> Iterator[Value]:
    """Solved only if they are asked for."""
    if graph:
        yield from solve_graph(graph).values.values()


def _has_no_answer(graph: str | None) -> bool:
    status = graph and solve_graph(QuantityGraph.from_notation(graph)).status
    return status in ("underdetermined", "inconsistent")
