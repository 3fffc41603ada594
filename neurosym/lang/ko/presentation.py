"""Korean on a page."""

from neurosym.lang import presentation


class Presentation(presentation.Presentation):
    # One for each of macOS, Windows and Linux. Left to itself, a program may pick a serif or none.
    fonts = ("Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", "NanumGothic")
    has_italics = False
    samples = {
        "한 단계": "지우는 구슬 17개 중에서 9개를 잃어버렸습니다. 남은 구슬은 몇 개입니까?",
        "누가 더 많이": (
            "서준이는 딱지를 14장, 하윤이는 21장 모았습니다. 딱지를 더 많이 모은 사람은 누구입니까?"
        ),
        "어떤 수": "어떤 수에 6을 곱했더니 42가 되었습니다. 어떤 수를 구하시오.",
    }
