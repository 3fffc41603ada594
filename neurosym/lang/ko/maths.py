"""Korean words for arithmetic, and for the form that an answer should take."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from neurosym.ir.nodes import Span
from neurosym.lang import maths
from neurosym.lang.maths import Rounding, spaced, unit_pattern
from neurosym.lang.units import UnitWords

_WHOLE_PLACES = {"십만": 10**5, "백만": 10**6, "천만": 10**7, "억": 10**8}
_WHOLE_PLACES |= {"일": 1, "십": 10, "백": 100, "천": 1000, "만": 10**4}
PLACES: dict[str, Fraction] = {
    **{f"{name}의 자리": Fraction(size) for name, size in _WHOLE_PLACES.items()},
    **{
        f"소수(?:점)? (?:아래 )?{name}째 자리": Fraction(1, 10**n)
        for n, name in enumerate(("첫", "둘", "셋", "넷"), 1)
    },
}
"""The worth of each place, by a pattern for its name."""

_OBJECT, _SUBJECT, _BY = "[을를]", "[은는이가]", "으?로"
_RESULT = "(?:수|값|결과|것)"
LARGEST, SMALLEST = "(?:가장|제일) 큰", "(?:가장|제일) 작은"


def _done(stem: str, past: str, adnominal: str, then: str) -> str:
    """A verb's forms that give a result: 더하면, 더했더니, 더한 값, 더한 후."""
    ending = f"(?:{_RESULT}|후에?|다음에?|뒤에?)"
    return f"(?:{stem}면|{stem}시오|{stem}세요|{past}더니|{past}을 때|{adnominal} {ending}|{then})"


def _phrases() -> Iterator[tuple[str, str]]:
    yield "어떤 수", "□"
    yield "{m} 에서 (?:숫자 )?{n} [이가] 나타내는 (?:값|수)", "worth(n,m)"
    for name, size in PLACES.items():
        if size >= 1:
            yield f"{{m}} (?:의|에서) {name}(?:의)? (?:숫자|수)", f"digit(m,{size})"
    yield "{n} 의 제곱(?!근)", "(n)^2"
    yield "{n} 의 세제곱(?!근)", "(n)^3"
    yield "{n} 의 {m} 제곱", "(n)^(m)"
    yield "{a} 의 절댓값", "abs(a)"
    yield "{a} 의 역수", "(1/(a))"
    yield "퍼센트", "%"
    yield "{L} 의 최대 공약수", "gcd(L)"
    yield "{L} 의 최소 공배수", "lcm(L)"
    yield "{L} 의 공약수", "common(L)"
    yield "{n} 의 (?:모든 )?약수", "factors(n)"
    yield f"{{n}} {_OBJECT} 소인수 분해", "factorise(n)"
    yield "{n} 의 소인수", "primes(n)"
    yield "{n} 의 각 자리(?:의)? (?:숫자|수)", "digits(n)"
    yield f"{{a}} (?:들?의 (?:개수|수)|{_SUBJECT} (?:모두 )?몇 개)", "count(a)"
    for word, name in (
        ("평균", "mean"),
        ("중앙값", "median"),
        ("최빈값", "mode"),
        ("범위", "range"),
    ):
        yield f"{{L}} 의 {word}", f"{name}(L)"
    for most, name in ((LARGEST, "max"), (SMALLEST, "min")):
        yield f"{{L}} 중(?:에서)? (?:{most}|더 {most.split()[-1]}) 수", f"{name}(L)"
        yield f"{{L}} 중(?:에서)? {{o}} 로 {most.split()[-1]} 수", f"nth{name}(o,L)"
    yield f"{{L}} {_OBJECT} 작은 (?:수|것)부터 (?:차례|순서)(?:대로|로)", "ascending(L)"
    yield f"{{L}} {_OBJECT} 큰 (?:수|것)부터 (?:차례|순서)(?:대로|로)", "descending(L)"
    yield "{a} 의 {b} 배", "((a)×(b))"
    yield f"{{a}} {_SUBJECT} {{b}} 의 몇 %", "a=□%∘b"
    yield f"{{a}} {_SUBJECT} {{b}} 의 몇 배", "a=□×(b)"
    yield "{a} 의 {b}", "((b)∘(a))"
    yield "더하기", "+"
    yield "빼기", "-"
    yield "곱하기", "×"
    yield "나누기", "÷"
    divided = f"{{a}} {_OBJECT} {{b}} {_BY} (?:나눈|나누었을 때의?|나눴을 때의?|나누면) "
    yield f"{divided}몫(?! [과은이])", "quotient(a,b)"
    yield f"{divided}몫[은이](?= (?:얼마|무엇|몇))", "quotient(a,b)"
    yield f"{divided}나머지(?! [가는] {{_}})", "((a) mod (b))"
    yield "{L} 의 합", "total(L)"
    yield "{a} 들?의 합", "total(a)"
    yield "{L} 의 곱", "product(L)"
    yield "{a} [와과] {b} 의 차", "abs((a)-(b))"
    add, multiply = _done("더하", "더했", "더한", "더하고"), _done("곱하", "곱했", "곱한", "곱하고")
    subtract, divide = (
        _done("빼", "뺐", "뺀", "빼고"),
        _done("나누", "나(?:눴|누었)", "나눈", "나누고"),
    )
    start = r"^\s*{a} ,? "
    yield f"{start}(?:에 |[와과] )?{{b}} {_OBJECT} {add}", "((a)+(b))"
    yield f"{start}(?:에서 )?{{b}} {_OBJECT} {subtract}", "((a)-(b))"
    yield f"{start}(?:에 |[와과] )?{{b}} {_OBJECT} {multiply}", "((a)×(b))"
    yield f"{start}(?:{_OBJECT} )?{{b}} {_BY} {divide}", "((a)÷(b))"
    yield "{a} 보다 {b} (?:만큼 )?(?:더 )?큰 수", "raise(a,b)"
    yield "{a} 보다 {b} (?:만큼 )?(?:더 )?작은 수", "lower(a,b)"
    yield (
        f"{{a}} {_SUBJECT}? {{b}} (?:[이가] (?:되었|됐|됩|된|나왔|나옵)|입|이었|였)"
        "(?:습니다|니다|다)",
        "a=b",
    )


