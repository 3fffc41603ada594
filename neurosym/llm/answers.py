"""Finds the answer in a language model's reply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from neurosym.errors import NeurosymError
from neurosym.ir.budget import QUICK_WORK
from neurosym.ir.values import Scalar, Value
from neurosym.llm.chat import without_thinking
from neurosym.llm.reply_patterns import patterns, plain_reply
from neurosym.parsers.text.numbers import read_numbers

# An answer stands near the end, and a bound keeps the patterns quick on a runaway reply.
_MAX_CHARACTERS = 50_000
_MAX_MARKERS = 10
_MAX_CALCULATIONS = 10
_SIGNS = str.maketrans("×÷–", "*/-")
_MAX_LABEL_WORDS = 4
_MAX_LABEL_CHARACTERS = 200
_AROUND_A_LABEL = " .!*$`'\"“”()[]"

_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_IRRATIONAL = re.compile(r"\\(?:sqrt|pi|[dt]?frac)|[√π]")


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
    text = _to_the_problem(reply)
    for marker in reversed(list(patterns().marker.finditer(text))[-_MAX_MARKERS:]):
        stated = _stated_after(marker, text)
        if _IRRATIONAL.search(stated.rpartition("=")[2]):
            return None  # Any one number in it would be a wrong answer.
        if (answer := _read_statement(_worked_out(stated), text[: marker.start()])) is not None:
            return answer
        if patterns().no_answer.search(stated) or patterns().not_a_label.search(stated):
            return None
    return _read_conclusion(text)


def marked_statement(reply: str) -> str | None:
    """The words that a reply last marks as its answer."""
    text = _to_the_problem(reply)
    markers = list(patterns().marker.finditer(text))
    stated = _stated_after(markers[-1], text).replace("**", "").strip(" .!`") if markers else ""
    if _IRRATIONAL.search(stated) or patterns().no_answer.search(stated):
        return None
    return stated or None


def numbers_in(text: str) -> list[Fraction]:
    return [number for number, _ in _numbers(text)]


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


def _to_the_problem(reply: str) -> str:
    text = plain_reply(without_thinking(reply)[-_MAX_CHARACTERS:])
    first = patterns().marker.search(text)
    # A model may run on, and set itself another problem.
    run_on = first and patterns().next_problem.search(text, first.end())
    return text[: run_on.start()] if run_on else text


def _worked_out(sentence: str) -> str:
    """The sentence, with the value of each calculation that it leaves undone."""

    def value(found: re.Match[str]) -> str:
        from neurosym.solvers.exact.graph_solver import solve_graph

        written = re.sub(r"[$€£₩, ]", "", found["sum"]).translate(_SIGNS)
        spare = written.count(")") - written.count("(")  # brackets that belong to the sentence
        written = "(" * spare + written + ")" * -spare
        try:
            solution = solve_graph(f"ask {written}", work=QUICK_WORK)
        except NeurosymError:
            return found[0]
        # Any one number of a calculation with no value would be a wrong answer.
        return ("" if solution.answer is None else str(solution.answer)) + " =" * bool(found["so"])

    head, equals, tail = sentence.rpartition("=")
    return head + equals + patterns().calculation.sub(value, tail, _MAX_CALCULATIONS)


def _stated_after(marker: re.Match[str], text: str) -> str:
    rest = text[marker.end() : marker.end() + 1000]
    if not marker["box"]:
        return patterns().sentence_end.split(re.sub(r"^(?:[\s:]|\*\*(?=[\s:]))+", "", rest))[0]
    depth = 1
    for place, character in enumerate(rest):
        depth += (character == "{") - (character == "}")
        if not depth:
            return rest[:place]
    return ""


def _numbers(text: str) -> Iterator[tuple[Fraction, int]]:
    """Each number written in digits, and where it starts."""
    for found in patterns().number.finditer(text):
        top, bottom = (Fraction((found[p] or "1").replace(",", "")) for p in ("top", "bottom"))
        if bottom:
            size = (int(found["whole"] or 0) + top / bottom) * patterns().scales.get(
                found["scale"], 1
            )
            yield -size if found["minus"] else size, found.start()


def _read_statement(stated: str, before: str) -> Scalar | None:
    if named := patterns().name_then_aside.match(stated):
        return _read_words(named[1])
    bare = patterns().about.sub("", stated.strip(" *$(`"))
    if "=" not in bare and patterns().number.match(bare) and (numbers := list(_numbers(bare))):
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
        for wording in patterns().wordings:
            words = wording.bare_label(words).strip(_AROUND_A_LABEL)
    is_wordy = words[:1].isalpha() and len(words) <= _MAX_LABEL_CHARACTERS
    if not is_wordy or patterns().no_answer.search(words) or patterns().not_a_label.search(words):
        return None
    for mention in read_numbers(words):
        if mention.start == 0 and isinstance(mention.value, Fraction):
            return mention.value
    for wording in patterns().wordings:
        if (place := wording.rank(words)) is not None:
            return place
    return words if len(words.split()) <= _MAX_LABEL_WORDS else None


def _read_conclusion(text: str) -> Scalar | None:
    sentences = [s for s in patterns().sentence_end.split(text) if any(map(str.isalnum, s))]
    # The very last sentences may be courtesies.
    for back, sentence in enumerate(sentences[:-4:-1]):
        if patterns().no_answer.search(sentence) or _IRRATIONAL.search(sentence.rpartition("=")[2]):
            return None
        if (
            number := _pick_number(_worked_out(sentence), text[: text.rfind(sentence)])
        ) is not None:
            return number
        if not back and _BOLD.search(sentence) and (answer := _read_words(sentence)) is not None:
            return answer
    return _read_words(text.strip()) if len(text.split()) == 1 else None
