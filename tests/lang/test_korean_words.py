import random
import unicodedata

import pytest

from neurosym.lang.ko.particles import with_ending, without_particles
from neurosym.lang.meanings import MeaningReader
from neurosym.lang.registry import get_language
from neurosym.parsers.text.passage import read_words

KOREAN = get_language("ko")


def forms(text):
    return [word.form for word in read_words(text)]


@pytest.mark.parametrize(
    ("head", "words"),
    [
        (
            "민석",
            "민석 민석은 민석이 민석이는 민석이가 민석이보다 민석이에게는 민석이네 민석입니다",
        ),
        ("다혜", "다혜 다혜는 다혜가 다혜와 다혜의 다혜한테 다혜네는 다혜랑 다혜보다는"),
        ("하은", "하은 하은은 하은이 하은이는 하은이와"),
        ("소라", "소라 소라는 소라가 소라보다"),
        ("카메라", "카메라 카메라는 카메라를"),
        ("사과", "사과 사과와 사과를 사과가 사과는"),
        ("귤", "귤 귤과 귤을 귤이 귤은 귤보다"),
        ("고양이", "고양이 고양이는 고양이가 고양이와"),
        ("색종이", "색종이 색종이를"),
        ("코끼리", "코끼리 코끼리는"),
        ("오이", "오이 오이가 오이는"),
        ("포도", "포도 포도를 포도와"),
        ("고추", "고추 고추가"),
        ("채송화", "채송화가"),
        ("가로", "가로 가로는 가로의"),
        ("마을", "마을 마을에서 마을까지 마을로"),
        ("선생님", "선생님께서는 선생님들은"),
    ],
)
def test_particles_come_off(head, words):
    assert {word: without_particles(word) for word in words.split()} == dict.fromkeys(
        words.split(), head
    )


@pytest.mark.parametrize(
    ("noun", "word", "head", "joined"),
    [
        ("민석", "다혜는", "다혜", "민석은"),
        ("다혜", "민석이가", "민석", "다혜가"),
        ("다혜", "민석이", "민석", "다혜가"),
        ("다혜", "민석이네", "민석", "다혜네"),
        ("서준", "민석이보다", "민석", "서준이보다"),
        ("연필", "붓으로", "붓", "연필로"),
        ("붓", "연필로", "연필", "붓으로"),
        ("자두", "귤과", "귤", "자두와"),
    ],
)
def test_particles_agree_with_a_new_noun(noun, word, head, joined):
    assert with_ending(noun, word, head) == joined


def test_the_model_sees_no_trace_of_a_value():
    assert forms("2를 4로 나눈 수와 5는 둘째") == forms("30을 6으로 나눈 수와 11은 7번째")


@pytest.mark.parametrize("unit", ["cm", "㎝", " 센티미터", "센티미터(㎝)", " 센티미터 (cm)"])
def test_every_spelling_of_a_unit_reads_alike(unit):
    assert forms(f"길이가 7{unit}인 끈") == ["길이가", "8", "cm", "인", "끈"]


def test_symbols_end_where_their_particles_begin():
    words = read_words("(가)는 4A7이고, B2+9=51일 때 B는?")
    assert [word.value for word in words if word.kind] == ["(가)", "4A7", "B2+9=51"]
    assert words[-3].value == "B"


def test_decomposed_hangul_reads_alike():
    text = "다혜는 귤 3개를 먹었다. 남은 귤은 몇 개인가?"
    assert forms(unicodedata.normalize("NFD", text)) == forms(text)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("귤이 9개 있다. 2개를 먹었다면, 남은 귤은 몇 개인가?", "남은 귤은 몇 개인가?"),
        ("밑면의 넓이를 구하시오. (단, 높이는 3이다.)", "밑면의 넓이를 구하시오."),
        ("귤을 몇 개 먹었다. 처음 귤의 수는?", "처음 귤의 수는?"),
    ],
)
def test_finds_the_question(text, question):
    words = read_words(text)
    asked = KOREAN.question_range(words)
    assert text[words[asked[0]].start : words[asked[-1]].end] == question


@pytest.mark.parametrize(
    ("question", "traits"),
    [
        ("귤은 몇 개입니까?", {"amount", "countable"}),
        ("학생은 몇명인가?", {"amount", "countable"}),
        ("끈은 몇 cm입니까?", {"amount"}),
        ("누가 더 큽니까?", {"no_number"}),
        ("기온은 몇 도입니까?", {"amount", "signed"}),
        ("어떤 수를 구하시오.", {"bare"}),
    ],
)
def test_what_a_question_wants(question, traits):
    asking = KOREAN.asking(read_words(question))._asdict()
    assert {trait for trait, holds in asking.items() if holds} == traits


def meanings(text):
    words = read_words(text, KOREAN)
    story = KOREAN.part(MeaningReader).read(text, words, KOREAN.question_range(words))
    return list(story.givens.values())


def test_quantities_are_named_from_the_text():
    givens = meanings("민석이는 귤을 9개 샀다. 끈의 길이는 4㎝이다. 3명의 학생이 왔다.")
    assert [given.name for given in givens] == ["민석 귤", "길이 cm", "학생"]
    assert [given.unit for given in givens] == ["귤", "cm", "학생"]


def test_any_text_gives_words_in_order_and_usable_names():
    rng = random.Random(0)
    pieces = "이 은 네 3 1/2 만 개 의 ( ) 가 ㎝ m ² 미터 몇 ? . , A = 때 ㉠ ㄱ 째 반".split()
    for _ in range(400):
        text = "귤" + "".join(rng.choices([*pieces, " ", " "], k=rng.randint(0, 12)))
        words = read_words(text, KOREAN)
        assert all(a.end <= b.start for a, b in zip(words, words[1:], strict=False)), text
        assert KOREAN.question_range(words), text
        KOREAN.asking(words)
        assert all(given.name.replace(" ", "_").isidentifier() for given in meanings(text)), text
