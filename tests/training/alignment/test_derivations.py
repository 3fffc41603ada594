from fractions import Fraction

import pytest

from neurosym.datasets.reader import Problem, read_problems
from neurosym.evaluation.scoring import is_correct
from neurosym.lang.files import read_number
from neurosym.parsers.neural.constants import CONSTANTS
from neurosym.training.alignment import derive
from neurosym.training.alignment.values import answer_of, subterms
from neurosym.training.terms import Constant, Given, Unknown

SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "/"}


def written(term):
    """Mentions by value, constants after a #."""
    if isinstance(term, Given | Constant):
        return "#" * isinstance(term, Constant) + str(term.value)
    if isinstance(term, Unknown):
        return f"u{term.index}"
    args = map(written, term.args)
    return f"({SIGNS[term.op].join(args)})" if term.op in SIGNS else f"{term.op}({','.join(args)})"


def best(question, answer, **solution):
    derivations = derive(Problem(question, answer and Fraction(answer), **solution))
    if not derivations:
        return None
    equations = ["=".join(map(written, sides)) for sides in derivations[0].equations]
    return "; ".join([written(derivations[0].asked), *equations])


@pytest.mark.parametrize(
    ("question", "worked", "answer", "expected"),
    [
        ("What is 15% of 40 kg?", "<<40*15/100=6>>6", 6, "(40*3/20)"),
        ("What is 15% of 40 kg?", "<<15*.01*40=6>>6", 6, "(3/20*40)"),
        ("A $70 hat is 20% off.", "<<70*.8=56>>56", 56, "(70*(#1-1/5))"),
        ("A $70 hat is 20% off.", "<<100-20=80>>80\n<<70*80/100=56>>56", 56, "(70*(#1-1/5))"),
        ("Bo eats half of 18 figs.", "<<18/2*1=9>>9", 9, "(18*1/2)"),
        ("Bo eats 2/3 of 18 figs.", "<<18/3=6>>6\n<<6*2=12>>12", 12, "(18*2/3)"),
        ("Bo has twice Al's 7 figs.", "7 figs x 2 = 14 figs", 14, "(7*2)"),
        ("Bo has 3 dozen eggs; 5 break.", "3*12=36\n36-5=31", 31, "(36-5)"),
        ("Bo digs 1 hour 25 minutes, 3 times.", "85*3=255", 255, "(((1*#60)+25)*3)"),
        ("8 figs cost 75 cents each.", "8*$0.75=$6", 6, "(8*(75/#100))"),
        ("Bo has 3 bags of 9 figs and eats 5.", "<<3*9=27>>27\nSo 22 are left.", 22, "((3*9)-5)"),
        ("Bo and his 3 friends share 52 figs.", "52/4=13", 13, "(52/(3+#1))"),
        ("Vans hold 8, and 21 people go.", "21/8=2.625, so 3 vans", 3, "ceil((21/8),#1)"),
        (
            "Bo has 7 more than Al, and they have 31.",
            "x + (x + 7) = 31\n2x = 24\nx = 12",
            12,
            "u0; (u0+(u0+7))=31",
        ),
    ],
)
def test_worked_solutions(question, worked, answer, expected):
    assert best(question, answer, worked=worked) == expected


def test_a_number_from_nowhere_is_not_explained_away():
    assert best("Bo has 17 bags and 300 figs.", 765, worked="45*17=765") is None


@pytest.mark.parametrize(
    ("equation", "answer", "expected"),
    [
        ("X = 17.0 - 5", 12, "(17-5)"),
        ("17 - x = 5", 12, "(17-5)"),
        ("17 % 5", 2, "mod(17,5)"),
        ("x + y = 17; x - y = 5", 6, "u0; (u1+u0)=17; (u1-u0)=5"),
        ("17 - 5", None, "(17-5)"),
        ("17 - 5", 13, None),
        ("x * x = 17 - 5", 12, None),
        ("17 / (5 - 5)", 1, None),
        ("17 ** 17 ** 17", 1, None),
        ("len('abc')", 3, None),
        ("(" * 200 + "17", 17, None),
    ],
)
def test_equations(equation, answer, expected):
    assert best("The numbers are 17 and 5.", answer, equation=equation) == expected


