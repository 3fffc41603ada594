"""Finds runs of labelled items, such as (a), (b) and (c): a question's options, or its parts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.sheets import SheetWords

_ALPHABETS: tuple[Sequence[str], ...] = (
    "ABCDEFGH",
    "FGHJK",
    "abcdefgh",
    ("i", "ii", "iii", "iv", "v", "vi"),
    "①②③④⑤⑥",
    "⑴⑵⑶⑷⑸⑹",
    "ⓐⓑⓒⓓⓔⓕ",
    "ⒶⒷⒸⒹⒺ",
)
_LABEL = r"""
      (?: (?<![^\s,;:?.])(?<!\d[.,:]) | (?=\([A-E]\)) ) (?:(?<=\n)[-*•☐○]\ )?
      (?P<open>(?i:{part})\.?\ \(?|[(\[]\ ?|Q|)
      (?P<mark>[A-Ka-h]|[iv]{{1,3}}|\d{{1,2}}|[{own}])
      (?: (?P<close>\ ?[)\]][.:]?|[.:](?=\s|\$)) | (?=[\ \t]+\S|\n) )
    | (?P<sign>[①-⑥⑴-⑹ⓐ-ⓕⒶ-Ⓔ㉠-㉤㉮-㉲])
"""
_MAY_HAVE_LABELS = re.compile(
    r"[)\]\n①-⓪㉠-㉲]|\b[Bb2][.:]\s|\bB [$\d-]|[Pp]art |PART |\w 2[.:]? ?[A-Z]|Q2|\d\. .*\d\. "
)


class Item(NamedTuple):
    """`mark` is the label without its brackets, and `body` runs up to the next label."""

    mark: str
    start: int
    body: Span


def find_runs(text: str, words: SheetWords) -> Iterator[list[Item]]:
    """Each run of two or more labels in one style and in order, the longest first."""
    if not _MAY_HAVE_LABELS.search(text):
        return
    styles: dict[tuple[str, str], list[re.Match[str]]] = {}
    pattern = _LABEL.format(
        part=f"{words.part} | {words.numbering}", own="".join(words.letters) or "A"
    )
    for found in re.finditer(pattern, without_references(text, words), re.VERBOSE):
        if style := _style(found, text):
            styles.setdefault(style, []).append(found)
    runs = [
        run
        for labels in styles.values()
        for alphabet in (*_ALPHABETS, *words.letters, _numbers_from(labels[0]))
        for run in _runs(labels, alphabet)
    ]
    for run in sorted(runs, key=lambda run: (-len(run), -run[0].start())):
        ends = [label.start() for label in run[1:]] + [len(text)]
        yield [
            Item(_mark(label), label.start(), (label.end(), end))
            for label, end in zip(run, ends, strict=True)
        ]


def without_references(text: str, words: SheetWords) -> str:
    """The (a) of "your answer to part (a)" starts no part."""
    pattern = f"{words.earlier_answer} | {words.back_reference}"
    return re.sub(pattern, lambda found: " " * len(found[0]), text, flags=re.X | re.I)


def _mark(label: re.Match[str]) -> str:
    return label["mark"] or label["sign"]


def _style(label: re.Match[str], text: str) -> tuple[str, str] | None:
    """None for a letter or number of the text itself, such as the 2 that ends a sentence."""
    if label["sign"]:
        return "", ""
    opening, closing = label["open"].strip().lower(), (label["close"] or "").strip()[:1]
    before = text[: label.start()].rstrip(" \t")
    if opening[:1].isalpha():
        return opening.strip(". ("), ""
    if opening in ("(", "["):
        return (opening, closing) if closing in (")", "]") else None
    is_set_off = before[-1:] in "\n.?:=_"
    if label["mark"].isdecimal():
        return (opening, closing) if closing and (is_set_off or closing == ")") else None
    if closing:
        return opening, closing
    is_value = re.match(r"\s+[-$£€]?\d", text[label.end() : label.end() + 9])
    return ("", "") if label["mark"].isupper() and (before[-1:] in "\n" or is_value) else None


def _numbers_from(first: re.Match[str]) -> list[str]:
    """A sheet's problems may be numbered from anywhere, but parts and options start at 1."""
    opens_text = _mark(first).isdecimal() and not first.string[: first.start()].strip()
    start = int(_mark(first)) if opens_text else 1
    return [str(number) for number in range(start, start + 12)]


def _runs(labels: list[re.Match[str]], alphabet: Sequence[str]) -> Iterator[list[re.Match[str]]]:
    marks = list(map(_mark, labels))
    if len(marks) > 3 and sorted(marks) == list(alphabet[: len(marks)]):
        yield labels  # Options in two columns read A, C, B, D.
        return
    run: list[re.Match[str]] = []
    for label in labels:
        if len(run) < len(alphabet) and _mark(label) == alphabet[len(run)]:
            run.append(label)
        elif _mark(label) == alphabet[0]:
            if len(run) > 1:
                yield run
            run = [label]
    if len(run) > 1:
        yield run
