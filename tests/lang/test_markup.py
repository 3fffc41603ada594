import random
import unicodedata

import pytest

from neurosym.lang.markup import without_markup
from neurosym.parsers.text.mentions import find_mentions
from neurosym.parsers.text.numbers import read_numbers

MARKED = {
    r"Eat $\frac{3}{4}$ of $12$ figs": r"Eat \frac{3}{4} of 12 figs",
    r"Use 2$\frac12$ cups, or $$7$$ spoons": r"Use 2 \frac12 cups, or 7 spoons",
    r"Is \(3 \times 4\) or $\left(8 \div x\right)$ more": "Is 3 × 4 or (8 ÷ x ) more",
    r"Pay $\$5$ or 15\% for $6\text{ cm}$": "Pay $5 or 15 % for 6 cm",
    '<p class="q"><b>Al</b> has&nbsp;5 &amp; more</p><br/>': "Al has 5 & more",
    "**Al has 5.** How many": "Al has 5. How many",
    "\x1b[32mAl has 5\x1b[0m\x00": "Al has 5",
    unicodedata.normalize("NFD", "Zoé has 2 résumés"): "Zoé has 2 résumés",
}


@pytest.mark.parametrize(("text", "expected"), MARKED.items())
def test_markup_becomes_spaces(text, expected):
    assert without_markup(text).split() == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "Pens cost $5, $6 and $7.",
        "From $5-$6, or $2+$3, or $4/$.50",
        "It was 5$, then 6$.",
        "He had $5 and then 6$ more",
        "What is 2**3**2, or (1+1)**2**(3)?",
        "If a<c and c>3, R&D; wins",
    ],
)
def test_plain_text_is_left_alone(text):
    assert without_markup(text) == text


def test_numbers_are_found_through_markup_and_never_in_it():
    text = r'<span id="7">Al&#39;s</span> bag lost 2$\frac{1}{2}$ kg'
    [number] = read_numbers(text)
    assert (str(number.value), text[number.start : number.end]) == ("5/2", r"2$\frac{1}{2}")


MARKS = r"$ $$ ** \ \( \text{ } \times \frac <b> < > & &#0; &nGt; ; x é 1 2 . %"
PIECES = [*MARKS.split(), " ", "\n", "\u0301", "\u0344", "\u0958", "\x1b[0m", "\ud800"]


def test_any_text_keeps_its_length():
    rng = random.Random(0)
    for _ in range(3000):
        text = "".join(rng.choices(PIECES, k=10))
        assert len(without_markup(text)) == len(text), text
        assert all(0 <= m.start < m.end <= len(text) for m in find_mentions(text)), text


@pytest.mark.parametrize("piece", ["$1 ", "**a ", "<b x=", "\\text{", "é", "e\u0301", "&a"])
def test_long_repetitive_text_is_read_to_its_end(piece):
    assert read_numbers(piece * 3000 + " then 77")[-1].value == 77