def test_equal_mentions_are_each_used_once_and_both_orders_kept():
    problem = Problem("Bo fills 6 jars with 6 figs.", Fraction(36), equation="6*6")
    starts = [[arg.start for arg in d.asked.args] for d in derive(problem)]
    assert starts == [[9, 21], [21, 9]]


def test_tree_with_labels():
    question = "Mira has 4 pens and Jo has 9. Who has more, Mira or Jo?"
    tree = (
        "[OP_LIST_SOL] Mira Jo [OP_LIST_EOL] [OP_LIST_SOL] 4 9 [OP_LIST_EOL] 1 [OP_LIST_MAX]"
        " [OP_LIST_INDEX] [OP_LIST_POP] [OP_LIST_GET]"
    )
    (derivation,) = derive(Problem(question, "Jo", tree=tree))
    assert derivation.asked.args[0].args == (Given(0, "Mira"), Given(20, "Jo"))
    assert written(derivation.asked.args[1]) == "list_index(list(4,9),list_max(list(4,9),#1))"


def test_graph_with_an_unknown_role():
    graph = "Change.Decrease(start=had, delta=3, result=8)\nask had"
    assert best("Bo ate 3 figs and has 8 left. How many had he?", 11, graph=graph) in (
        "(3+8)",
        "(8+3)",
    )


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("A shed held 9 rakes. Some were lent and 4 remain. How many were lent?", "(9-4)"),
        ("Solve the following equation for a, and then write it down: 9 = 4 + a", None),
        ("A shed held 9 rakes. 30 more came, and 4 remain. How many were lent?", None),
    ],
)
def test_programs_need_a_story_that_fits(question, expected):
    assert best(question, 5, program=("var 9 = (4 + a)", "question q = ['a']")) == expected


@pytest.mark.parametrize("name", ["gsm8k/train.jsonl", "mawps/train.json", "dmath/train.json"])
@pytest.mark.slow
def test_most_training_problems_derive_soundly(data_dir, name):
    problems = read_problems(data_dir / name)[:150]
    found = [(problem, derive(problem)) for problem in problems]
    assert sum(bool(derivations) for _, derivations in found) >= 0.9 * len(problems)
    for problem, derivations in found:
        for derivation in derivations:
            assert is_correct(problem, answer_of(derivation))
            leaves = [n for n in subterms(derivation.asked) if isinstance(n, Constant)]
            assert all(leaf.value in CONSTANTS for leaf in leaves)


THREE_DIGITS = "list_arange(pow(#10,(3-#1)),(pow(#10,3)-#1),#1)"


@pytest.mark.parametrize("length", ["three-digit number", "3-digit number", "number of 3 digits"])
def test_bounds_point_at_the_number_of_digits(length):
    question = f"Which {length} is the least multiple of 7?"
    graph = "xs = list_arange(100, 999, 1)\nys = list_divisible(xs, 7)\nx = list_min(ys, 1)\nask x"
    derivations = derive(Problem(question, Fraction(105), graph=graph))
    expected = f"list_min(list_divisible({THREE_DIGITS},7),#1)"
    assert [written(derivation.asked) for derivation in derivations] == [expected]


def test_a_bound_that_the_question_states_is_kept():
    graph = "xs = list_arange(100, 250, 1)\nx = list_len(xs)\nask x"
    found = best("How many 3-digit numbers go up to 250?", 151, graph=graph)
    assert found == "list_len(list_arange(pow(#10,(3-#1)),250,#1))"


