"""Sets aside what a sheet prints around a problem: numbering, marks, headings and instructions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from neurosym.ir.nodes import Span
from neurosym.lang.language import Language
from neurosym.lang.sheets import SheetWords
from neurosym.parsers.text.labels import without_references

FLAGS = re.VERBOSE | re.IGNORECASE

_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,2}(?:[a-h]|\ ?\([a-h]\))?"
_SECTION = r"\d{1,2}(?:\.\d{1,2}){1,2}"
_CAPITAL = r"(?-i:[^\W\da-z_])"
# No operator follows a problem's number: "(3) + 4" is a sum.
_NUMBERING = rf"""
    (?: (?: \d{{1,3}}[a-h]?\.\)? | {_SECTION}[.)] | [ivx]{{1,4}}[.)] | [•▪●◦*>] | \#{{1,4}} ) (?=\s)
      | \d{{1,3}} (?: \.(?={_CAPITAL}) | [a-h]?\) | :(?=\s+[^\W\d]) | \ ?\([a-h]\)(?=\s) )
      | (?:\d{{1,3}}\ )? [-—] (?=\ (?-i:[A-Z][a-z\ ][a-z]))
      | \d{{1,3}} (?=(?:\t|\ \ |\ *\n)\s*+{_CAPITAL})
      | (?:\(\d{{1,3}}\)|\[\d{{1,3}}\]) (?=\s|[^\W\d]) | [①-⑳⑴-⒇] | \#\ ?{_NUMBER}[.:)]? )
    (?!\s*+(?:[+×÷*/^=<>]|-\ |x\ \d))
"""
_NAMED_NUMBERING = r"""
      [\[(<]? (?:{word})\.?\ ?\#?{number} (?:\ (?:{after}))?
      (?: [\])>][.:]? | \ ?[:.)](?!\d) | \ [-—](?=\ \D) | (?=\ *\n|\t|\s+(?:{capital}|[(\[\d$£€])) )
    | \d{{1,3}}\ ?(?:{after})[.):]? | (?:{word})[:.](?=\s+{capital})
"""
_LONE_LABEL = r"\(?[a-h][.)]\s+(?=[A-Z\d])"
_MARKS = r"""
      [(\[]\ ?(?:{marks})\ ?[)\]] (?=\s*+(?:$|(?-i:[^a-z,])|\w{{1,3}}[.)]\s)|\ *\n)
    | (?: ^ | (?<=[.?!_\n]) | (?<=\ \ ) ) \ ?
      (?: [(\[]\ ?(?:{points})\ ?[)\]] | \[\d{{1,2}}\] | (?:_*+\ ?/\ ?)?(?:{marks})(?!\ (?-i:[a-z]))
        | (?: \(\d{{1,2}}\) | _*+/\ ?\d{{1,2}} ) (?=\s*+$) )
    | (?: [(\[]\ ?(?:{points})(?<!m)\ ?[)\]] | (?<=[\w=]\ )\[\d{{1,2}}\] ) (?=\s*+$)
