"""Trees run directly, written back from their graph, and as Python, which must all agree."""

import contextlib
import io
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

from neurosym.compiler.lowerings import TARGETS, lower
from neurosym.compiler.tree.reader import TREE_OPERATORS, tree_to_graph
from neurosym.errors import LimitError, LoweringError, NeurosymError, TreeError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.operators.operands import read_literal
from neurosym.ir.operators.python_helpers import show
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.exact.tree_solver import solve_tree

read = QuantityGraph.from_notation
SEEDS = int(os.environ.get("NEUROSYM_SEEDS", 60))
NAMES = {*(name.upper() for name in TREE_OPERATORS), "LIST_SOL", "LIST_EOL", "LIST_POP"} - {"LIST"}

EXAMPLES = {
    "5 8 ADD 20 SUB 3 MUL 4 DIV": "-5.25",
    "2 3 DIV": "0.67",
    "-9 2 FDIV": "-5",
    "6.5 0.4 MOD": "0.1",
    "216 1/3 POW": "6",
    "3 1/2 POW": "1.73",
    "2 -2 POW": "0.25",
    "3 8 SUB ABS": "5",
    "3.05 1 CEIL 2301 3 CEIL ADD": "2404",
    "587 1 1 ADD FLOOR": "580",
    "1.25 1 ROUND": "1.3",
    "7 2 COMB 12 2 DIV 2 PERM ADD": "51",
    "12 18 GCD 4 6 LCM MUL": "72",
    "{ 8 3 6 } 2 LIST_MAX 1 LIST_MIN SUB": "3",
    "{ Ana Bo } { 2/3 0.7 } 1 LIST_MAX LIST_INDEX LIST_POP LIST_GET": "Bo",
    "5 20 5 LIST_ARANGE LIST_MEAN": "12.5",
    "3 9 LIST_ODD LIST_SUM 0 6 LIST_EVEN LIST_LEN ADD": "28",
    "36 LIST_GET_DIVISOR 4 LIST_MORE 18 LIST_LESS LIST_LEN": "3",
    "1 9 1 LIST_ARANGE 4 LIST_MORE_EQUAL 6 LIST_LESS_EQUAL LIST2NUM": "456",
    "{ 0 4 7 } 2 LIST_GET_PERM 1 LIST_MIN": "40",
    "{ 0 4 7 } 2 LIST_GET_PRODUCT LIST_LEN": "6",
    "{ P Q R } 2 LIST_GET_PERM 3 LIST_GET": "QP",
    "{ 3 33 3 } 3 LIST_FIND_NUM": "2",
    "1 20 1 LIST_ARANGE 6 -1 LIST_DIVIDE_AND_REMAIN 1 LIST_GET": "5",
    "{ 352 530 58 } 10 5 LIST_SEARCH_FIXED_DIGIT LIST_SUM": "410",
    "1 10 1 LIST_ARANGE 3 LIST_DIVISIBLE SET_DIFFERENCE LIST_LEN": "7",
    "{ 1 2 } { 2 5 } SET_UNION LIST_SUM": "8",
    "12 LIST_GET_DIVISOR 18 LIST_GET_DIVISOR SET_INTERSECT LIST_SUM": "12",
    "2 10 POW NUM2LIST LIST_SUM": "7",
    "{ 89 12 } LIST_NUM2SUM LIST_SUM": "20",
    "{ u v w } { u v < w v > } LIST_COND_MAX_MIN 1 LIST_GET": "w",
    "4A2 GEN_POSSIBLE_LIST 9 LIST_DIVISIBLE 4A2 A LIST_FIND_UNK": "3",
    "A7+1B=62 A DIGIT_UNK_SOLVER 2 MUL": "8",
    "2.A>2.6 A DIGIT_UNK_SOLVER LIST_SUM": "24",
    "12/A=A+1 A NUM_UNK_SOLVER": "3",
    "1A=112 A NUM_UNK_SOLVER": "12",
    "SEND+MORE=MONEY M DIGIT_UNK_SOLVER": "1",
}


