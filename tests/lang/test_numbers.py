import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neurosym.errors import LimitError
from neurosym.lang.en import words
from neurosym.lang.registry import get_language
from neurosym.parsers.text.numbers import read_numbers
from neurosym.parsers.text.passage import read_words


def values(text):
    return " ".join(str(number.value) for number in read_numbers(text))


DIGITS = {
    "It costs $12,500.50 or $.25.": "25001/2 1/4",
    "Cards 4,7,100 and 10,100,1000": "4 7 100 10 100 1000",
    "1,00,000 rupees, 5 650 000 cars, 12 345 ants": "100000 5650000 12345",
    "Rs 1,25,500 for 12,34,567 people; the numbers 10,20,100": "125500 1234567 10 20 100",
    "3 250 ml glasses, 4 100-page books, and on May 3 150 came": "3 250 4 100 3 150",
    "The mean of 120 150 180, or of 4 120 7": "120 150 180 4 120 7",
    "€3,75 for 12,5 m, 0,125 of it, 1.234,50 or 1 234,5": "15/4 25/2 1/8 2469/2 2469/2",
    "Plot (3,5), then add 2,4 and 6": "3 5 2 4 6",
    "7 1/2%, 7½ % and 7,5%": "3/40 3/40 3/40",
    "1\u202f250 m and 3\u00a01/2 kg": "1250 7/2",
    "１２ eggs at ５０％": "12 1/2",
    "She had plums.5 were ripe.Six were not. It was 40.Two left.": "5 6 40 2",
    "Joan has 70.0 shells , $ 5 and 20 % off": "70 5 1/5",
    r"Add $\frac{3}{4}$, $2\dfrac{1}{2}$, \frac12, 15\% and 1{,}000": "3/4 5/2 1/2 3/20 1000",
    "⅔ of 1¼ and 3⁄4 and 2 ½": "2/3 5/4 3/4 5/2",
    "Use 3 / 4 cup, then 1 1 / 2 cups. What is 96 / 8 exactly?": "3/4 3/2 96 8",
    "A 3-1/2 inch nail. What is 3-1/2?": "7/2 3 1/2",
    "Score 3\n1/2 left": "3 1/2",
    "2/5ths of it on 12/25/2020, winning 1/0": "2/5 12 25 2020 1 0",
    "What is 5-3, 5 - 3, 5 -3 or x -3?": "5 3 5 3 5 3 3",
    "From -4 to (−2.5), owing -$18, on pages 3–5": "-4 -5/2 -18 3 5",
    "A 3-digit code, a ratio of 3:4, at 3:30": "3 3 4 3 30",
    "1.5 million, $40k, a 5k run, 2.5e3": "1500000 40000 5 2500",
    "I earn 78k, put 5k in my 401k and want a $1.2M house": "78000 5000 401 1200000",
    "Offers of $40k $55k, and $10k = a deposit": "40000 55000 10000",
    "Entry to the 10k race costs $30": "10 30",
    "The cost is 3k + 2 = 14": "3 2 14",
    "The cost is 3k + 2 dollars": "3 2",
    "12 cm2, 5 m^2, 7 m^{3}, 9 (㎠), 4 (cm 2), 6 m² and an mp3": "12 5 7 9 4 6",
    "\x1b[1;32m7 figs\x1b[0m": "7",
    "2^3 and 3x4": "2 3 3 4",
    "12 1/2% and 8 per cent": "1/8 2/25",
}
WORDS = {
    "TWENTY-ONE, Ninety nine, forty - two": "21 99 42",
    "a hundred and twelve, a thousand, fifteen hundred": "112 1000 1500",
    "two thousand, three hundred and six": "2306",
    "between two hundred and three hundred": "200 300",
    "two thousand and three thousand": "2000 3000",
    "twenty five-dollar bills": "20 5",
    "one point two five, and one point more": "5/4 1",
    "It was minus three, then negative 2. Ten minus four.": "-3 -2 10 4",
    "two and a half, 2 and 1/4, one and three quarters": "5/2 9/4 7/4",
    "Order 0.7, 2 and 1/4": "7/10 2 1/4",
    "one hundred and three quarters": "403/4",
    "the sum of 2 and 1/2": "2 1/2",
    "Tom has 12 and half of them are red": "12 1/2",
    "an hour and a half": "3/2",
    "a tin and a half of paint": "3/2",
    "a pie and a half of a cake": "1/2",
    "one and a quarter times as many pennies": "5/4",
    "paid time and a half for overtime": "3/2",
    "time-and-a-half pay": "3/2",
    "half a dozen, a half-dozen, a dozen and a half, two and a half dozen": "6 6 18 30",
    "half a million and a quarter of a million": "500000 250000",
    "twice, TRIPLED, halved, three-fold, per dozen": "2 3 1/2 3 12",
    "fifteen percent": "3/20",
    "a third of them on the third day, in a third bag": "1/3",
    "up by a fourth since then, a 5th of it, seven tenths": "1/4 1/5 7/10",
    "five third graders and two-thirds": "5 2/3",
    "three quarters of a mile, a quarter as much": "3/4 1/4",
    "3 quarters, a quarter and two dimes": "3 2",
    "cut into two halves in the second half": "2",
    "It sank toward minus nine degrees. Take 20 degrees minus five degrees.": "-9 20 5",
    "two million and a half, 3 million and a half": "2500000 3500000",
    "a couple of figs, a couple more, a couple dozen; a couple met a couple of days ago": "2 2 24",
    "someone often weighs a stone": "",
}