@pytest.mark.parametrize(
    ("question", "equation", "answer", "ways"),
    [
        ("A tile is 7 cm a side.", "7*7", 49, ["pow(7,#2)", "(7*7)"]),
        ("A fig costs 45 cents.", "45*0.01", "9/20", ["(45/#100)", "(45*#1/100)"]),
        ("2 tiles are 7 cm a side.", "2*7**2", 98, ["(2*pow(7,#2))"]),
        ("Three odd numbers in a row make 33. Find the least.", "(33-6)/3", 9, []),
        ("A shape has 9 sides. How many diagonals meet at a corner?", "9-3", 6, ["(9-#3)"]),
    ],
)
def test_restating(question, equation, answer, ways):
    derivations = derive(Problem(question, Fraction(answer), equation=equation))
    assert [written(derivation.asked) for derivation in derivations] == ways


def from_python(question, equation, answer):
    number = read_number(answer)
    return derive(Problem(question, answer if number is None else number, equation=equation))


def best_of_python(question, equation, answer):
    found = from_python(question, equation, answer)
    return written(found[0].asked).replace("list_", "") if found else None


CARDS = "카드 2, 7, 4로 세 자리 수를 만든다."
SORTED = "[100 * i[0] + 10 * i[1] + i[2] for i in [sorted([2, 7, 4]{})]][0]"


@pytest.mark.parametrize(
    ("question", "equation", "answer", "expected"),
    [
        ("밤 42개를 여섯 명이 똑같이 나눈다.", "42 // 6", "7", "(42/6)"),
        ("42를 6으로 나눈 몫은?", "42 // 6", "7", "fdiv(42,6)"),
        ("밤 45개로 6개짜리 봉지를 채운다.", "int(45 / 6)", "7", "fdiv(45,6)"),
        ("감은 9개, 밤은 15개다. 밤은 몇 개 더 많은가?", "abs(9 - 15)", "6", "(15-9)"),
        ("9와 15의 차는?", "abs(9 - 15)", "6", "abs((9-15))"),
        ("3시간 20분은 몇 분인가?", "3 * 60 + 20", "200", "((3*#60)+20)"),
        ("끈 5m에서 70cm를 썼다.", "500 - 70", "430", "((5*#100)-70)"),
        ("7.46을 반올림하여 소수 첫째 자리까지", "round(7.46, 1)", "7.5", "round(373/50,1)"),
        ("23명이 5명씩 탄다.", "23 // 5 + 1 if 23 % 5 != 0 else 23 // 5", "5", "ceil((23/5),#1)"),
        (
            "6명을 한 줄로 세운다. 맨 앞은 정해졌다.",
            "math.factorial(6 - 1)",
            "120",
            "perm((6-#1),(6-#1))",
        ),
        ("7명 중 3명을 세운다.", "math.factorial(7) / math.factorial(7 - 3)", "210", "perm(7,3)"),
        ("7명 중 3명을 세운다.", "math.comb(7, 3) * math.factorial(3)", "210", "perm(7,3)"),
        (CARDS, "math.factorial(3)", "6", "len(get_perm(list(2,7,4),3))"),
        (CARDS, SORTED.format(""), "247", "min(get_perm(list(2,7,4),3),#1)"),
        (CARDS, SORTED.format(", reverse = True"), "742", "max(get_perm(list(2,7,4),3),#1)"),
        ("8, 3, 6 중 두 번째로 작은 수", "sorted([8, 3, 6])[1]", "6", "min(list(8,3,6),2)"),
        ("8, 3, 6 중 가장 큰 수", "sorted([8, 3, 6])[-1]", "8", "max(list(8,3,6),#1)"),
        ("8, 3, 6 중 가장 큰 수", "max([8, 3, 6])", "8", "max(list(8,3,6),#1)"),
        ("4 이상 9 미만인 수의 합", "sum(range(4, 9))", "30", "sum(arange(4,(9-#1),#1))"),
        (
            "5부터 14까지 홀수의 합",
            "sum([i for i in range(5, 14 + 1) if i % 2 != 0])",
            "45",
            "sum(odd(5,14))",
        ),
        (
            "5부터 40까지 7의 배수의 개수",
            "len([i for i in range(5, 40 + 1) if i % 7 == 0])",
            "5",
            "len(divisible(arange(5,40,#1),7))",
        ),
        (
            "18의 약수의 개수",
            "len([i for i in range(1, 18 + 1) if 18 % i == 0])",
            "6",
            "len(get_divisor(18))",
        ),
        (
            "6으로도 8로도 나누면 5가 남는 가장 작은 수",
            "min([i + 5 for i in range(8, 8 * 6 + 1) if i % 8 == 0 and i % 6 == 0])",
            "29",
            "(lcm(6,8)+5)",
        ),
        (
            "9, 14, 21 중 7의 배수의 개수",
            "[i % 7 for i in [9, 14, 21]].count(0)",
            "2",
            "len(divisible(list(9,14,21),7))",
        ),
        (
            "5, 8, 6이 되풀이된다. 20번째 수는?",
            "[5, 8, 6][20 % 3 - 1]",
            "8",
            "get(list(5,8,6),(mod((20-#1),len(list(5,8,6)))+#1))",
        ),
    ],
)
def test_python_becomes_what_the_stories_write(question, equation, answer, expected):
    assert best_of_python(question, equation, answer) == expected


