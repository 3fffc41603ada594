import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
import z3

from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.schemas import Sense
from neurosym.solvers.exact import knowledge, z3_backend
from neurosym.solvers.exact.graph_solver import solve_graph

every_backend = pytest.mark.parametrize("backend", ["auto", "sympy", "z3"])

TRUE_FACTS = {
    "Change.Increase": {"start": 5, "delta": 3, "result": 8},
    "Change.Decrease": {"start": 8, "delta": 3, "result": 5},
    "Combine.PartWhole": {"parts": 5, "whole": 9},
    "Combine.Product": {"factors": 5, "product": 20},
    "Compare.Difference": {"larger": 8, "smaller": 5, "difference": 3},
    "Compare.Ratio": {"compared": 12, "reference": 4, "ratio": 3},
    "Equalize.MatchDifference": {"smaller": 5, "larger": 8, "adjustment": 3},
    "Equalize.MatchRatio": {"current": 4, "target": 12, "scale": 3},
}


def outcome(graph, backend="auto"):
    result = solve_graph(graph, backend).to_dict()
    return result["answer"] if result["status"] == "solved" else result["status"]


@every_backend
def test_shared_cases(cases_dir, backend):
    for line in (cases_dir / "graphs.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        result = solve_graph(case["graph"], backend).to_dict()
        assert (result["status"], result["answer"]) == (case["status"], case["answer"]), case


def test_shared_cases_by_tree(cases_dir):
    for line in (cases_dir / "graphs.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        result = solve_graph(case["graph"], "tree").to_dict()
        if result["status"] == "unsupported":
            assert "only trying whole numbers" in result["reason"]
        else:
            assert (result["status"], result["answer"]) == (case["status"], case["answer"]), case


@pytest.mark.parametrize("backend", ["auto", "sympy", "z3", "tree"])
@pytest.mark.parametrize("sense", TRUE_FACTS)
def test_any_role_may_be_the_unknown(sense, backend):
    for unknown, value in TRUE_FACTS[sense].items():
        roles = {**TRUE_FACTS[sense], unknown: "x"}
        text = ", ".join(f"{r}=[{v}, 4]" if r[-1] == "s" else f"{r}={v}" for r, v in roles.items())
        assert solve_graph(f"{sense}({text}); ask x", backend).answer == value


@every_backend
@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        ("6 / y = 42; ask y", "1/7"),
        ("6 / y = 0; ask y", "inconsistent"),
        ("0 / y = 2; ask y", "inconsistent"),
        ("0 / y = 0; ask y", "underdetermined"),
        ("x / x = y; x + x = 0; ask y", "inconsistent"),
        ("a / b = 0; ask a", "0"),
        ("x * 0 = 0; ask x", "underdetermined"),
        ("y = x * 0; ask y", "0"),
        ("x / (x + 1) = 3/4; ask x", "3"),
        ("1 / x + 1/3 = 1/2; ask x", "6"),
        ("positive w; w * (w + 3) = 40; ask w", "5"),
        ("x * y = 12; x + y = 7; x > y; ask x", "4"),
        ("x * x = 9; ask x * x * x * x", "81"),
        ("x * x = -1; y = 3; ask y", "inconsistent"),
        ("x ^ 3 = -8; ask x", "-2"),
        ("x ^ -1 = 4; ask x", "1/4"),
        ("sqrt(x) = 3; ask x", "9"),
        ("sqrt(x) = -3; ask x", "inconsistent"),
        ("4 ^ x = 1/8; ask x", "-3/2"),
        ("2 ^ x = 7; ask x", "unsupported"),
        ("abs(x) = 3; x < 0; ask x", "-3"),
        ("x >= 3; x <= 3; ask x", "3"),
        ("x > 3; x < 3; y = 2; ask y", "inconsistent"),
        ("positive x, y; x + y = -1; ask x", "inconsistent"),
        ("count x = 2.5; ask x", "inconsistent"),
        ("count n; n % 7 = 3; 10 < n < 20; ask n", "17"),
        ("count n; gcd(n, 12) = 4; 5 <= n <= 10; ask n", "8"),
        ("count n; gcd(n, 12) = 4; n <= 10; ask n", "underdetermined"),
        ("x ^ x = 27; ask x", "unsupported"),
        ("n = list_len(xs); y = 2; ask y", "uncertain"),
        ("a + b = 10; a - b = 2; ask len(list_odd(b, 3 * a))", "7"),
        ("mean(80, 90, x) = 88; ask x", "94"),
        ("who = list_get(['Ana', 'Bo'], 2); who != 'Ana'; ask who", "Bo"),
        ("x = 'Ana' + 1; ask x", "unsupported"),
        ("x = mod(1, 0); ask x", "inconsistent"),
        ("a = 2; b = 3; ask [a + b, a / b]", "[5, 2/3]"),
        ("ask x", "underdetermined"),
    ],
)
def test_outcomes(graph, expected, backend):
    assert outcome(graph, backend) == expected