@pytest.mark.parametrize(("text", "expected"), (DIGITS | WORDS).items())
def test_reads(text, expected):
    assert values(text) == expected


def test_shared_cases(cases_dir):
    for line in (cases_dir / "numbers.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        assert values(case["text"]).split() == case["numbers"], case["text"]


def test_offsets_index_the_original_text():
    text = "İİ ﬁ paid\u00a0$４ for Two Dozen, 15 % off"
    assert [text[n.start : n.end] for n in read_numbers(text)] == ["４", "Two Dozen", "15 %"]


def test_long_numbers_are_exact_up_to_a_limit():
    assert read_numbers("9" * 4000)[0].value == 10**4000 - 1
    with pytest.raises(LimitError, match="4,000 digits"):
        read_numbers("9" * 100_000)


def spelled(number):
    names = {value: word for word, value in (words.SMALL | words.TENS).items()}
    for name, size in (
        ("billion", 10**9),
        ("million", 10**6),
        ("thousand", 1000),
        ("hundred", 100),
    ):
        if number >= size:
            count, rest = divmod(number, size)
            tail = f" {'and ' * (rest < 100)}{spelled(rest)}" if rest else ""
            return f"{spelled(count)} {name}{tail}"
    return names.get(number) or f"{names[number - number % 10]}-{names[number % 10]}"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 10**12 - 1))
def test_whole_numbers_read_back(number):
    text = f"Count {spelled(number)} ants, {number:,} bees and {number} flies."
    assert [mention.value for mention in read_numbers(text)] == [number] * 3


@pytest.mark.parametrize("text", ["A third have gone moldy.", "A third didn't come."])
def test_a_share_may_be_the_subject(text):
    assert [str(mention.value) for mention in read_numbers(text)] == ["1/3"]


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        ("he picked 2,5 apples", "2,5"),
        ("the total is 120 150 180.", "120 150 180"),
        ("a 1,5 kg bag costs 1.250 euros", "1.250"),
        ("a 1,5 kg bag costs 12 500 euros", None),
        ("the cards 3,5 and 8 cost $1,250", None),
    ],
)
def test_names_a_numeral_with_two_readings(text, unclear):
    reason = get_language("en").unclear_numeral(text)
    assert f"“{unclear}”" in reason if unclear else reason is None


def test_a_clock_time_ends_a_sentence_only_before_a_capital():
    words = read_words("It opens at 9 a.m. and shuts at 5 p.m. How long is it open?")
    numbers = get_language("en").sentence_numbers(words)
    assert [word.form for word in words][numbers.index(1)] == "how"
    assert numbers[-1] == 1
