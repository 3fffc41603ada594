"""Finds the answer in a language model's reply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from neurosym.errors import NeurosymError
from neurosym.ir.values import Scalar, Value
from neurosym.llm import korean_replies as korean
from neurosym.parsers.text.numbers import read_numbers

# An answer stands near the end, and a bound keeps the patterns quick on a runaway reply.
_MAX_CHARACTERS = 50_000
_MAX_LABEL_WORDS = 4
_MAX_LABEL_CHARACTERS = 200
_AROUND_A_LABEL = " .!*$`'\"“”()[]"

_MARKER = re.compile(
    r"(?P<box>\\(?:boxed|fbox) ?\{)"
    r"|(?P<hashes>####(?= ?[-$]?[\d.,/]+ *$| ?\$?\d[\d,]* [a-z]+$))"
    r"|\banswer(?: to (?:the|this|your) \w+)?\** ?(?:is\b|would be\b|[:=])"
    r"|\bfinal answer\**$"
    f"|{korean.MARKER}",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_PROBLEM = re.compile(rf"\n[ *#]*(?:Question|Problem|Q|{korean.PROBLEM})(?: \d+)?\** ?:")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)\s+|\n+")
_DECIMAL = r"(?:\d{1,3}(?:,\d{3}){1,99}(?!\d)|\d{1,300}|(?=\.\d))(?:\.\d{1,300})?(?:e[-+]?\d\d?\b)?"
_NUMBER = re.compile(
    rf"(?<![A-Za-z\d.^_])(?P<minus>(?<![)%])-)?[$€£₩]?(?:(?P<whole>\d{{1,9}}) (?=\d+/\d))?"
    rf"(?P<top>{_DECIMAL})(?: ?/ ?(?P<bottom>{_DECIMAL}))?(?!\d|(?:st|nd|rd|th) [a-z])"
    r"(?P<scale> (?:thousand|million|billion)\b)?"
)
_SCALES = {None: 1, " thousand": 10**3, " million": 10**6, " billion": 10**9}
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_IRRATIONAL = re.compile(r"\\(?:sqrt|pi|[dt]?frac)|[√π]")
_NAME_THEN_ASIDE = re.compile(r"\**([A-Z][a-z]+)\**(?:, (?:who|with)\b| \()")
_NO_ANSWER = re.compile(
    r"\b(?:cannot|can't|unable to|impossible to|not possible to) (?:be )?"
    r"(?:tell|say|know|determin|answer|solv|calculat|comput|find|help)"
    rf"|\b(?:not enough|insufficient) (?:information|data)|{korean.NO_ANSWER}",
    re.IGNORECASE,
)
_NOT_A_LABEL = re.compile(
    r"\b(?:not|unknown|unclear|undefined|undetermined|none|n/a|as follows|below)\b|^x$"
    f"|{korean.NOT_A_LABEL}",
    re.IGNORECASE,
)
_LATEX = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\{,\}|,\\!|(?<=\d)\\,(?=\d{3})", ","),
        (r"\\(?:textbf|mathbf) ?\{([^{}]*)\}", r"**\1**"),
        (r"\\(?:text|mathrm|mbox) ?\{([^{}]*)\}", r" \1 "),
        (r"(?<=\d) ?(?=\\[dt]?frac)", " "),
        (r"\\[dt]?frac ?\{ *([^{} ]*) *\}\{ *([^{} ]*) *\}", r"\1/\2"),
        (r"\\approx|≈", "="),
        (r"\\([$%])", r"\1"),
        (r"\\[()\[\],;! ]|\$\$|\\(?:left|right|quad)\b", " "),
        ("−", "-"),
        (r"\$-", "-$"),
        (r"[^\S\n]+", " "),
    )
]


def extract_answer(reply: str) -> Scalar | None:
    """The number or label that a reply gives as its answer, or None if it gives none.

    The last marked answer counts. Without one, the closing sentence is read.

    >>> extract_answer("Half of 7 is 3.5. The answer is 3.5 cups for the 2 cakes.")
    Fraction(7, 2)
    >>> extract_answer("Mina has more, so the final answer is Mina.")
    'Mina'
    """
    if not isinstance(reply, str):
        raise NeurosymError(f"a reply is text, not {type(reply).__name__}")
    text = _plain(without_thinking(reply)[-_MAX_CHARACTERS:])
    if first := _MARKER.search(text):
        # A model may run on, and set itself another problem.
        run_on = _NEXT_PROBLEM.search(text, first.end())
        text = text[: run_on.start()] if run_on else text
    for marker in reversed(list(_MARKER.finditer(text))):
        stated = _stated_after(marker, text)
        if _IRRATIONAL.search(stated.rpartition("=")[2]):
            return None  # Any one number in it would be a wrong answer.
        if (answer := _read_statement(stated, text[: marker.start()])) is not None:
            return answer
        if _NO_ANSWER.search(stated) or _NOT_A_LABEL.search(stated):
            return None
    return _read_conclusion(text)


def without_thinking(reply: str) -> str:
    """The reply less the scratch work that reasoning models put before it."""
    return reply.rpartition("</think>")[2].partition("<think>")[0]


def same_answer(one: Value | None, other: Value | None) -> bool:
    """Whether both are answers and say the same, allowing for one to be rounded to two decimals.

    >>> same_answer(Fraction(2, 3), Fraction("0.67")), same_answer(None, None)
    (True, False)
    """
    if isinstance(one, Fraction) and isinstance(other, Fraction):
        for exact, shown in ((one, other), (other, one)):
            places = next((n for n in range(17) if (shown * 10**n).denominator == 1), 0)
            if places >= 2 and abs(exact - shown) * 2 * 10**places <= 1:
                return True
    if isinstance(one, str) and isinstance(other, str):
        return one.strip("()").casefold() == other.strip("()").casefold()
    return one is not None and one == other


def _plain(text: str) -> str:
    for pattern, plain in _LATEX:
        text = pattern.sub(plain, text)
    return korean.in_digits(text)


def _stated_after(marker: re.Match[str], text: str) -> str:
    rest = text[marker.end() : marker.end() + 1000]
    if not marker["box"]:
        return _SENTENCE_END.split(re.sub(r"^(?:[\s:]|\*\*(?=[\s:]))+", "", rest))[0]
    depth = 1
    for place, character in enumerate(rest):
        depth += (character == "{") - (character == "}")
        if not depth:
            return rest[:place]
    return ""


def _numbers(text: str) -> Iterator[tuple[Fraction, int]]:
    """Each number written in digits, and where it starts."""
    for found in _NUMBER.finditer(text):
        top, bottom = (Fraction((found[p] or "1").replace(",", "")) for p in ("top", "bottom"))
        if bottom:
            size = (int(found["whole"] or 0) + top / bottom) * _SCALES[found["scale"]]
            yield -size if found["minus"] else size, found.start()


def _read_statement(stated: str, before: str) -> Scalar | None:
    if named := _NAME_THEN_ASIDE.match(stated):
        return _read_words(named[1])
    bare = re.sub(rf"^(?:about|approximately|{korean.ABOUT}) ", "", stated.strip(" *$(`"))
    if "=" not in bare and _NUMBER.match(bare) and (numbers := list(_numbers(bare))):
        return numbers[0][0]
    if (number := _pick_number(stated, before)) is not None:
        return number
    return _read_words(stated)


def _pick_number(sentence: str, before: str) -> Fraction | None:
    """Of a sentence's numbers, the one that it announces rather than repeats from the problem."""
    for part in (*reversed(_BOLD.findall(sentence)), *sentence.split("=")[:0:-1]):
        for number, _ in _numbers(part):
            return number
    numbers = [number for number, _ in _numbers(sentence)]
    for result in before.split("=")[:0:-1][:2]:
        computed = [number for number, _ in _numbers(result.partition("\n")[0])]
        if computed and computed[0] in numbers:
            return computed[0]
    # What was given is met early in a reply, and what was found late.
    first_seen = dict(reversed(list(_numbers(before))))
    return max(reversed(numbers), key=lambda n: first_seen.get(n, len(before)), default=None)


