"""Korean words for searches among numbers, for sequences, and for maths inside a story."""

from __future__ import annotations

from neurosym.lang import searches
from neurosym.lang.ko.maths import LARGEST, PLACES, SMALLEST

_EXTREMES = f"{LARGEST} 수와 {SMALLEST} 수의"
_CARDS = "(?:{k} (?:장|개)의 )?"


class SearchWords(searches.SearchWords):
    conditions = (
        (f"{_EXTREMES} 합", "sum_of_extremes"),
        (f"{_EXTREMES} 차", "difference_of_extremes"),
        ("각 자리(?:의)? (?:숫자|수)의 합이 {n}", "digit_sum"),
        ("{n} (?:자리|자릿)", "length"),
        (f"{_CARDS}(?:숫자|수) 카드 {{L}}", "physical_cards"),
        (f"{_CARDS}(?:숫자 |수 )?{{L}} (?=[을를] (?:{{_}} 번|모두|사용|이용|중복)|으?로)", "cards"),
        ("{n} 번(?:씩|만)+", "once"),
        ("중복(?:하여|해서|을 허용하여)", "with_repeats"),
        ("{n} (?:부터|에서) {m} 까지", "from_to"),
        ("{n} [와과] {m} 사이", "between"),
        ("{n} (?:이하|보다 (?:작거나 같|같거나 작)[은고])", "at_most"),
        ("{n} (?:이상|보다 (?:크거나 같[은고]|같거나 [큰크]고?))", "at_least"),
        ("{n} (?:미만|보다 작[은고])", "below"),
        ("{n} (?:초과|보다 (?:큰|크고))", "above"),
        ("{m} 으?로 (?:나눈|나누었을 때|나눴을 때|나누면) 나머지가 {n}", "remainder"),
        ("{n} 의 배수가 아닌", "no_multiple"),
        ("{L} 의 공배수", "multiple"),
        ("{n} (?:의 배수|으?로 나누어 떨어지는)", "multiple"),
        ("{L} 의 공약수", "factor"),
        ("{n} 의 약수", "factor"),
        ("자연수|양의", "natural"),
        ("정수", "integer"),
        ("홀수", "odd"),
        ("짝수", "even"),
        ("{o} 로 큰", "largest"),
        ("{o} 로 작은", "smallest"),
        (f"{LARGEST}|최댓값", "largest"),
        (f"{SMALLEST}|최솟값", "smallest"),
        ("몇 (?:개|가지)|개수", "count"),
        ("(?:총)?합|더하면|더한 값", "total"),
        ("평균", "mean"),
        ("모두(?= (?:구하|쓰|써))", "every"),
    )
    places = {
        f"{name}(?:의)? (?:숫자|수)[가는] {{n}}": size
        for name, size in PLACES.items()
        if 1 <= size <= 1000
    }
    filler = (
        "만족(?:하는|시키는)|만들 수 있는|들어갈 수 있는|될 수 있는"
        "|만들 때|만든|사용하여|사용해|이용하여"
        "|구하시오|구하세요|구하여라|쓰시오|입니까|인가요|일까요|얼마|무엇|모두|모든|중에서|중|안에|있는"
        "|서로 다른|부등식|숫자|수|값|들|이고|이면서|[은는이가을를의에인로]"
    )
    making = "만[들든]|사용|이용"
    natural = "자연수"

    next_terms = "다음에? (?:올|오는) 수"
    nth_term = "{o} (?:에 (?:올|오는|놓이는|놓일) )?(?:수|항)"
    not_a_term = "합|차[를는가]|곱|평균|몇 (?:번|개)|반복|잘못"

    statistics = {"mean": "평균", "median": "중앙값", "mode": "최빈값"}
    asks_statistic = "(?=(?:평균|중앙값|최빈값)(?: [가-힣]{1,3}?)??[은을는를] (?:구하|얼마|몇))"
    not_the_list = "제외|빼|보다|더|나머지|새로|다음에|가장|속력|차[를는가]|합|배|홀수|짝수|되려면"