def tree(short):
    words = short.replace("{", "LIST_SOL").replace("}", "LIST_EOL").split()
    return " ".join(f"[OP_{word}]" if word in NAMES else word for word in words)


def printed(graph):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(lower(graph, "python"), {})  # noqa: S102
    return output.getvalue().removesuffix("\n")


def three_ways(graph):
    written = solve_tree(lower(graph, "tree"))
    return {show(solve_graph(graph).answer), show(written.answer), printed(graph)}


@pytest.mark.parametrize(("short", "answer"), EXAMPLES.items())
def test_examples(short, answer):
    assert show(solve_tree(tree(short)).answer) == answer
    assert three_ways(tree_to_graph(tree(short).replace("[OP_", "["))) == {answer}


def test_the_examples_use_all_fifty_operators():
    assert len(NAMES) == 50
    assert set(re.findall(r"\[OP_(\w+)\]", " ".join(map(tree, EXAMPLES)))) == NAMES


@pytest.mark.slow
def test_gold_trees(data_dir):
    gold = {}
    for path in sorted((data_dir / "dmath").glob("*.json")):
        for key, row in json.loads(path.read_text(encoding="utf-8")).items():
            for language in ("en", "ko"):
                gold[row[f"solution_abst_{language}"], row[f"answer_{language}"]] = key
    wrong = {
        key
        for (text, answer), key in gold.items()
        if three_ways(tree_to_graph(text)) != {show(read_literal(answer))}
    }
    assert len(gold) > 1000
    assert wrong <= {"33", "711", "970"}  # labels that their own trees contradict


@pytest.mark.parametrize(
    ("graph", "short"),
    [
        ("Change.Decrease(start=x, delta=3, result=9); ask x", "9 3 ADD"),
        ("Compare.Ratio(compared=12, reference=x, ratio=0.5); ask x", "12 0.5 DIV"),
        ("6 / x = 42; ask x", "6 42 DIV"),
        ("positive x; x * x = 49; ask x", "49 0.5 POW"),
        ("positive x; 6 * x * x = 294; ask x", "294 6 DIV 0.5 POW"),
        ("positive w; w * (w + 3) = 40; ask w", "3 3 MUL 4 40 MUL ADD 0.5 POW 3 SUB 2 DIV"),
        ("x * x = 49; x < 0; ask x", "0 49 0.5 POW SUB"),
        ("3 * x + 2 = x + 10; ask x", "10 2 SUB 3 1 SUB DIV"),
        ("a + b = 35; 2 * a + 4 * b = 94; ask b", "94 35 2 MUL SUB 4 2 SUB DIV"),
        ("a + b = 9; ask 2 * a + 2 * b", "9 2 MUL"),
        ("xs = [8, 3]; ask max(xs) - min(xs)", "{ 8 3 } 1 LIST_MAX 1 LIST_MIN SUB"),
        (
            "ask 1 + len(gen_possible_list('A5'))",
            "1 { A5 GEN_POSSIBLE_LIST } LIST_POP LIST_LEN ADD",
        ),
    ],
)
def test_graphs_are_rearranged(graph, short):
    assert lower(read(graph), "tree") == tree(short)
    assert solve_tree(tree(short)).answer == solve_graph(graph).answer


@pytest.mark.parametrize(
    ("graph", "why"),
    [
        ("x * x = 49; ask x", "two solutions"),
        ("positive w; w * w * (w + 3) = 20; ask w", "not linear"),
        ("0 / x = 2; ask x", "zero"),
        ("count a, b; 4 * a + 3 * b = 10; ask b", "whole numbers"),
        ("count n; n % 7 = 3; 10 < n < 20; ask n", "one way only"),
        ("2 ^ x = 8; ask x", "logarithm"),
        ("a + b = 3; ask a", "do not fix a"),
        ("a + b = 3; a + b = 4; ask a", "clash"),
        ("x = 1 + 1; x = 1 + 2; ask x", "clash"),
        ("x = 1 / 0; ask x", "zero"),
        ("ask [1, 2]", "is a list"),
        ("ask list_get(['12'], 1)", "would not be read as a word"),
        ("ask list_get(['[OP_ADD]'], 1)", "would not be read as a word"),
    ],
)
def test_where_no_tree_exists_it_says_why(graph, why):
    with pytest.raises(LoweringError, match=f"no tree exists: .*{why}"):
        lower(read(graph), "tree")
    assert solve_graph(graph, "tree").answer is None