_FILLER = [
    "다음|계산|결과|식|등식|방정식|연립|부등식|비례식|값|답|해|구하|구해|구할|풀|푸|쓰|써",
    "나타내|나타낸|바꾸|고치|시오|세요|십시오|여라|어라|으시오|보세요|하면|하여|하|한|할|면",
    "얼마|무엇|몇|입니까|인가요|일까요|인가|인지|일까|입니다|이다|일 때|일|때|이고|이면|이며",
    "라면|만족|성립|알맞은|들어갈|들어가야|안에|빈 칸|넣으|숫자|수|모두|간단히|약분|전개|있는",
    "에서|[은는이가을를의에와과]",
]

_WAYS = {"반올림": "nearest", "올림": "up", "버림": "down"}
_WAY, _PLACE = "(?P<way>반올림|올림|버림)", f"(?P<place>{'|'.join(PLACES)})"
_ROUNDINGS = (
    rf"{_WAY} (?:하여|해서|해) {_PLACE} (?P<kept>까지)",
    rf"{_PLACE} (?:에서|(?P<kept>까지)) {_WAY}(?:하여|해서|하면|한|하)?",
)


class MathsWords(maths.MathsWords):
    phrases = tuple(_phrases())
    filler = "|".join(_FILLER)
    list_joiner = ",|와|과"
    forms = {
        "mixed": "대분수로",
        "improper": "가분수로",
        "fraction": "(?:기약 )?분수로",
        "decimal": "소수로",
        "percent": "백분율로",
        "figures": "(?<![가-힣])(?:수|숫자)로(?= (?:쓰|써|나타))",
        "simplest": "(?:가장 )?간단한 자연수의 비로",
        "remainder": r"몫과 나머지(?=[를는] (?:각각 )?[^\d\s각])",
    }
    hints = {"ratio": "(?<![가-힣])비[를는로] (?:구하|얼마|나타|가장|간단)"}
    form_cue = "분수|소수로|비[를는로]|나머지"
    target_units = (
        r"(?:몇 (?P<larger>{U}) )?몇 (?P<unit>{U})(?![a-z])",
        r"(?<![\d\s])\s*(?P<unit>{U}) (?:단위)?으?로",
    )
    digit_talk = "숫자|자리"
    distinct = "(?:{L} [은는] )?서로 다른(?: (?:{n} )?(?:수|숫자))?"
    properties = {"prime": "{n} [은는] 소수(?:입니까|인가요|일까요)"}
    properties |= {"even_or_odd": "{n} [은는] 짝수(?:입니까|인가요) [,?]? 홀수(?:입니까|인가요)"}
    choices = {"even_or_odd": ("짝수", "홀수")}
    signs = "[<>=] ,? [<>=] ,? [<>=]|크기를 비교하여"
    solving = "방정식"
    simplifying = "간단|전개|약분"
    other_words = "일이삼사오육칠팔구십백천만억조 분의 절반 첫두세네 번째 어느 크기를 비교하여"
    word = "[가-힣]"
    stem_length = 1
    yes_no = ("예", "아니요")
    true_false = ("참", "거짓")
    either = " 또는 "
    remainder = "몫 {}, 나머지 {}"

    def is_number(self, written: str) -> bool:
        return bool(re.search("[가-힣]", written))

    def unit_places(self, plain: str, units: UnitWords) -> Iterator[Span]:
        pattern = rf"[\d_?□]\s*+({unit_pattern(units)})(?![a-z\d]|의\s*\d| 때)"
        is_algebra = re.search("방정식|간단히|전개|의 값", plain)
        for found in spaced(pattern).finditer(maths.lowered(plain)):
            if not (is_algebra and len(found[1]) == 1):
                yield found.span(1)

    def rounding(self, lower: str) -> Rounding | None:
        if "림" not in lower:
            return None
        found = next(filter(None, (spaced(pattern).search(lower) for pattern in _ROUNDINGS)), None)
        if not found:
            return None
        size = next(s for name, s in PLACES.items() if spaced(name).fullmatch(found["place"]))
        # What follows may work on the rounded number, and not only ask for it.
        is_final = not re.search(
            r"\d|[합차곱]|더[하한]|[빼뺀]|어떤 수|자연수|가장", lower[found.end() :]
        )
        step = size if found["kept"] else size * 10
        return Rounding(found.span(), step, direction=_WAYS[found["way"]], is_final=is_final)