@pytest.mark.parametrize("backend", ["auto", "z3"])
@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        ("integer n; n // -2 = 3; n % -2 = -1; ask n", "-7"),
        ("count n; ceil(n / 4) = 3; n % 4 = 1; ask n", "9"),
        ("count n; round(n / 10) = 3; floor(n, 2) = 20; n % 5 = 0; ask n", "25"),
        ("count d; 17 // d = 5; ask d", "3"),
        ("count x, y; x * y = 91; 1 < x < y; ask y", "13"),
        ("integer x, y; 2 * x + 4 * y = 7; ask x", "inconsistent"),
        ("y = sqrt(2); ask y * y", "2"),
        ("ask round(sqrt(2), 2)", "141/100"),
        ("positive c; c ^ 2 = 1 + 4; ask 10 * ceil(c)", "30"),
        ("positive x; x ^ 2 = 2; ask x", "1.414213562373"),
        ("positive x; x * x + x = 1; ask x", "0.61803398875"),
        ("x ^ 2 = 2; ask x", "underdetermined"),
    ],
)
def test_what_needs_z3(graph, expected, backend):
    assert outcome(graph, backend) == expected


@every_backend
def test_what_is_missing_is_named(backend):
    solution = solve_graph("left = had - 3; total = left + 2; other = z + 1; ask total", backend)
    assert solution.missing == ("had",)
    assert "nothing gives had" in solution.reason


@every_backend
def test_only_what_clashes_is_named(backend):
    solution = solve_graph("c + d = 1; k = 1 + 2; a + b = k; e = 2 * 4; a + b = 4; ask e", backend)
    assert solution.clashing == tuple(solution.graph.nodes[i] for i in (1, 2, 4))
    assert solution.reason.endswith("given k = 1 + 2; k = a + b; a + b = 4")


def story():
    graph = QuantityGraph("Ana had $12.50. She spent $3. Bo has twice as much. How much has Bo?")
    graph.add_quantity("had", 12.5)
    graph.add_quantity("bo", unit="dollars")
    roles = {"compared": "bo", "reference": "left", "ratio": graph.literal(2)}
    graph.add_schema(Sense.RATIO, roles, clause=(30, 51))
    roles = {"start": "had", "delta": graph.literal(3), "result": "left"}
    graph.add_schema(Sense.DECREASE, roles, clause=(16, 29))
    graph.add_operator("add", ["had", "had"], "aside")
    graph.ask("bo")
    return graph


@every_backend
def test_explanation_gives_schema_clause_and_arithmetic_in_solving_order(backend):
    assert solve_graph(story(), backend).explain().splitlines() == [
        "1. Start with 12.5 and take away 3, to find left: 12.5 − 3 = 9.5  [Change.Decrease]",
        "   From “She spent $3.”",
        "2. Find 2 times 9.5, to find bo: 9.5 × 2 = $19  [Compare.Ratio]",
        "   From “Bo has twice as much.”",
        "Answer: 19 dollars",
    ]


def test_explanation_of_equations():
    assert solve_graph("3 * x + 5 = 20; ask x").explain().splitlines() == [
        "1. Find 3 × x: 20 − 5 = 15",
        "2. Find x: 15 ÷ 3 = 5",
        "Answer: 5",
    ]
    assert "a + b = 32; a − b = 12 ⇒ a = 22" in solve_graph("a+b=32; a-b=12; ask b").explain()
    assert "2 ÷ (1/3) = 6" in solve_graph("ask 2 / (1/3)").explain()


