"""Korean words that mark a question, a count, or a quantity that may be negative."""

import re
from functools import lru_cache

# As `stem` gives them.
FUNCTION_STEMS = frozenset(
    """그 이 저 것 때 중 등 및 단 몇 몇개 얼마 무엇 누구 누가 어느 어디 있 없 하 한 할 합니
    했 되 됩니 된 될 입니 이다 모두 총 다 더 각 각각 또 그리 그런 그러 그래 그중
    그녀 그들 만약 이때 다음 구하 구해 쓰시 써 보시 보세 가지 가진 갖 개 서로 같 위해 위하 대해
    대하""".split()
)

QUESTION_WORD = re.compile(
    r"몇|얼마|무엇|무슨|뭐|뭘|누구|누가|어느|어디|며칠|어떻게|[?]"
    r"|(?:구하|구해|계산하|계산해|찾으|찾아|나타내|알아보)(?:시오|십시오|세요|여라|라|자|보.*)?$"
    r"|.*(?:시오|세요|여라|하라|어라|아라)$"
)
# After one of these, the conditions are over and the question begins.
CONDITION_END = re.compile(r"(?:.+[다라으하이려되]면|때|.+[는은인]데)$")

REQUEST = re.compile(
    r"""  [?□=] | __ | 몇 | 얼마 | 무엇 | 무슨 | 누구 | 누가 | 어디 | 며칠
        | 구하[시여세라십자고면] | 구해 | 구합 | 계산[하해] | 찾[으아습] | 알려
        | (?: 시오 | 세요 | [여하어아]라 | 보자 | 줘 | 까요? | 나요 | [인는]가요? ) (?![가-힣])
        | [은는] \W*+$ | (?: 합 | 차 | 곱 | 몫 | 값 | 평균 | 넓이 | 둘레 | 부피 | 수 ) \W*+$
        | \d \s{0,9} (?: [-+*/×÷^x] | 더하기 | 빼기 | 곱하기 | 나누기 )
          [\s(]{0,9} \d [^가-힣]{0,200}+$""",
    re.VERBOSE,
)

# What is counted with these comes whole.
COUNTERS = frozenset(
    """개 명 사람 마리 권 자루 장 송이 그루 대 가지 켤레 벌 채 척 알 톨 줄 번 등 위 층 쪽 칸 모둠 팀
    상자 봉지 묶음 조각 병 잔 통 판 포기 다발 경기 문제""".split()
)
MEASURES = frozenset("원 초 분 시간 시 일 주 주일 개월 달 년 살 세 점 도 배 톤 달러 바퀴".split())

SIGNED_CONTEXT = re.compile(r"온도|기온|영하|섭씨|화씨|해발|해저|음수|정수|잔액|적자|빚|마이너스|°")
BARE_NUMBER_WORDS = frozenset("수 숫자 값 결과 결괏값 결과값 자연수 x".split())
POSITIVE_WORDS = frozenset("양수 자연수".split())
NO_NUMBER_WORD = re.compile(r"누구|누가|왜$")
AMOUNT_WORD = re.compile(r"몇|얼마")

# Shapes that have numbers of their own, such as faces, and that are not read as mentions.
SHAPE = re.compile(
    r"정사각형|직사각형|마름모|평행사변형|사다리꼴|정육면체|직육면체|각기둥|원기둥|원뿔|주사위"
)

_VERB_ENDINGS = frozenset("었았였은는을고으습어아다려면며")


@lru_cache(maxsize=50_000)
def stem(headword: str) -> str:
    """Two syllables tell one problem's nouns apart, and one is left of 먹었다 and 먹고."""
    return headword[:1] if headword[1:2] in _VERB_ENDINGS else headword[:2]
