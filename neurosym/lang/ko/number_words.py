"""Korean words that stand for numbers, and the words around them that tell senses apart."""

import re


def _counted(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


def any_of(words: str) -> str:
    """A pattern for one of the words, the longest first."""
    return "(?:" + "|".join(sorted(words.split(), key=len, reverse=True)) + ")"


SINO_DIGITS = _counted("일 이 삼 사 오 육 칠 팔 구", 1)
SMALL_SCALES = {"십": 10, "백": 100, "천": 1000}
LARGE_SCALES = {"만": 10**4, "억": 10**8, "조": 10**12}
SINO = "".join([*SINO_DIGITS, *SMALL_SCALES, *LARGE_SCALES])

NATIVE_UNITS = (
    _counted("하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉", 1)
    | _counted("한 두 세 네", 1)
    | _counted("석 넉", 3)
)
NATIVE_TENS = _counted("열 스물 서른 마흔 쉰 예순 일흔 여든 아흔", 10, 10) | {"스무": 20}
DAYS = _counted("하루 이틀 사흘 나흘 닷새 엿새 이레 여드레 아흐레", 1) | {"열흘": 10, "보름": 15}
RATES = {"할": 10, "푼": 100, "리": 1000}

# Words that are spelt like numerals. They are read as numbers only before a counter.
LOOK_ALIKES = frozenset(
    "천사 백일 백사 백구 만일 만사 천일 천만 이만 일만 사만 오만 구만 팔만 이천 사천".split()
)

_PARTICLE = any_of(
    "은 는 이 가 을 를 의 와 과 에 에게 에서 도 만 씩 당 로 으로 보다 부터 까지 만큼 짜리 뿐 "
    "밖에 랑 나 서 다 고 면 라 며 인 일 입니다 입니까 였 었 어치 간 동안 반 중 이상 이하 미만 "
    "초과 일때 인데 인지 인가 습니다 므로 라면 요 예요 에요 수 더 정도 가량 쯤 끼리 째 마다 후 "
    "전"
)
ENDS_WORD = rf"{_PARTICLE}{{0,4}}(?![가-힣])"

# Counters, which follow a number and little else.
_COUNTER = any_of(
    "개 명 마리 권 장 자루 송이 그루 켤레 대 병 잔 컵 통 번 회 살 시 시간 달 주 주일 해 배 가지 "
    "줄 자리 자릿수 바퀴 조각 도막 토막 묶음 봉지 상자 박스 바구니 접시 다발 판 타 다스 쌍 칸 "
    "층 쪽 벌 알 톨 척 편 곡 문제 걸음 뼘 모둠 팩 세트 그릇 포기 두름 끼 갑 곽 종류 움큼 숟가락 "
    "스푼 군데 분 원 단 되"
)
_THING = any_of("사람 변 면 각 모서리 꼭짓점 반 팀 학생 곳 수 숫자 점 발 발자전거 봉투 페이지")
# Units and counters that take Sino-Korean numerals.
_UNIT = any_of(
    "원권 원 명 개 년 개월 월 일 주 주일 분 초 배 번 회 층 등 등분 학년 점 도 권 장 마리 대 쪽 "
    "페이지 그루 송이 자루 가구 톤 달러 엔 미터 센티미터 밀리미터 킬로미터 그램 킬로그램 리터 "
    "밀리리터 퍼센트 프로 인분 모형 이상 이하 미만 초과 병 상자 봉지 표 보 평 곳 건 가지 묶음 "
    "걸음"
)

COUNTER = re.compile(rf" ?{_COUNTER}{ENDS_WORD}")
COUNTED = re.compile(rf" ?(?:{_COUNTER}|{_THING}){ENDS_WORD}")
UNIT = re.compile(
    rf" ?(?:{_UNIT}{ENDS_WORD}|(?:[kcm]?m|[km]?g|m?[lL]|t)(?![a-z])|[%\u3380-\u33df])"
)
# What makes a number of a lone 일, 이, 사 or 오, which are everyday words too.
UNIT_OF_A_DIGIT = re.compile(
    rf"(?: ?(?:주일|개월|등분(?:[하한해했할되된][가-힣]{{0,6}})?|학년|모형|퍼센트)"
    rf"|(?<![이사구]) ?(?:년|등|층)|(?<![이사구일]) (?:일|분|초|원|배|주)){ENDS_WORD}"
)

# 한 is also "did": 줄넘기를 한 학생, 가장 많이 한 사람, 반올림 한 값.
_DEED = any_of(
    "줄넘기 넘기 달리기 뛰기 던지기 일으키기 걷기 하기 더하기 빼기 곱하기 나누기 운동 공부 숙제 "
    "독서 (?<![가-힣])일 청소 게임 놀이 경기 시합 연습 수영 계산 덧셈 뺄셈 곱셈 나눗셈 반올림 "
    "올림 버림 저금 투표 응답 대답 신청 선택 활동 봉사 참가 여행 악수 등 배 번 회 말 조사 등분 "
    "색칠 구입"
)
BEFORE_DID = re.compile(
    rf"(?:{_DEED}[을를]?|많이|오래|잘|못|먼저|(?<![가-힣])안|(?<![에가])게"
    r"|[어아해여]야|기로|려고|도록) $"
)
_OUTCOME = any_of("후 뒤 다음 것 결과 경우 횟수 값 적 채 때 만큼 셈 많이 많은 줄넘기 양 거리")
AFTER_DID = re.compile(rf" {_OUTCOME}{ENDS_WORD}")

# 반 is also a school class. It is half after a share's owner or a whole measure.
BEFORE_HALF = re.compile(
    r"(?:(?<![가-힣])(?:그|[수양]의)|(?:전체|나머지|것|돈|개수|길이|거리|무게|넓이|값|중|[0-9])의"
    r"|시간|바퀴|[0-9한두세네] ?(?:시|년|달|컵|병|판|배|통|뼘)) ?$"
)
AFTER_HALF = re.compile(
    r"으로 (?:접|자[르른를]|잘[라랐]|줄|쪼[개갠]|갈라|가[르른])|만큼|값|씩"
    r"|(?<=의 반)(?:을|만(?![가-힣]))"
    rf"| (?:개|컵|병|통|판|시간|바퀴|년|달|조각|마리|봉지|상자|뼘){ENDS_WORD}"
    r"|(?:[을은이만]|보다)? (?:먹|마[시셨신]|[썼쓰]|사용|읽|남[았은겼]"
    r"|덜어|잘라|주[었고]|팔[았고]|채[우웠])"
)
BEFORE_CLASS = re.compile(r"(?:네|우리|(?<![가-힣])(?:각|한|두|세|몇|어느|같은|다른)|개의|\d) ?$")
AFTER_CLASS = re.compile(r"의? (?:학생|친구|아이|어린이|[남여]학생|전체|선생님|대표|평균)")

TIME_SPENT = re.compile(r" 시간[은이의을]")
OPENED_OR_RESTED = re.compile(r"열 수|쉰 (?:시간|사람|학생)|열[대쪽]")
NOT_COUNTED = re.compile(r"세 (?:보[아았면세니]|봅|봤|줍)|세[대면]")