def _read_words(stated: str) -> Scalar | None:
    words = next(iter(_BOLD.findall(stated)), stated).strip(_AROUND_A_LABEL)
    if len(words) <= _MAX_LABEL_CHARACTERS:
        words = korean.without_copula(words).strip(_AROUND_A_LABEL)
    words = re.sub(r"^(?i:the) ", "", words)
    is_wordy = words[:1].isalpha() and len(words) <= _MAX_LABEL_CHARACTERS
    if not is_wordy or _NO_ANSWER.search(words) or _NOT_A_LABEL.search(words):
        return None
    for mention in read_numbers(words):
        if mention.start == 0 and isinstance(mention.value, Fraction):
            return mention.value
    if (place := korean.rank(words)) is not None:
        return place
    return words if len(words.split()) <= _MAX_LABEL_WORDS else None


def _read_conclusion(text: str) -> Scalar | None:
    sentences = [s for s in _SENTENCE_END.split(text) if any(map(str.isalnum, s))]
    # The very last sentences may be courtesies.
    for back, sentence in enumerate(sentences[:-4:-1]):
        if _NO_ANSWER.search(sentence) or _IRRATIONAL.search(sentence.rpartition("=")[2]):
            return None
        if (number := _pick_number(sentence, text[: text.rfind(sentence)])) is not None:
            return number
        if not back and _BOLD.search(sentence) and (answer := _read_words(sentence)) is not None:
            return answer
    return _read_words(text.strip()) if len(text.split()) == 1 else None
