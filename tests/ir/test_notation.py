import contextlib
import os
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

from neurosym.compiler.lowerings import TARGETS, lower
from neurosym.errors import LimitError, NeurosymError, NotationError
from neurosym.ir.graph import Domain, QuantityGraph
from neurosym.ir.nodes import COMPARISONS, INFIX
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import SCHEMAS
from neurosym.solvers.exact.graph_solver import solve_graph

read = QuantityGraph.from_notation


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3", 7), ("10 - 3 - 2", 5), ("12 / 3 / 2", 2), ("12/3/2", 2), ("2^3^2", 512),
        ("-2^2", -4), ("(-2)^2", 4), ("2^-1", "1/2"), ("2**3", 8), ("8/2^2", 2), ("2^4/2", 8),
        ("6 / 1/2", 3), ("-3/4", "-3/4"), ("1 - -1", 2), ("3 × 4 ÷ 6 − 1", 1), ("5²", 25),
        ("7 // 2", 3), ("7 % 4", 3), ("7%4", 3), ("7 % -4", -1), ("15% * 40", 6),
        ("50% - 10%", "2/5"), ("$1,200.50", "2401/2"), ("1_000", 1000), (".5", "1/2"),
        ("1.5e3", 1500), ("2(3 + 4)", 14), ("(1 + 1)(2 + 2)", 8), ("sqrt(49)", 7),
        ("floor(7/2)", 3), ("ceil(7/2)", 4), ("round(2.5)", 3), ("round(2.345, 2)", "47/20"),
        ("max(1, 5, 3)", 5), ("min([4, 2])", 2), ("sum([1, 2, 3,])", 6), ("mean(1, 2)", "3/2"),
        ("len([100,200])", 2), ("sum(list_odd(1, 5))", 9), ("GCD(12, lcm(2, 9))", 6),
        ("Change.Decrease(start=9, delta=2)", 7), ("1 + partwhole(parts: (2, 3))", 6),
    ],
)  # fmt: skip
def test_expressions(expression, value):
    solution = solve_graph(f"x = {expression}\nask x")
    assert solution.answer == Fraction(value)
    assert solve_graph(solution.graph.to_notation()).answer == Fraction(value)


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        ("```text\r\nx == 2  # two\r\n\r\nASK: x?\r\n```", "x = 2; ask x"),
        ("\ufeff3x + 5 = 20.\nask(x)", "3 * x + 5 = 20; ask x"),
        ("count a = 2, b", "count a, b; a = 2"),
        ("count n; positive n", "natural n"),
        ("x = ?", "real x"),
        ("0 ≤ d ≤ 9; d ≠ 4", "0 <= d; d <= 9; d != 4"),
        ("y = x·x", "y = x * x"),
        ("a = 'Ana'; b = “Bo”", 'a = "Ana"; b = "Bo"'),
        (
            "left = decrease(\n  delta=3,  # eaten\n  start=12,\n)",
            "Change.Decrease(start=12, delta=3, result=left)",
        ),
    ],
)
def test_loose_spellings(loose, strict):
    assert read(loose) == read(strict)
    assert read(loose).to_notation() == strict.replace("; ", "\n")


