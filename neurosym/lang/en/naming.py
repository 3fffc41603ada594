"""Names and units for an English problem's quantities, taken from the words around them."""

from __future__ import annotations

from collections.abc import Sequence

from neurosym.lang.en.cues import FUNCTION_WORDS
from neurosym.lang.spans import MentionKind, Word

_CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen", "₩": "won"}
_SKIPPED = ("-", "more", "fewer", "less", "other", "additional", "extra", "new")
_VAGUE = frozenset(
    """himself herself themselves itself yesterday today tomorrow equally evenly together
    apiece again away later among between during because until plus minus divided multiplied
    calculate compute evaluate find solve""".split()
)
_STOPS = (".", "?", "!", ";")
_LONGEST_NAME = 24

_KIND_NAMES: dict[MentionKind | None, str] = {
    MentionKind.FRACTION: "fraction",
    MentionKind.PERCENT: "percent",
    MentionKind.ORDINAL: "place",
}
ROLE_NAMES = {
    "start": "before",
    "result": "after",
    "delta": "change",
    "whole": "total",
    "parts": "rest",
    "factors": "quotient",
    "adjustment": "needed",
}


def unit_of(words: Sequence[Word], index: int) -> str | None:
    if index and words[index - 1].form in _CURRENCIES:
        return _CURRENCIES[words[index - 1].form]
    run: list[str] = []
    for word in words[index + 1 : index + 5]:
        if not run and word.form in _SKIPPED:
            continue
        if not _is_content(word):
            break
        run.append(word.form)
        if word.form.endswith("s"):
            return "_".join(run[-2:])
    return run[0] if run else None


def given_name(words: Sequence[Word], index: int) -> str:
    """The last telling word before the number, and its unit: `ate_apples`."""
    after = [word.form for word in words[index + 1 : index + 2]]
    if words[index].kind is MentionKind.MULTIPLIER or after == ["times"]:
        return "dozen" if "dozen" in words[index].form else "times"
    lead = None
    for at in reversed(range(max(index - 5, 0), index)):
        word = words[at]
        if word.kind or word.form in _STOPS:
            break
        if _is_content(word):
            lead = None if _is_unit(words, at) else word.form
            break
    return "_".join(filter(None, (lead, unit_of(words, index)))) or _KIND_NAMES.get(
        words[index].kind, "given"
    )


def _is_unit(words: Sequence[Word], at: int) -> bool:
    """Whether this word is what a number just before it counts."""
    numbers = (i for i in range(max(at - 2, 0), at) if words[i].kind)
    return any(words[at].form in (unit_of(words, i) or "").split("_") for i in numbers)


def _is_content(word: Word) -> bool:
    form = word.form
    plain = form.isalpha() and form.isidentifier() and len(form) <= _LONGEST_NAME
    return plain and not word.kind and form not in FUNCTION_WORDS and form not in _VAGUE
