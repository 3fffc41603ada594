from fractions import Fraction

import pytest
import sympy
import z3

from neurosym.compiler.sympy_lowering import graph_to_sympy, sympy_text
from neurosym.compiler.z3.lowering import graph_to_z3, smtlib_text
from neurosym.errors import LoweringError
from neurosym.ir.graph import QuantityGraph

read = QuantityGraph.from_notation


def run_script(graph):
    solver = z3.Solver(ctx=z3.Context())
    solver.from_string(smtlib_text(read(graph)))
    if solver.check() != z3.sat:
        return None
    model = solver.model()
    return next(Fraction(str(model[name])) for name in model.decls() if name.name() == "x")


@pytest.mark.parametrize(
    ("graph", "value"),
    [
        ("had = 12; Change.Decrease(start=had, delta=3, result=x); ask x", 9),
        ("count x, cars; 4 * cars + 3 * x = 10; ask x", 2),
        ("6 / x = 42; ask x", Fraction(1, 7)),
        ("x = 12 / 0; ask x", None),
        ("x = fdiv(7, -2); ask x", -4),
        ("n = 2; positive x; x ^ n = 49; ask x", 7),
        ("count n = 2.5; x = 3 ^ n; ask x", None),
        ("x = 1 + len(list_odd(1, 4 + 5)); ask x", 6),
        ("x = 4; x = len([1, 2]); ask x", None),
        ("and = 2; 사과 = 3; true = and * 사과; x = true; ask x", 6),
    ],
)
def test_smtlib_scripts_run_in_z3(graph, value):
    assert run_script(graph) == value


def test_sympy_s_own_names_stay_plain_symbols():
    equations = graph_to_sympy(read("E = 2; I = E * 3; N + S = I; N - S = E; ask N"))
    assert sympy.solve(equations)[sympy.Symbol("N")] == 4


def test_sympy_text_states_domains_and_divisors():
    assert sympy_text(read("count n; 12 / n = 0.5; ask n")).splitlines() == [
        "Eq(12, n/2)",
        "Ne(n, 0)",
        "n >= 0",
        "Contains(n, Integers)",
        "# solve for n",
    ]


@pytest.mark.parametrize("write", [sympy_text, smtlib_text])
@pytest.mark.parametrize("graph", ["gcd(x, 12) = 4; ask x", "ask list_get(['Ana'], 1)"])
def test_what_cannot_be_stated_is_refused(write, graph):
    with pytest.raises(LoweringError, match="instead"):
        write(read(graph))


def test_a_caller_adds_constraints_to_the_z3_solver():
    solver = graph_to_z3(
        read("count cars, e; n = 2; 4 * cars + 3 * e = 6 ^ n; half = e / 2; ask e")
    )
    solver.add(z3.Int("cars") > z3.Real("n") * 2, z3.Real("half") > 0)
    assert solver.check() == z3.sat
    assert [solver.model()[z3.Int(name)] for name in ("cars", "e")] == [6, 4]
    solver.add(z3.Int("e") != 4)
    assert solver.check() == z3.unsat


def test_a_caller_adds_constraints_to_the_sympy_relations():
    a, b, n = sympy.symbols("a b n")
    facts = graph_to_sympy(read("n = 2; a + b = 3 ^ n; ask a"))
    assert all(isinstance(fact, sympy.Rel) for fact in facts)
    [found] = sympy.solve([*facts, sympy.Eq(b, n * a)], dict=True)
    assert (found[a], found[b]) == (3, 6)


def test_sympy_is_told_of_a_domain_only_where_it_matters():
    facts = graph_to_sympy(read("count each; pens = 12; kids = 4; each = pens / kids; ask each"))
    assert sympy.solve(facts, dict=True)[0][sympy.Symbol("each")] == 3
    x = sympy.Symbol("x")
    assert (x >= 0) in graph_to_sympy(read("count x; x + y = 2; ask x"))
    assert (x >= 0) in graph_to_sympy(read("count x; x + 3 = 2; ask x"))
    assert (x > 0) in graph_to_sympy(read("positive x; x * x = 49; ask x"))
