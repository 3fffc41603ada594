"""Quick tests for the rules, in Korean."""

from neurosym.lang import rules


class RuleCues(rules.RuleCues):
    search = "자연수|정수|자리|배수|약수|홀수|짝수|카드|들어갈|까지의"
    sequence = "규칙|수열|다음에|, [_?□]|[_□] ,|(?:\\.{3}|…).*번째"
    statistic = "평균|중앙값|최빈값"
    clock = r"\d 시(?!간)"
    date = "며칠|요일"
    calendar = "며칠|몇 일"
    numbered = "부터"
    shape = "넓이|둘레|부피|원주|빗변"
    no_number = "몇 월 며칠|무슨 요일"
    no_problem = r"전화 번호[^.?\d]*\d+-\d"