@pytest.mark.parametrize(
    ("graph", "line"),
    [
        ("ask list_max([8, 3, 6], 2)", "1. The 2nd largest of [8, 3, 6] is 6"),
        ("buses = ceil(4.2); ask buses", "1. Find buses: 4.2 rounded up to a whole number is 5"),
        ("positive s; s * s = 49; ask s", "1. Find s: the square root of 49 is 7"),
        ("positive w; w * (w + 3) = 40; ask w", "   w × (w + 3) = 40; w is above zero ⇒ w = 5"),
        (
            "ask list_cond_max_min(['Al', 'Bo'], ['Al', 'Bo', '<'])",
            "1. An order of [Al, Bo] from the greatest that fits Al < Bo is [Bo, Al]",
        ),
    ],
)
def test_explanation_of_operators(graph, line):
    assert line in solve_graph(graph).explain().splitlines()


def test_a_clash_quotes_its_clauses():
    graph = story()
    graph.give("bo", 5)
    solution = solve_graph(graph)
    assert "“Bo has twice as much.”; “She spent $3.”" in solution.reason
    assert solution.explain().endswith(solution.reason)


def test_solutions_pickle_and_leave_the_graph_alone():
    graph = story()
    solution = solve_graph(graph)
    assert graph.to_json() == story().to_json()
    assert pickle.loads(pickle.dumps(solution)) == solution  # noqa: S301
    assert solution.values["aside"] == 25
    assert (solution.steps[0].quantity, solution.steps[0].clause) == ("left", (16, 29))


@every_backend
def test_runaway_numbers_are_a_limit(backend):
    squares = "; ".join(f"Product(factors=[x{i}, x{i}], product=x{i + 1})" for i in range(40))
    assert outcome(f"x0 = 3; {squares}; ask x40", backend) == "limit"
    assert outcome(f"positive x0; x0 * x0 = 9; {squares}; ask x40", backend) == "limit"


def test_a_search_without_end_is_a_limit(monkeypatch):
    monkeypatch.setattr(z3_backend, "SECONDS_A_CHECK", 0.05)
    assert outcome("natural a, b, c; a^3 + b^3 = c^3; ask c") == "limit"
    monkeypatch.setattr(knowledge, "MAX_SECONDS", 0)
    assert outcome("a + b = 3; a - b = 1; ask a") == "limit"


def test_an_answer_not_proved_unique_is_uncertain(monkeypatch):
    check = z3_backend._Session._check
    monkeypatch.setattr(
        z3_backend._Session,
        "_check",
        lambda self, *extra: (z3.unknown, None) if extra else check(self),
    )
    solution = solve_graph("positive x; x * x = 121; ask x", "z3")
    assert (solution.status, solution.answer) == ("uncertain", 11)


def test_misuse_raises():
    with pytest.raises(NeurosymError, match="ask total"):
        solve_graph("x = 1")
    with pytest.raises(NeurosymError, match="auto, sympy, z3, tree"):
        solve_graph("ask 1", backend="maple")
    with pytest.raises(NeurosymError, match="is text"):
        solve_graph(None)


def test_everyday_graphs_import_nothing_heavy():
    script = """
import sys
from neurosym.ir.budget import QUICK_WORK
from neurosym.solvers.exact.graph_solver import solve_graph
assert solve_graph("count a, b; a + b = 35; 2*a + 4*b = 94; ask b").answer == 12
assert solve_graph("count a, b; a + b = 35; ask b").status == "underdetermined"
assert solve_graph("a + b = 1; a + b = 2; ask b").status == "inconsistent"
quick = lambda graph: solve_graph(graph, work=QUICK_WORK)
assert quick("a + b + c = 10; a - b = 1; 2*a + 3*c = 14 + b; ask c").answer == 3
assert quick("positive x; 6 * x * x = 294; ask x").answer == 7
assert quick("count a, b; 3*a + 7*b = 101; ask a").status == "limit"
assert quick("ask len(list_arange(1, 100000, 1))").status == "limit"
assert not {"sympy", "z3", "networkx"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.slow
def test_threads_share_nothing():
    def side(n):
        graph = f"positive x; x * x = {n * n}/4; ask x"
        return solve_graph(graph, ("z3", "sympy", "auto")[n % 3]).answer

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(side, range(1, 49))) == [Fraction(n, 2) for n in range(1, 49)]