def test_any_word_can_be_a_name():
    text = "count = 2; ask = 3; 사과 = count * ask; E = I + 사과; I = सेब; सेब = 1; ask E"
    assert solve_graph(text).answer == 7


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("a = 1\nb = a +\n", 2, 8, "expected a number"),
        ("a = 12 apples", 1, 8, "found 'apples'"),
        ("a = (1 +\n2", 1, 5, "never closed"),
        ("a = 'Ana", 1, 5, "never closed"),
        ("a = 1 @ 2", 1, 7, "no meaning"),
        ("total", 1, 6, "ask x"),
        ("Change.Decrese(start=1)", 1, 1, "did you mean Change.Decrease"),
        ("Change.Decrease(start=1, result=x)", 1, 1, "also needs delta"),
        ("Change.Decrease(1, 2, x)", 1, 17, "role's name"),
        ("Ratio(ratio=1, ratio=2)", 1, 16, "twice"),
        ("Product(factors=2, product=x)", 1, 17, "takes a list"),
        ("x = fdiv(1)", 1, 5, r"takes \(number, number\)"),
        ("x = y(2)", 1, 5, "to multiply"),
        ("x = 6/2y", 1, 8, "multiply or divide"),
        ("x = [1,000]", 1, 7, "no comma"),
        ("ask a\nask b", 2, 1, "one quantity"),
        ("x = __import__('os')", 1, 5, "no schema or operator"),
    ],
)
def test_faults_are_pointed_at(text, line, column, message):
    with pytest.raises(NotationError, match=message) as caught:
        read(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    *_, excerpt, caret = str(caught.value).split("\n")
    assert excerpt == "  " + text.split("\n")[line - 1]
    assert caret == " " * (column + 1) + "^"


def test_the_caret_allows_for_wide_letters():
    with pytest.raises(NeurosymError) as caught:
        QuantityGraph.from_notation("사과 = 3 @ 4")
    assert str(caught.value).endswith("\n  사과 = 3 @ 4\n           ^")


@pytest.mark.parametrize(
    "text",
    [
        "x = " + "(" * 999 + "1" + ")" * 999,
        "x = " + "Product(factors=[" * 99 + "1" + "])" * 99,
        "x = " + "-" * 9999 + "1",
        "x = " + "9" * 5000,
        "x = 1e999999999",
        "#" * 500_001,
    ],
    ids=len,
)
def test_oversized_text_is_a_limit(text):
    with pytest.raises(LimitError):
        read(text)
    assert solve_graph(text).status == "limit"


def test_long_expressions_round_trip():
    graph = read("_2 = 0; x = _2 + " + " + ".join(["1"] * 1500) + "; ask x")
    assert read(graph.to_notation()) == graph
    assert solve_graph(graph.to_notation()).answer == 1500


def random_graph(rng):
    graph = QuantityGraph()
    values = [0, 1, -2, Fraction(1, 3), Fraction(-7, 2), "Ana", 'a"\\\n#', "3", (1, "b"), ()]
    names = ["a", "ask", "count", "é", "사과", "sum", "Ratio", "_1", "_2"]
    for name in rng.sample(names, 3):
        value = rng.choice([None, *values])
        graph.add_quantity(name, value, domain=rng.choice(list(Domain)), unit="a\nb = 1")

    def term(depth=0):
        if depth < 3 and rng.random() < 0.4:
            op = rng.choice(list(INFIX if rng.random() < 0.7 else OPERATORS))
            operands = [term(depth + 1) for _ in OPERATORS[op].operands]
            result = graph.fresh_name() if rng.random() < 0.9 else term(3)
            return graph.add_operator(op, operands, result).result
        return rng.choice(names) if rng.random() < 0.5 else graph.literal(rng.choice(values))

    for _ in range(rng.randint(0, 4)):
        if rng.random() < 0.5:
            graph.add_comparison(rng.choice(["=", *COMPARISONS]), term(), term())
        else:
            schema = rng.choice(list(SCHEMAS.values()))
            roles = {r: [term(), term()] if r == schema.many else term() for r in schema.roles}
            graph.add_schema(schema.sense, roles)
    graph.ask(term())
    return graph


@pytest.mark.slow
def test_random_graphs_round_trip():
    for seed in range(600):
        graph = random_graph(random.Random(seed))
        assert read(graph.to_notation()) == graph, seed
        twin = QuantityGraph.from_json(graph.to_json())
        assert (twin.quantities, twin.nodes) == (graph.quantities, graph.nodes), seed


@pytest.mark.slow
def test_nonsense_graphs_get_a_status_and_lower_or_say_why():
    statuses, lowered = set(), set()
    for seed in range(int(os.environ.get("NEUROSYM_SEEDS", 60)) * 20):
        graph = random_graph(random.Random(seed))
        solution = solve_graph(graph, ("auto", "tree", "z3", "sympy")[seed % 4], work=200_000)
        assert solution.explain(), seed
        statuses.add(solution.status)
        for target in TARGETS:
            with contextlib.suppress(NeurosymError):
                assert lower(graph, target), seed
                lowered.add(target)
    assert statuses >= {"solved", "underdetermined", "inconsistent", "unsupported"}
    assert lowered == set(TARGETS)


@pytest.mark.slow
def test_mangled_notation_reads_or_gets_a_clear_error():
    rng = random.Random(0)
    pieces = [*"()[],=<>+-*/^%#'\"\\\n;.:?$²· 0x", "ask ", "count ", "1e9", "Ratio(", "\x00"]
    readable = 0
    for _ in range(1500):
        text = random_graph(rng).to_notation()
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.randint(0, 3) :]
        try:
            graph = read(text)
        except NeurosymError:
            continue
        readable += 1
        assert read(graph.to_notation()) == graph, text
    assert 50 < readable < 1400


def test_the_manual_s_examples_give_what_it_says():
    manual = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
    examples = re.findall(r"```\n([^`]*?ask [^\n]*# (\S+)\n)```", manual)
    assert len(examples) >= 3
    for notation, answer in examples:
        assert solve_graph(notation).to_dict()["answer"] == answer
