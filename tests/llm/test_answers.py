import json
import re
from fractions import Fraction

import pytest

from neurosym.datasets.reader import read_problems
from neurosym.evaluation.scoring import is_correct
from neurosym.llm.answers import extract_answer, same_answer


def written(answer):
    return None if answer is None else str(answer)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("The final answer is $1,200.50.", "2401/2"),
        (r"It costs \(\boxed{\$12{,}500}\).", "12500"),
        (r"\[ \boxed{2\frac{1}{2} \text{ cups}} \]", "5/2"),
        (r"\boxed{-\dfrac{3}{8}}", "-3/8"),
        (r"\boxed{x = 4}", "4"),
        (r"The answer is \(\boxed{\text{Mina}}\).", "Mina"),
        (r"\boxed{2\sqrt{3}}", None),
        ("I will write \\boxed{answer}.\n\\boxed{6}", "6"),
        ("The answer is 8. Wait, that misses one. The answer is 9.", "9"),
        ("The answer is 5 + 3 = 8.", "8"),
        ("**Final Answer:**\n\nShe has **14** pens in 2 boxes.", "14"),
        ("### Final answer\n$-3.50", "-7/2"),
        ("#### 1. Add\n3 + 4 = 7\n#### 2. Double\n7 * 2 = 14\nSo he has 14 after 2 days.", "14"),
        ("The answer is 35%.", "35"),
        ("The answer is 48 cm^2.", "48"),
        ("The answer is 2.5 million.", "2500000"),
        ("The answer is twenty-one.", "21"),
        ("The answer is 3rd.", "3"),
        ("The final answer is (B).", "B"),
        ("The final answer is the red box.", "red box"),
        ("The final answer is Mina, with 12 figs.", "Mina"),
        ("The final answer is X.", None),
        ("6 * 4 = 24\nIn 4 weeks she saves $24 for her 2 sons. Hope this helps!", "24"),
        ("He has 3 bags of 5. So the 3 bags hold 15 plums.", "15"),
        ("10-4=6", "6"),
        ("<think>The answer is 1.</think>It is 2.", "2"),
        ("<think>The answer is 1.", None),
        ("He has 3 bags. The total cannot be determined from these 2 facts.", None),
        ("He has 3 bags. The answer is unknown.", None),
        ("The answer is 1/0.", None),
        ("3 + 4 = 7개입니다.\n정답은 7개입니다.", "7"),
        ("정답은 민준입니다.", "민준"),
        ("답: 3만 5천 원", "35000"),
        ("주어진 2개의 조건으로는 알 수 없습니다.", None),
        ("정답은 3분의 2입니다.", "2/3"),
        ("정답은 2와 4분의 1 컵입니다.", "9/4"),
        ("따라서 정답은 약 1억 2천만 명입니다.", "120000000"),
        ("한 상자에 2천 원이므로 모두 **1만 4천 원**입니다.", "14000"),
        ("정답은 3만큼입니다.", "3"),
        ("정답은 일곱 개입니다.", "7"),
        ("정답은 다섯 번째입니다.", "5"),
        ("### 최종 정답\n\n12개", "12"),
        ("정답은 정국이입니다.", "정국"),
        ('정답은 "고양이"예요.', "고양이"),
        ("정답은 (가)입니다.", "가"),
        ("정답: 정은", "정은"),
        ("정답: 사이다", "사이다"),
        ("정답은 이수입니다.", "이수"),
        ("정답은 X입니다.", None),
        ("3명이 있습니다. 정답은 없습니다.", None),
        pytest.param("정답은 " + "9" * 20_000 + "만", None, id="runaway myriads"),
        ("So the town has 1\u202f204\u00a0500 people.", "1204500"),
        (r"\boxed{12\;000}", "12000"),
        ("The answer is 3 500-gram bags.", "3"),
        ("The answer is 1 100/300.", "4/3"),
        ("It ends at \u2013$4.50 after 2 days.\nAnswer: \u2013$4.50", "-9/2"),
        ("The answer is\u201415 dollars.", "15"),
        ("The answer is 3\u20135 days.", "3"),
        (r"Of 5 rows, \(\fbox 9\) are in 2 bins.", "9"),
        ("The answer is 8 + 9.", "17"),
        ("The answer is 8 + 9, so he has 18.", "18"),
        ("The answer is 8 + 9 apples for 3 boys.", "17"),
        ("The answer is (8 + 4) / 3.", "4"),
        ("The answer is 12 (3 × 4).", "12"),
        (r"\boxed{1.2 \cdot 10^{-2}}", "3/250"),
        ("It weighs 4 x 10³ grams.", "4000"),
        (r"\boxed{2^{5}}", "32"),
        (r"\boxed{9^9^9}", None),
        ("정답은 8 + 9이므로 17개입니다.", "17"),
        ("42", "42"),
        ("Mina", "Mina"),
        ("", None),
        pytest.param("9" * 100_000, None, id="runaway digits"),
        pytest.param("1" + ",000" * 5000 + " and so the answer is 2", "2", id="runaway groups"),
    ],
)
def test_replies(reply, answer):
    assert written(extract_answer(reply)) == answer


def test_same_answer_allows_only_for_rounding():
    assert same_answer(Fraction("3.333"), Fraction(10, 3))
    assert same_answer("mina", "Mina")
    assert not same_answer(Fraction("3.3"), Fraction(10, 3))
    assert not same_answer(Fraction(3), Fraction("3.001"))
    assert not same_answer(Fraction("0.25"), Fraction("0.26"))


def test_shared_cases(cases_dir):
    cases = [json.loads(line) for line in (cases_dir / "replies.jsonl").read_text().splitlines()]
    assert [written(extract_answer(c["reply"])) for c in cases] == [c["answer"] for c in cases]


@pytest.mark.slow
def test_recorded_replies_that_end_on_the_gold_answer(data_dir):
    def states_gold(problem):
        plain = re.sub(
            r"\\!|[,{}]", lambda m: " " * (m[0] in "{}"), problem.reply.replace("{,}", "")
        )
        last = [line for line in plain.splitlines() if re.search(r"\d", line)][-1]
        return abs(problem.answer) in map(Fraction, re.findall(r"\d+(?:\.\d+)?", last))

    paths = [*data_dir.glob("llm-replies/*.jsonl"), *data_dir.glob("gsm-symbolic/*.jsonl")]
    stating = [problem for path in paths for problem in read_problems(path) if states_gold(problem)]
    right = sum(is_correct(problem, extract_answer(problem.reply)) for problem in stating)
    assert len(stating) > 2500
    assert right >= 0.99 * len(stating)