def test_a_label_keeps_its_spaces_through_a_tree():
    assert solve_graph("ask list_get(['ice tea', 'milk'], 1)", "tree").answer == "ice tea"


def random_list(rng, made):
    if made and rng.random() < 0.25:
        return rng.choice(made)
    if len(made) > 6 or rng.random() < 0.3:
        text = rng.choice(["list_arange(2, 14, 1)", "[4, 9, 6, 4]", "gen_possible_list('1A')"])
    else:
        forms = ["list_more({L}, {N})", "list_divisible({L}, 2)", "list_num2sum({L})", "[{N}, {N}]"]
        forms += ["set_union({L}, {L})", "set_intersect({L}, {L})", "set_difference({L}, {L})"]
        text = fill(rng, rng.choice(forms), made)
    made.append(f"list{len(made)}")
    made.lines.append(f"{made[-1]} = {text}")
    return made[-1]


def fill(rng, form, made):
    def part(match):
        made.room -= 1
        if made.room < 0:
            return "[1, 8]" if match[1] == "L" else "3"
        if match[1] == "L":
            return random_list(rng, made)
        return fill(rng, rng.choice(["5", "len({L})", "list_sum({L})", "({N} + {N})"]), made)

    return re.sub(r"\{([LN])\}", part, form)


class Lists(list):
    def __init__(self):
        self.lines, self.room = [], 25


@pytest.mark.slow
def test_shared_lists_find_their_way_through_the_stacks():
    answers = set()
    for seed in range(5 * SEEDS):
        made = Lists()
        asked = fill(random.Random(seed), "list_sum({L}) - 2 * list_sum({L})", made)
        found = three_ways(read("\n".join([*made.lines, f"ask {asked}"])))
        assert len(found) == 1, seed
        answers |= found
    assert len(answers) > 30


@pytest.mark.parametrize(
    ("short", "message"),
    [
        ("", "empty"),
        ("1 ADD", r"token 2 \('\[OP_ADD\]'\): needs 2"),
        ("1 2 [OP_AD]", r"token 3 .* did you mean \[OP_ADD\]"),
        ("1 Ana ADD", "token 3 .* needs a number"),
        ("{ 1 2", "token 1 .* never closed"),
        ("{ 1 2 }", "token 4 .* must end with a number"),
        ("LIST_LEN", "token 1 .* needs 1 list"),
        ("A+=3 A DIGIT_UNK_SOLVER", "token 3 .* not an equation"),
    ],
)
def test_a_malformed_tree_names_its_token(short, message):
    with pytest.raises(TreeError, match=message):
        solve_tree(tree(short))


@pytest.mark.parametrize(
    ("short", "status", "reason"),
    [
        ("1 0 DIV 2 ADD", "inconsistent", "token 3 ('[OP_DIV]'): nothing can be divided by zero"),
        ("{ 1 } 2 LIST_GET", "inconsistent", "token 5 ('[OP_LIST_GET]')"),
        ("A+B=1 A DIGIT_UNK_SOLVER", "underdetermined", "0 or 1"),
        ("A+B=19 A DIGIT_UNK_SOLVER", "inconsistent", "no value fits"),
        ("{ a b c } { a b > } LIST_COND_MAX_MIN 1 LIST_GET", "underdetermined", "place 1 open"),
    ],
)
def test_a_tree_with_no_answer_has_a_status(short, status, reason):
    solution = solve_tree(tree(short))
    assert (solution.status, solution.answer) == (status, None)
    assert reason in solution.reason


