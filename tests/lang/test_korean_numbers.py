import random
from fractions import Fraction
from itertools import pairwise

import pytest

from neurosym.errors import LimitError
from neurosym.lang.ko.phrases import read_phrases
from neurosym.lang.spans import MentionKind


def found(text):
    return [(text[m.start : m.end], m.value) for m in read_phrases(text)]


def cases(kind, table):
    """Each row is a text with its one mention in brackets, and the value."""
    return [(kind, *row.strip().rsplit(" = ", 1)) for row in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("kind", "marked", "value"),
    cases(
        MentionKind.CARDINAL,
        """
        사과 [12]개를 = 12
        [1,250]원 = 1250
        [3.5]kg = 7/2
        기온은 [-3]도 = -3
        [마이너스 4]도 = -4
        [3만 5천] 원 = 35000
        [3만 5000]원 = 35000
        [1억 2000만]을 = 120000000
        [2.5만] 명 = 25000
        [3천 5백]원 = 3500
        [4만]보다 큰 = 40000
        [3조 5000억] 원 = 3500000000000
        [만] 원짜리 = 10000
        [만 5천] 원 = 15000
        [오천] 원 = 5000
        [삼만 오천]원 = 35000
        [삼십오]를 = 35
        답은 [오천]이다 = 5000
        [삼십]일 동안 = 30
        [5만] 원권 = 50000
        [5]만 남았다 = 5
        [3]만큼 = 3
        [3]조 학생 = 3
        [2] 조각 = 2
        만 [12]세 = 12
        [4]세대 = 4
        [한] 봉지에 = 1
        [두]개 = 2
        [두] 배 = 2
        [세]자리 수 = 3
        [네] 과일 = 4
        [다섯]명 = 5
        [열] 개 = 10
        [열두] 살 = 12
        [스무] 장 = 20
        [스물한] 명 = 21
        [서른 다섯] 권 = 35
        [하나]를 = 1
        [둘] 중 = 2
        과일을 [한] 종류씩 = 1
        운동을 [한] 번 했다 = 1
        [하루]에 = 1
        [이틀] 동안 = 2
        [이레] 동안 = 7
        쌀 [석] 되 = 3
        [보름] 뒤 = 15
        [일]주일 = 1
        [이]등분하면 = 2
        [7]cm2 = 7
        [7] m^3 = 7
        [7]cm² = 7
        [세] = 3
        [십] = 10
        [영] = 0
        """,
    )
    + cases(
        MentionKind.FRACTION,
        """
        [2/3]를 = 2/3
        [1 2/5]L = 7/5
        [3분의 2]를 = 2/3
        [삼분의 이]만큼 = 2/3
        [2와 3분의 1] = 7/3
        [2와 1/3]로 나눈다 = 7/3
        [절반]을 = 1/2
        그 [반]을 = 1/2
        [반]으로 접어 = 1/2
        고구마의 [반]을 이웃에게 = 1/2
        빵의 [반]을 먹었다 = 1/2
        """,
    )
    + cases(
        MentionKind.PERCENT,
        """
        [25%]를 = 1/4
        [25 퍼센트] = 1/4
        [이십 퍼센트] = 1/5
        [20프로]를 = 1/5
        [3할 2푼 5리] = 13/40
        """,
    )
    + cases(
        MentionKind.ORDINAL,
        """
        [첫 번째]로 = 1
        [첫째] = 1
        [첫]날 = 1
        [두번째]에 = 2
        [3 번째] = 3
        소수 [셋째] 자리 = 3
        [열한 번째] = 11
        [다섯째 번] 수 = 5
        """,
    )
    + cases(
        MentionKind.IMPLIED,
        """
        [일]의 자리 = 1
        [십]의자리 = 10
        [십만]의 자리 = 100000
        [정육각형]의 = 6
        [7각형] = 7
        [직각삼각형] = 3
        [이등변삼각형] = 3
        [오각기둥] = 5
        [사각뿔] = 4
        [정십이면체] = 12
        """,
    ),
)
def test_one_mention(kind, marked, value):
    (mention,) = read_phrases(marked.replace("[", "").replace("]", ""))
    assert (mention.start, mention.end) == (marked.index("["), marked.index("]") - 1)
    assert (mention.value, mention.kind) == (Fraction(value), kind)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5-3", ["5", "3"]),
        ("5 -3", ["5", "3"]),
        ("1,2,3", ["1", "2", "3"]),
        ("3, 1/2", ["3", "1/2"]),
        ("2와 1/3의 합", ["2", "1/3"]),
        ("2시간 반", ["2", "반"]),
        ("5만 3번 쓴다", ["5", "3"]),
        ("3조 5명", ["3", "5"]),
        ("십과 일의 자리", ["십", "일"]),
        ("한 반에 20명", ["한", "20"]),
        ("3학년 2반", ["3", "2"]),
        ("3 열에", ["3"]),
        ("둘째 열 자리", ["둘째"]),
        ("30분의 휴식", ["30"]),
    ],
)
def test_neighbours_stay_apart(text, expected):
    assert [written for written, _ in found(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "영수네 반 학생",
        "우리 반은",
        "희수의 반에는",
        "반지름을 반올림하여",
        "문을 열고",
        "줄넘기를 한 학생",
        "가장 많이 한 사람",
        "출발 한 뒤",
        "이 수는",
        "일을 하고",
        "사과를 사 오고 구 모양 공을 팔 수",
        "만일 천사가 만두를 만들면",
        "천을 자른다",
        "둘레와 세로",
        "몇 개가 필요하나요?",
        "정사각형 직사각형 정육면체 직육면체 다각형",
        "이등분선",
        "될 수 있는 한 많이 세면",
        "몇 번째",
        "",
    ],
)
def test_words_spelt_like_numbers(text):
    assert found(text) == []


def sino(number):
    """The number spelt out, by the schoolbook rule."""
    text = ""
    for scale, name in ((10**8, "억"), (10**4, "만"), (1, "")):
        group = number // scale % 10**4
        for place, word in ((1000, "천"), (100, "백"), (10, "십"), (1, "")):
            if digit := group // place % 10:
                text += "" if digit == 1 and word else " 일이삼사오육칠팔구"[digit]
                text += word
        text += f"{name} " * bool(group)
    return text.strip()


def test_spelt_out_prices_read_back():
    rng = random.Random(0)
    for _ in range(300):
        number = rng.randrange(1, 10 ** rng.randint(1, 10)) * 10
        assert found(f"값은 {sino(number)} 원이다") == [(sino(number), number)]


def test_any_text_gives_mentions_in_order():
    rng = random.Random(0)
    pieces = "0 3 12 1/2 . , - % 만 천 십 억 조 이 삼 분의 와 열 두 한 반 째 할 각형 의 자리 원"
    for _ in range(1500):
        text = "".join(rng.choices([*pieces.split(), *"    "], k=12))
        mentions = read_phrases(text)
        assert all(0 <= m.start < m.end <= len(text) for m in mentions)
        assert all(first.end <= second.start for first, second in pairwise(mentions))


def test_a_vast_number_is_refused():
    with pytest.raises(LimitError):
        read_phrases("9" * 5000 + "개")