@pytest.mark.parametrize(
    "equation",
    [
        "'도윤' if 14 > 19 and 14 > 17 else '서아' if 19 > 17 else '하준'",
        "'서아' if max(14, 19, 17) == 19 else ('하준' if max(14, 19, 17) == 17 else '도윤')",
        "['도윤', '서아', '하준'][[14, 19, 17].index(max([14, 19, 17]))]",
    ],
)
def test_each_way_of_picking_a_name_gives_one_derivation(equation):
    question = "도윤이는 14개, 서아는 19개, 하준이는 17개를 땄다. 누가 가장 많이 땄는가?"
    expected = "get(list(도윤,서아,하준),index(list(14,19,17),max(list(14,19,17),#1)))"
    assert best_of_python(question, equation, "서아") == expected


def test_a_name_is_paired_with_its_own_amount():
    question = "자는 14cm, 붓은 19cm이다. 더 긴 것은?"
    expected = "get(list(자,붓),index(list(14,19),max(list(14,19),#1)))"
    assert best_of_python(question, "'붓' if 14 < 19 else '자'", "붓") == expected


def test_a_label_points_at_its_first_word_and_not_inside_another():
    question = "배추밭에서 배는 5개, 감은 9개를 주웠다. 배와 감 중 더 많은 것은?"
    (derivation,) = from_python(question, "'배' if 5 > 9 else '감'", "감")
    assert Given(question.index("배는"), "배") in subterms(derivation.asked)


@pytest.mark.parametrize(
    ("question", "equation", "answer"),
    [
        ("밤 5개와 감 3개는 모두 몇 개인가?", "none", "8"),
        ("밤 5개와 감 3개는 모두 몇 개인가?", "5 + 3", "9"),
        ("밤 5개와 감 3개 중 더 많은 것은?", "'배' if 5 > 3 else '감'", "배"),
        ("밤 53개에서 17개를 먹었다.", "53 - 11", "42"),
        ("8, 3, 6 중 가장 큰 수와 가장 작은 수의 차는?", "max(8, 3, 6) + min(8, 3, 6)", "11"),
        ("카드 2, 7, 4로 가장 작은 두 자리 수를 만든다.", SORTED.format(""), "247"),
        ("3과 5로 만든다.", "[i * j for i in [3] for j in [5]][0]", "15"),
        ("3과 5로 만든다.", "[i + 5 for i in [3]]", "8"),
        ("3과 5로 만든다.", "sum([x for i in [3, 5]])", "8"),
        ("3과 5로 만든다.", "open('3').read(5)", "8"),
    ],
)
def test_what_would_teach_the_wrong_thing_gives_nothing(question, equation, answer):
    assert from_python(question, equation, answer) == []


def test_a_tree_may_name_pi():
    (derivation,) = derive(Problem("지름이 9cm인 원의 둘레는?", tree="9 [OP_GET_PI] [OP_MUL]"))
    assert written(derivation.asked) == "(9*#157/50)"
