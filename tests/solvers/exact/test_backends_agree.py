"""Seeded random graphs, on which the back ends must agree with each other and with brute force."""

import itertools
import math
import os
import random
from collections import Counter
from fractions import Fraction

import pytest

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.schemas import SCHEMAS
from neurosym.solvers.exact.graph_solver import solve_graph

SEEDS = range(int(os.environ.get("NEUROSYM_SEEDS", 60)))


def outcomes(graph, always_has_tree=False):
    solutions = {backend: solve_graph(graph, backend) for backend in ("auto", "z3", "sympy")}
    for solution in solutions.values():
        assert solution.explain()
    by_tree, auto = solve_graph(graph, "tree"), solutions["auto"]
    if by_tree.status == "unsupported" != auto.status:
        assert not always_has_tree
        assert "no tree exists" in by_tree.reason
    else:
        assert (by_tree.status, by_tree.answer) == (auto.status, auto.answer)
    return {backend: (str(s.status), s.answer) for backend, s in solutions.items()}


def hidden_story(rng):
    """Schemas that hold of known values, most of which are then hidden; and the asked one."""
    truth = {f"q{i}": Fraction(rng.randint(1, 12), rng.choice([1, 1, 2])) for i in range(2)}
    facts = []
    for _ in range(rng.randint(1, 4)):
        schema = rng.choice(list(SCHEMAS.values()))
        terms = rng.sample(list(truth), 2)
        total = f"q{len(truth)}"
        truth[total] = (sum if schema.op == "add" else math.prod)(truth[name] for name in terms)
        others = [role for role in schema.roles if role != schema.total]
        roles = {schema.many: terms} if schema.many else dict(zip(others, terms, strict=True))
        facts.append((schema.sense, {**roles, schema.total: total}))
    asked, *told = rng.sample(list(truth), rng.choice([2, 3, 3]))
    graph = QuantityGraph()
    for name in told:
        graph.add_quantity(name, truth[name])
    for sense, roles in rng.sample(facts, len(facts)):
        graph.add_schema(sense, roles)
    graph.ask(asked)
    return graph, truth[asked]


def test_schema_graphs():
    seen = Counter()
    for seed in SEEDS:
        graph, truth = hidden_story(random.Random(seed))
        found = outcomes(graph)
        assert found["auto"] == found["z3"], seed
        assert found["auto"] in [("solved", truth), ("underdetermined", None)], seed
        assert found["sympy"] in [found["auto"], ("unsupported", None)], seed
        seen[found["sympy"][0]] += 1
    assert seen["solved"] > 5 < seen["underdetermined"]
    assert seen["unsupported"] < len(SEEDS) / 10


@pytest.mark.slow
def test_linear_systems():
    seen = Counter()
    for seed in SEEDS:
        rng = random.Random(seed)
        names = "abcd"[: rng.randint(1, 4)]
        lines = [
            " + ".join(f"{rng.randint(-2, 2)} * {name}" for name in names)
            + f" = {rng.randint(-9, 9)}/2"
            for _ in range(rng.randint(1, len(names) + 1))
        ]
        found = outcomes("\n".join([*lines, f"ask {rng.choice(names)}"]), always_has_tree=True)
        assert found["auto"] == found["z3"] == found["sympy"], seed
        seen[found["auto"][0]] += 1
    assert set(seen) == {"solved", "underdetermined", "inconsistent"}


@pytest.mark.slow
def test_quadratics():
    seen = Counter()
    for seed in SEEDS:
        rng = random.Random(seed)
        a, b, c, d, x = (rng.choice([-3, -2, -1, 1, 2, 3, 4]) for _ in range(5))
        total = (a * x + b) * (x - c) - d * x + rng.choice([0, 0, 0, 1])
        graph = f"positive x; y = {a} * x + {b}; y * (x - {c}) = {d} * x + {total}; ask x"
        found = outcomes(graph, always_has_tree=True)
        assert found["auto"] == found["z3"], seed
        assert found["sympy"] in [found["auto"], ("unsupported", None)], seed
        seen[found["auto"][0]] += 1
    assert set(seen) == {"solved", "underdetermined", "inconsistent"}


TERMS = {
    "a + {k} * b": lambda a, b, k: a + k * b,
    "a * b": lambda a, b, k: a * b,
    "a ^ 2 - b": lambda a, b, k: a**2 - b,
    "(a + b) % {k}": lambda a, b, k: (a + b) % k,
    "a // {k}": lambda a, b, k: a // k,
    "abs(a - b)": lambda a, b, k: abs(a - b),
    "ceil(b / {k})": lambda a, b, k: math.ceil(Fraction(b, k)),
    "round(a / {k})": lambda a, b, k: math.floor(Fraction(a, k) + Fraction(1, 2)),
}


@pytest.mark.slow
def test_whole_numbers_against_brute_force():
    seen = Counter()
    for seed in SEEDS:
        rng = random.Random(seed)
        lines = ["integer a, b", "-3 <= a <= 3", "-3 <= b < 4", "ask a"]
        fitting = list(itertools.product(range(-3, 4), repeat=2))
        for text, function in rng.sample(list(TERMS.items()), 2):
            k, target = rng.choice([-3, -2, 2, 3]), rng.randint(-1, 2)
            lines.append(f"{text.format(k=k)} = {target}")
            fitting = [(a, b) for a, b in fitting if function(a, b, k) == target]
        answers = {a for a, _ in fitting}
        expected = ("underdetermined" if answers else "inconsistent", None)
        if len(answers) == 1:
            expected = ("solved", answers.pop())
        assert set(outcomes("\n".join(lines)).values()) == {expected}, seed
        seen[expected[0]] += 1
    assert len(seen) == 3
