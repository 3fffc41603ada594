"""Korean sheets: their labels, stock instructions, and ways of asking several things at once."""

from __future__ import annotations

import re

from neurosym.lang import sheets
from neurosym.lang.ko.particles import final_consonant
from neurosym.lang.sheets import Pieces

_DO = r"(?:시오|십시오|세요|여라|라|자|\ ?보(?:시오|세요|자|아라))"
_INSTRUCTION = rf"""
      (?:(?:다음|아래)\ ?)?(?:(?:글|문제|표)[을를]\ (?:잘\ )?(?:읽고|보고),?\ )?(?:다음\ )?
      (?:물음에\ 답[하해]|문제를\ (?:푸|풀어|해결[하해])){_DO}
    | (?:알맞은\ )?(?:풀이\ ?과정|풀이|식|계산\ ?과정)(?:[과와]\ 답)?[을를]\ (?:자세히\ )?
      (?:쓰고,?\ 답을\ (?:구[하해]|[쓰써])|[쓰써]|적으|서술하|설명[하해]){_DO}
    | (?:알맞은\ |옳은\ )?(?:답|정답)을\ (?:고르|골라|[쓰써]){_DO}
    | 계산기를?\ 사용(?:하지\ 마{_DO}|\ ?금지) | 서술형 | 객관식 | 주관식
"""
_TOPIC = r"""(?:단원|평가|학년|학기|학습지|문제|문장제|연습|복습|수학|익힘|심화|응용|서술형
    |덧셈|뺄셈|곱셈|나눗셈|분수|소수|도형|측정|비율)"""
_ASKS = re.compile(
    r"(?:몇|얼마|무엇|누구|누가|어느|며칠).*(?:\?|[까요]\W*$)"
    r"|구[하해](?!려|고자|기|는|면)|계산[하해](?:시|세|여| ?보)"
)
_CONDITION = re.compile(r".*(?:[다라으하이려되]면|때),? ")
_MEASURE = (
    "넓이|둘레|부피|겉넓이|가로|세로|높이|지름|반지름|원주"
    "|몫|나머지|합|차|곱|평균|최대공약수|최소공배수"
)
_TWO_MEASURES = (
    rf"(?<![가-힣])({_MEASURE})[와과] ({_MEASURE})"
    r"(?:[을를] (?:각각 |차례로 )?구|[은는] (?:각각 )?(?:얼마|몇))"
)
_SEVERAL = (
    r"[와과] \S+(?: \S+)? 각각 (?:몇|얼마|구)"
    r"|(?<![가-힣])[두세] 수[를는] (?:각각 )?(?:구|얼마|무엇)"
)


class SheetWords(sheets.SheetWords):
    numbering = r"문제 | 문항 | 문 | 예제 | 유제 | 연습\ ?문제 | 유형 | 서술형 | Q"
    numbering_after = r"번(?=[.):\n])"
    marks = r"배점\ ?:?\ ?\d{1,2}\ ?점?"
    points = r"(?:각\ )?\d{1,2}(?:\.\d)?\ ?점"
    answer = r"정답 | 답 | 풀이 | 식"
    earlier_answer = r"(?:\((?P<label>[1-9])\)|위|앞)(?:에서\ 구한|의)\ (?:답|값|수|결과)"
    letters = ("가나다라마", "ㄱㄴㄷㄹㅁ", "㉠㉡㉢㉣㉤", "㉮㉯㉰㉱㉲")

    def is_instruction(self, sentence: str) -> bool:
        words = " ".join(sentence.split()).strip("※()[]<>.!: ")
        return re.fullmatch(_INSTRUCTION, words, re.VERBOSE) is not None

    def is_heading(self, line: str) -> bool:
        if re.fullmatch(r"(?:(?:\d ?)?(?:학년|반|번호?|이름|날짜|점수)[ :_()]*)+", line):
            return True
        bare = re.sub(r"\d+(?:-\d)? ?(?:단원|학년|학기|차시|회)|^\d\.", "", line)
        is_sentence = re.search(r"\d|[다요까오은는을를고면][.?]?$|[?=]", bare)
        return len(line) <= 30 and not is_sentence and bool(re.search(_TOPIC, line, re.VERBOSE))

    def run_in_heading(self, text: str) -> int:
        found = re.match(rf"[\[<(][가-힣\ ]{{0,8}}{_TOPIC}[\]>)]\s*", text, re.VERBOSE)
        return found.end() if found else 0

    def question_start(self, sentence: str) -> int | None:
        asks = _ASKS.search(sentence)
        if asks is None:
            return None
        condition = _CONDITION.match(sentence, 0, asks.start())
        # In "3을 더하면 얼마입니까?" the condition is the question.
        return condition.end() if condition and condition.end() < asks.start() else 0

    def as_fact(self, condition: str) -> Pieces:
        return [(0, len(condition))]

    def leads_into_parts(self, stem: str) -> bool:
        return not re.search(r"\d|\?|것|고르", stem) and bool(re.search("계산|구하|구해", stem))

    def continues_sentence(self, item: str) -> bool:
        return (
            re.match(r"(?:[은는이가을를와과의에]|보다|에서)?(?:[\s,]|$)", item[:3]) is not None
            and not item[:1].isspace()
        )

    def joined_questions(self, question: str) -> list[Pieces]:
        if found := re.search(_TWO_MEASURES, question):
            return [
                [
                    (0, found.start()),
                    found[n] + "를을"[bool(final_consonant(found[n]))],
                    "구하시오.",
                ]
                for n in (1, 2)
            ]
        if found := re.fullmatch(r"(.*몇 ?\S+?)이고,? (.*몇.*)", question):
            return [[(0, found.end(1)), sheets.JOINED + "입니까?"], [found.span(2)]]
        if found := re.fullmatch(r"(.*몇 .*(?:있|되|하))고,? (.*몇.*)", question):
            return [[(0, found.end(1)), sheets.JOINED + "나요?"], [found.span(2)]]
        return []

    def wants_several(self, question: str, problem: str) -> bool:
        return re.search(_SEVERAL, question) is not None