@pytest.mark.slow
def test_mangled_trees_give_a_result_or_a_clear_error():
    rng = random.Random(0)
    words = sorted({word for short in EXAMPLES for word in tree(short).split()})
    words += ["1/0", "[OP_", "[]", "\x00", "9" * 30, "-0.5", "'", "A=B", "٣"]
    seen = Counter()
    for _ in range(25 * SEEDS):
        tokens = tree(rng.choice(list(EXAMPLES)[:-1])).split()
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(tokens))
            tokens[at : at + rng.randint(0, 1)] = [rng.choice(words)]
        text = " ".join(tokens)
        try:
            solution = solve_tree(text, work=50_000)
        except TreeError:
            seen["malformed"] += 1
            continue
        seen[str(solution.status)] += 1
        assert solution.explain()
        assert json.dumps(solution.to_dict())
        if solution.status == "solved":
            assert three_ways(solution.graph) == {show(solution.answer)}, text
        elif solution.status != "limit":
            for target in TARGETS:
                with contextlib.suppress(NeurosymError):
                    assert lower(solution.graph, target)
    assert min(seen[kind] for kind in ("malformed", "solved", "inconsistent", "limit")) > 0


def test_deep_and_doubling_graphs():
    assert three_ways(tree_to_graph(tree("0" + " 1 ADD" * 3000))) == {"3000"}
    doubling = read("x0 = 1;" + "".join(f"x{i + 1} = x{i} + x{i};" for i in range(40)) + "ask x40")
    assert printed(doubling) == str(2**40)
    with pytest.raises(LimitError, match="10,000 tokens"):
        lower(doubling, "tree")


def test_huge_work_is_a_limit_in_a_thread_with_little_memory():
    pytest.importorskip("resource")
    huge = [
        "9 9 9 9 POW POW POW",
        "1 1000000000000 1 LIST_ARANGE LIST_LEN",
        "1 14 1 LIST_ARANGE 14 LIST_GET_PERM LIST_LEN",
        "{ 1 2 } 500 LIST_GET_PRODUCT LIST_LEN",
        "1.5 1000000000 ROUND",
        "1.5 1000000000 CEIL",
        "1000000000 500000000 COMB",
        "10 30 POW LIST_GET_DIVISOR LIST_LEN",
        "ABCDEFGHIJKL GEN_POSSIBLE_LIST LIST_LEN",
        "2 1/1000000 POW",
        "1 " * 10_001,
    ]
    script = """
import json, resource, sys
from concurrent.futures import ThreadPoolExecutor
from neurosym.solvers.exact.tree_solver import solve_tree
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
print(*(s.status for s in ThreadPoolExecutor(1).map(solve_tree, json.load(sys.stdin))))
"""
    trees = json.dumps(list(map(tree, huge)))
    run = subprocess.run(
        [sys.executable, "-c", script], input=trees, text=True, capture_output=True
    )
    assert run.stdout.split() == ["limit"] * len(huge), run.stderr


def test_a_program_is_short_and_stands_alone():
    graph = read("price = 2.5; Product(factors=[price, 3], product=cost); x + cost = 20; ask x")
    program = lower(graph, "python")
    assert program.endswith(
        "price = Fraction('2.5')\ncost = price * 3\nx = 20 - cost\nprint(show(x))"
    )
    run = subprocess.run(
        [sys.executable, "-I", "-S", "-c", program], text=True, capture_output=True
    )
    assert run.stdout == "12.5\n"


def test_names_and_labels_cannot_disturb_a_program():
    names = "print = 2; if = 3; n = 4; ﬁ = 5; fi = 6; show = 1/2"
    graph = read(f"{names}; ask print * if + len(list_more([3, 9], n)) + ﬁ - fi + show")
    assert printed(graph) == "6.5"
    label = "'); print('no') #\n{0}\\"
    assert printed(read(f"ask list_get([{json.dumps(label)}], 1)")) == label
    assert printed(read("ask [1/4, 'a']")) == "[0.25, a]"


def test_an_irrational_answer_is_marked():
    for solution in (solve_tree(tree("2 1/2 POW")), solve_graph("ask sqrt(2)", "tree")):
        assert (solution.answer, solution.is_exact) == (Fraction("1.414213562373"), False)
        assert solution.explain().endswith("Answer: about 1.414213562373")
