"""The Korean wording that bears on what a solution's numbers stand for."""

import re

from neurosym.lang import training
from neurosym.lang.training import table

_CONSTANTS = {
    r"주일|요일|매주|[\d한두몇] ?주": "7",
    r"왕복|켤레|쌍|둘레|지름|양쪽|양 ?끝|부모|자전거|오토바이|닭|오리|동전|대각선": "2",
    r"개월|[\d한두몇] ?달|매[달월]": "4 12 30",
    r"(?<!\d)(?:[13578]|1[02]) ?월": "31",
    r"(?<!\d)(?:[469]|11) ?월": "30",
    r"(?<!\d)2 ?월": "28",
    r"[\d일몇] ?년|[한두] 해|매년": "12 52 365",
    r"시간|시속|분속|[\d몇] ?[시분초]": "60",
    r"[\d몇] ?초|초속": "3600",
    r"정오|자정|오[전후]|시계|[\d한두세네몇] ?타(?!자)|다스|육면체": "12",
    r"(?:하루|[\d몇] ?일).*시간|시간.*(?:하루|[\d몇] ?일)": "24",
    r"다리|바퀴|사각형|마름모|정사각": "4",
    r"세발|삼각|대각선": "3",
    r"육면체|주사위|곤충|개미": "6",
    r"거미|문어|육면체": "8",
    r"두름": "20",
    r"킬로|리터|밀리|그램|톤|[\d(몇] ?(?:k[gm]|m?l|mg|t)(?![a-z])|[㎏㎞㎖ℓ]": "1000",
    r"밀리미터|mm|㎜|자리|자릿|몇십|소수점": "10",
    r"퍼센트|백분율|%|센티|cm|㎝|자리|소수점": "100 1/100",
    r"제곱미터|㎡|m[2²]": "10000",
    r"세제곱미터|㎥|m[3³]": "1000000",
    r"각도|[\d몇] ?도(?!막)|°|직각|내각|외각|각의|각형": "90 180 360",
    r"원주|지름|원의|원기둥|원 ?모양|원형": "3.14",
    r"절반": "1/2",
    r"시간 ?반|반 ?시간": "30",
}
_UNITS = {
    r"초": "1/60 1/3600",
    r"분": "60 1/60",
    r"시간": "60 3600 1/24",
    r"일": "24 1/7 1/30",
    r"주": "7 1/4",
    r"개월|달": "4 30 1/12",
    r"년": "12 52 365",
    r"타|다스": "12",
    r"켤레|쌍": "2",
    r"킬로|리터|톤|(?:k[gm]|l|t)(?![a-z])|[㎏㎞ℓ]": "1000",
    r"미터|m(?![a-z])": "100 1/1000",
    r"센티|cm|㎝": "10 1/100",
    r"밀리미터|mm|㎜": "1/10",
    r"그램|밀리리터|(?:g|ml)(?![a-z])|㎖": "1/1000",
}


class Cues(training.Cues):
    constants = table(_CONSTANTS)
    units = table(_UNITS, lead=" ?")
    group_sizes = {"만": 10**4}
    ones = ("한", "하나", "하루", "일")
    percent = re.compile("%|퍼센트|백분율|[0-9] ?프로")
    digits = re.compile(" ?자[리릿]")
    one_more = re.compile(r"\S+ ?(?:배|명의 친구|명과)")
    idle_one = re.compile(
        r" ?(?:줄로|번[씩만]|변|모서리|면|주일|종류)|(?: ?[가-힣]{1,3})?(?:에|당|마다)"
    )

    mends_equations = True
    leaves_some = re.compile("몫|나머지|남[는은을았습]|최대|까지")
    difference = re.compile("차[는를가이의]")
    of_the_extremes = re.compile("가장 (?:큰|작은) 수의 (?:(?P<add>합)|(?P<sub>차)|(?P<mul>곱))")

    def bare_labels(self, label: str) -> tuple[str, ...]:
        """The label, or else its first part, or it without a name's 이."""
        return label, re.split("[- ]", label)[0], label.removesuffix("이")