"""
_BLANK = r"(?:_{2,}+|\.{4,}+|…++\.*|\(\s{2,}+\)|\[\s++\]|□)"
_UNIT = r"(?:\ ?(?:(?-i:[^\W\d_A-Z]){1,15}[²³]?|%)(?![\w:)])){0,2}\.?"
_ANSWER_LINE = r"""
      (?: (?<=[.?!\n)\]_\d=]) | (?<=\ \ ) | (?<=\ )(?=(?-i:A)) ) \ ? (?:{answer})\ ?
      (?: [:=]?\s*+{blank}(?!\ *[-+×÷=])
        | :(?:\ \(?[A-E]\)?(?=\s*+$)|(?=\s*+(?:$|(?-i:[A-Z(\[])|\w[.)]\s))) )
    | (?: (?<=\?)\s*+ | (?<=\.)[\ \t]*+\n\s*+ ) {blank} (?=\ *(?:$|\n|\(?\w\)))
"""
_HAS_BLANK = re.compile(r"__|\.{4}|[…□:=]|[(\[]\s+[)\]]")
_RULE = re.compile(r"^[ \t]*+[-=*~—]{4,}+[ \t\r]*+$", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.?!]+[)\]\"”]?(?=\s|$)|\n")
_RUN_ON = re.compile(r"(?<=\S) ++(?=[A-Z][a-z]++ )")
_LAST_WORD = re.compile(r"[\w.]*$")
_ASIDE = r"[(\[][^()\[\]\d]{6,80}[)\]]"
_MOST_HEADINGS = 8


def set_aside(plain: str, language: Language) -> str:
    """The text with spaces in place of all that bears on no answer.

    >>> from neurosym.lang.registry import get_language
    >>> set_aside("Q8: What is 3 + 4? Show your work. (2 marks)", get_language("en")).rstrip()
    '    What is 3 + 4?'
    """
    words, text = language.part(SheetWords), plain
    if "\n" in text:
        text = _RULE.sub(_spaces, text)
    # What is set aside may uncover more: marks stand before an answer line, or after one.
    for _ in range(4):
        before = text
        text = _without_opening(text, words)
        if _HAS_BLANK.search(text):
            line = _ANSWER_LINE.format(answer=words.answer, blank=rf"[$£€]?\ ?{_BLANK}{_UNIT}")
            text = re.sub(line, _spaces, text, flags=FLAGS)
        if re.search(r"[(\[\n]|[.?] +_*+/?\d+ ?[a-z]*+\s*+(?:$|[A-Z])", text):
            marks = _MARKS.format(marks=words.marks, points=words.points)
            text = re.sub(marks, _spaces, text, flags=FLAGS)
            text = re.compile(_ASIDE).sub(
                lambda f: _spaces(f) if words.is_instruction(f[0]) else f[0], text
            )
        for start, end in list(sentences(text, language)):
            # An option or an equation has no stop to part it from an instruction.
            run_on = (cut.end() for cut in _RUN_ON.finditer(text, start, end))
            starts = (at for at in (start, *run_on) if words.is_instruction(text[at:end]))
            text = blanked(text, (next(starts, end), end))
        if text == before:
            break
    return text if any(map(str.isalnum, text)) else plain


def sentences(text: str, language: Language) -> Iterator[Span]:
    """Without the spaces around them. A line that runs on in lower case is not at its end."""
    start = 0
    for stop in (*_SENTENCE_END.finditer(text), None):
        end = stop.end() if stop else len(text)
        if stop and stop[0] in ".\n":
            word = _LAST_WORD.search(text, max(stop.start() - 8, 0), stop.start())
            last, following = word[0].lower() if word else "", text[end : end + 40].lstrip()[:1]
            is_short = last in language.dotted or (len(last) <= 3 and last.isalpha())
            if stop[0] == "." and last in language.titles:
                continue
            if following.islower() and (stop[0] == "\n" or (is_short and not text.islower())):
                continue
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            yield first, first + len(sentence)
        start = end


def blanked(text: str, span: Span) -> str:
    return text[: span[0]] + " " * (span[1] - span[0]) + text[span[1] :]


def _spaces(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])


def _without_opening(text: str, words: SheetWords) -> str:
    for _ in range(_MOST_HEADINGS):
        rest = text.lstrip()
        length = _opening(rest, words)
        if not length or not any(map(str.isalnum, rest[length:])):
            break
        text = blanked(text, (len(text) - len(rest), len(text) - len(rest) + length))
    return text


def _opening(text: str, words: SheetWords) -> int:
    """The length of the number, heading or instruction that the text opens with."""
    if found := _numbering(text, words):
        rest = without_references(text[found.end() :], words)
        return 0 if _is_first_of_several(found[0], rest) else found.end()
    line, is_broken, rest = text.partition("\n")
    rows = line.strip(), rest.lstrip().partition("\n")[0].strip()
    is_table = all(re.search(r"[|\t]|  ", row) for row in rows) and "__" not in line
    title = line.strip(" :*=-\r")
    if (
        is_broken
        and title
        and not (is_table or rest.lstrip()[:1].islower())
        and words.is_heading(title)
    ):
        return len(line)
    lead, colon, rest = line.partition(":")
    if colon and re.match(r"\s*[A-Z][a-z ][a-z]", rest) and words.is_instruction(lead):
        return len(lead) + 1
    return words.run_in_heading(text)


def _numbering(text: str, words: SheetWords) -> re.Match[str] | None:
    head = text[:24]
    if not re.match(r"[\W\d]|\w{1,4}[.)]", head) and not head[:1].isdigit():
        is_named = re.search(r"^\D{1,16}(?:\d|:)", head) and re.match(words.numbering, head, FLAGS)
        if not is_named:
            return None
    named = _NAMED_NUMBERING.format(
        word=words.numbering, number=_NUMBER, after=words.numbering_after, capital=_CAPITAL
    )
    return (
        re.match(named, text, FLAGS)
        or re.match(_NUMBERING, text, FLAGS)
        or re.match(_LONE_LABEL, text)
    )


def _is_first_of_several(label: str, rest: str) -> bool:
    """Whether "1." is followed by a question, and "2." by another: then they label parts."""
    found = re.search(r"\d+(?=\D*$)|(?<![A-Za-z])[ai](?=[.)])", label)
    if found is None:
        return False
    mark = found[0]
    second = str(int(mark) + 1) if mark.isdecimal() else {"a": "b", "i": "ii"}[mark]
    following = re.escape(label[: found.start()] + second + label[found.end() :].rstrip())
    if mark == "1" and re.search(rf"(?<!\S){re.escape(label)}\s", rest):
        return False
    if mark == "a":
        return not re.search(r"(?<!\S)\(?a[.)]", rest) and bool(re.search(rf"\s{following}", rest))
    return re.search(rf"(?:[?\n]|[.=_]\s)\s*{following}\s+\S", rest) is not None
