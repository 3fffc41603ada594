import json

import pytest

from neurosym.parsers.text.screening import MAX_CHARACTERS, screen


@pytest.mark.parametrize(
    "text",
    [
        "Mia has 4 pens and buys 3. How many has she？",
        "mia has 4 pens and buys 3 how many has she",
        "A rope is 9 m long. Find half its length.",
        "Mia has 4 pens and buys 3. The pens she now has are ____.",
        "Mia has 4 pens and buys 3. The number of her pens is",
        "5 pens, 2 lost. remaining?",
        "12 * (3 + 4)",
        "15% of 80",
        "area of a square with side 4",
        "Ana is taller than Bo. Bo is taller than Cy. Who is shortest",
        "José de la Cruz and 민수 share 8 crêpes. How many each?",
        "Subtract nine from twenty.",
        "A7+1B=62일 때 A는 얼마입니까?",
        "구슬 7개 중 2개를 잃었다. 남은 구슬의 수를 구하여라.",
        "한 변이 4cm인 정사각형의 넓이는",
        "12 더하기 5",
    ],
)
def test_lets_problems_through(text):
    assert screen(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        (" \n\u00a0\u200b?!", "no words"),
        ("Mia has 4 pens and buys 3.", "asks nothing"),
        ("Mia has 4 pens that are red. She buys 3 more", "asks nothing"),
        ("How many caf\udce9s?", "UTF-8"),
        ("hello there", "asks nothing"),
        ("Luis tiene 7 canicas y pierde 2. ¿Cuántas le quedan?", "English"),
        ("Léa a 7 billes et en perd 2. Combien lui en reste-t-il ?", "English"),
        ("Jan hat 7 Murmeln und verliert 2. Wie viele hat er noch?", "English"),
        ("Rui tem 7 bolas e perde 2. Com quantas fica?", "English"),
        ("Luca ha 7 biglie e ne perde 2. Quante ne restano?", "English"),
        ("Ali'nin 7 bilyesi var. 2 tanesini kaybetti. Kaç bilyesi kaldı?", "English"),
        ("У Оли 7 шаров, 2 улетели. Сколько осталось?", "English"),
        ("小明有7个球，丢了2个，还剩几个？", "English"),
        ("りんごが7個あります。민수は2個食べました。残りは何個ですか?", "English or Korean"),
        ("민수는 구슬을 7개 가지고 있습니다.", "몇 개입니까"),
    ],
)
def test_refuses_with_the_cause(text, cause):
    status, reason = screen(text)
    assert status == "unsupported"
    assert cause in reason


def test_length_limit():
    text = "How many?".rjust(MAX_CHARACTERS)
    assert screen(text) is None
    status, reason = screen(text + "?")
    assert status == "limit"
    assert "4,001" in reason


def test_real_problems(data_dir):
    rows = json.loads((data_dir / "dmath" / "dev.json").read_text(encoding="utf-8")).values()
    assert sum(screen(row["question_en"]) is not None for row in rows) <= 1
    assert not any(screen(row["question_ko"]) for row in rows)
