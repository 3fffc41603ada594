"""z3 must find just what trying every value finds."""

import random
from fractions import Fraction

import pytest
import z3

from neurosym.compiler.lowerings import lower
from neurosym.compiler.searches import search_operator
from neurosym.errors import NoOrderError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.operators.table import apply_operator
from neurosym.solvers.exact.graph_solver import solve_graph

NAMES = [f"n{i}" for i in range(12)]


def ordering(pairs, place):
    facts = [item for left, right in pairs for item in (left, right, ">")]
    names = random.Random(0).sample(NAMES, len(NAMES))
    return f"ask list_get(list_cond_max_min({names}, {facts}), {place})"


def test_puzzles_agree_with_brute_force():
    rng = random.Random(0)
    kinds = set()
    for _ in range(30):
        a, b = (rng.choice(["A", "B", "1A", "AB", "B3", "2.A", "7"]) for _ in range(2))
        equation = f"A{rng.choice('+-*/')}{a}{rng.choice('=<>=')}{b}{rng.choice('+*')}2"
        name = rng.choice(["digit_unk_solver"] * 4 + ["num_unk_solver"])
        tried = apply_operator(name, (equation, "A"))
        assert search_operator(name, (equation, "A"), always=True) == tried, (name, equation)
        kinds.add(type(tried))
    assert kinds == {Fraction, tuple}


def test_orderings_agree_with_brute_force():
    rng = random.Random(0)
    for _ in range(25):
        facts = [x for _ in range(rng.randint(2, 5)) for x in (*rng.sample("abcd", 2), ">")]
        operands = (tuple("abcd"), tuple(facts))
        try:
            tried = apply_operator("list_cond_max_min", operands)
        except NoOrderError:
            with pytest.raises(NoOrderError):
                search_operator("list_cond_max_min", operands, always=True)
            continue
        found = search_operator("list_cond_max_min", operands, always=True)
        assert found.rivals.keys() == tried.rivals.keys()
        assert all(found[i] == tried[i] for i in range(4) if i not in tried.rivals)


@pytest.mark.parametrize("backend", ["auto", "z3", "tree"])
def test_searches_too_large_to_try_in_full(backend):
    chain = list(zip(NAMES, NAMES[1:], strict=False))
    assert solve_graph(ordering(chain, 5), backend).answer == "n4"
    fork = [*chain[:-1], ("n9", "n11")]
    assert solve_graph(ordering(fork, 10), backend).answer == "n9"
    assert solve_graph(ordering(fork, 11), backend).status == "underdetermined"
    assert solve_graph(ordering([*chain, ("n11", "n0")], 1), backend).status == "inconsistent"
    assert solve_graph("ask digit_unk_solver('SEND+MORE=MONEY', 'M')", backend).answer == 1
    assert solve_graph("ask digit_unk_solver('ABCDEF*3=BCDEFA', 'F')", backend).answer is None
    assert solve_graph("ask digit_unk_solver('1ABCDE*3=ABCDE1', 'A')", backend).answer == 4


def model_of(notation):
    solver = z3.Solver(ctx=z3.Context())
    solver.from_string(lower(QuantityGraph.from_notation(notation), "smtlib"))
    assert solver.check() == z3.sat
    return {name.name().partition("!")[::2]: str(solver.model()[name]) for name in solver.model()}


def test_smtlib_states_the_search_itself():
    model = model_of("x = 2 * digit_unk_solver('A7+1B=62', 'A'); ask x")
    assert (model["x", ""], model["A", "0"], model["B", "0"]) == ("8", "4", "5")
    model = model_of("ask list_get(list_cond_max_min(['Al', 'B|'], ['Al', 'B|', '<']), 1)")
    assert {key[1]: rank for key, rank in model.items()} == {"Al": "1", "2": "2"}
