"""Korean multiple-choice questions."""

from neurosym.lang import options

_SEVERAL = r"@(?:(?:,|[와과])\ ?@)*"
_ENDING = r"(?:[은는이가을를의인와과로]|에서|으로|일까요|입니까|인가요)?"


class OptionWords(options.OptionWords):
    tests = {
        "ascending": r"작은\ (?:수|것)부터",
        "descending": r"큰\ (?:수|것)부터",
        "multiple": rf"{_SEVERAL}의\ 공?배수 | @으?로\ 나누어\ ?떨어지[는지]",
        "factor": rf"{_SEVERAL}의\ 공?약수",
        "between": r"@[와과]\ @\ 사이(?:에\ 있는)?",
        "above": r"@보다\ (?:큰|크고|긴|무거운)",
        "below": r"@보다\ (?:작은|작고|짧은|가벼운)",
        "closest": r"@에\ 가장\ 가까운",
        "satisfies": r"@[을를]\ 만족(?:하|시키)[는지]",
        "equal": r"""@[와과]\ (?:크기가\ |값이\ |계산\ 결과가\ )?(?:같[은지]|(?=다른))
            | (?:값이|결과가|합이|차가|곱이|몫이)\ @(?:인|[이가](?=\ 아닌))""",
        "even": "짝수",
        "odd": "홀수",
        "prime": "소수(?=인|가\\ 아닌|는)",
        "composite": "합성수",
        "simplest": "기약분수",
        "improper": "가분수",
        "greatest": r"가장\ (?:큰|긴|무거운|많은)",
        "least": r"가장\ (?:작은|짧은|가벼운|적은)",
        "true": r"옳[은지] | 바른 | 바르게 | 틀린 | 잘못",
    }
    picking = r"어느 | 고르 | 골라 | 다음 | 찾 | 것은 | 수는"
    negation = r"아닌 | 않[은는] | 틀린 | 잘못 | 다른"
    filler = rf"""(?<![가-힣])(?: 다음 | 중 | 어느 | 것 | 수 | 분수 | 소수 | 식 | 계산한?
        | 결과 | 값 | 크기 | 길이 | 무게 | 들이 | 몫 | 합 | 곱 | 차 | 무엇 | 보기
        | 차례대?로 | 순서대로 | 나열한 | 쓴 | 비교한
        | 고르(?:시오|세요|면) | 찾으(?:시오|세요) | ){_ENDING}(?![가-힣])"""
    rounds_down = r"수\ 있 | 최대"
    rounds_up = r"적어도 | 최소 | 필요"
    estimate = r"어림 | 약\ 몇 | 약\ 얼마 | 가장\ 가까운"
    remainder = r"나머지 | … | \.\.\."
    none_of_these = r"^(?:정?답이?\ )?없[다음]"
    not_enough = r"알\ 수\ 없"
