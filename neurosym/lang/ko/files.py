"""Files and answers in Korean."""

import re
import unicodedata

from neurosym.lang import files
from neurosym.lang.files import amounts_in, plain_label, read_number
from neurosym.lang.ko import CODE
from neurosym.lang.spans import MentionKind

_LONGEST_ANSWER = 60
_AMOUNT = r"(?:약 ?|₩)?(?=-?\d)"
# Most Latin letters after a number are a hidden digit or an unknown, as in 5A and 2x.
_UNIT = r" ?(?:[가-힣㎀-㏟%°℃ℓ² ³()./]|[kcm]?m[23]?|[km]?[gLl]|(?<=°)C|(?<=/)[hs]|t)*"
_SENTENCE_END = r"(?:[.?!□_=)]|[다까요오라자냐지줘]|[인는]가)\W*$"
_WESTERN_SIGNS = frozenset("°±²³·¼½¾×÷".encode("cp1252"))
_HANGUL = "[가-힣]+"


class Conventions(files.Conventions):
    code_page = "cp949"
    # 문항 comes last, since beside another heading it is the problem's number.
    question_headings = (
        ("question_ko",),
        ("문제", "질문"),
        ("문제_내용", "문제내용", "문항_내용", "문항내용", "수학_문제", "수학문제", "문장제"),
        ("문항",),
    )
    other_headings = {
        "answer": ("정답", "답", "답안", "해답"),
        "equation": ("식", "수식", "계산식", "풀이식"),
        "id": ("번호", "문제_번호", "문제번호", "문항_번호", "문항번호"),
        "category": ("유형", "분류", "단원"),
    }
    words_in_a_problem = 3
    title_word = r"주차|단원|차시|학년|학기|숙제|학습지|연습|평가|문제|이름|\d ?(?:쪽|회|장|과)$"
    numbering_word = r"문제|문항|문"
    part_label = r"\([가나다라마]\)|[가나다라마ㄱㄴㄷㄹㅁ][.)]|[㉠-㉤㉮-㉲㈎-㈒]"
    instruction = r"\W*(?:단,|답\W*$|풀이 ?과정|\d+점\W*$|원주율)"
    refers_back = r"^(?:그중|그 ?중에?서?|이 ?중|그리고|그러면|그 ?후|그다음|이때)"
    sentence_start = r"(?<=[가-힣][.!])\s+(?=\S)"
    asks_for_rounding = r"반올림|어림|째 ?자리까지"
    remainder_word = r"나머지|…|···"
    unrelated_sentences = (
        "바닷가 등대에는 창문이 {}개 있습니다.",
        "마을 합창단은 노래를 {}곡 알고 있습니다.",
        "이웃집 할아버지는 우산을 {}개 가지고 계십니다.",
        "그날 아침 기러기 {}마리가 하늘을 날아갔습니다.",
        "강 건너 박물관에는 투구가 {}개 전시되어 있습니다.",
        "항구에는 등불이 {}개 켜져 있었습니다.",
        "외삼촌은 지금까지 성을 {}곳 구경했습니다.",
        "수도에는 동상이 {}개 있습니다.",
        "라디오 진행자가 선원 {}명을 만났습니다.",
        "낡은 전차에는 흠집이 {}군데 있습니다.",
    )

    def could_write(self, text: str) -> bool:
        """Whether it holds a word of common Hangul, whose bytes are not those of signs like ½×."""
        words = (word.encode("cp949") for word in re.findall("[가-힣]{2,}", text))
        return any(min(word) > 0xA0 and not _WESTERN_SIGNS.issuperset(word) for word in words)

    def ends_a_sentence(self, line: str) -> bool:
        """It need have no mark, since a sentence ends on one of a few syllables."""
        return re.search(_SENTENCE_END, line[-20:]) is not None

    def is_wrapped(self, line: str, after: str) -> bool:
        """There are no capitals to go by."""
        return not self.ends_a_sentence(line)

    def without_unit(self, answer: str) -> str:
        """
        >>> bare = Conventions().without_unit
        >>> [bare(a) for a in ("9개", "3만 원", "2.50 cm", "3분의 2", "1시간 5분")]
        ['9', '30000', '2.50', '2/3', '1시간 5분']
        """
        opening = re.match(_AMOUNT, answer)
        if not opening or len(answer) > _LONGEST_ANSWER:
            return answer
        text = answer[opening.end() :]
        first = next(iter(amounts_in(text, CODE)), None)
        if first is None or first.start or not re.fullmatch(_UNIT, text[first.end :]):
            return answer
        written = text[: first.end]
        if first.kind is MentionKind.PERCENT:
            written = re.sub(r" ?(?:%|퍼센트|프로)$", "", written)
        return str(first.value) if read_number(written) is None else written

    def is_same_label(self, gold: str, given: str) -> bool:
        """Spacing is loose in Korean, and a name is the same with its particles: 정국, 정국이는."""
        from neurosym.lang.ko.particles import without_particles

        def bare(label: str) -> str:
            return without_particles(label) if re.fullmatch(_HANGUL, label) else label

        gold, given = (unicodedata.normalize("NFKC", label).strip() for label in (gold, given))
        if (number := read_number(self.without_unit(gold))) is not None:
            return number == read_number(self.without_unit(given))
        gold, given = (plain_label(label).replace(" ", "") for label in (gold, given))
        # A gold answer has no particle, so 정은 is not 정; but it may have a name's familiar 이.
        is_familiar = len(given) > 1 and gold == f"{given}이" and bare(gold) == given
        return gold in (given, bare(given)) or is_familiar
