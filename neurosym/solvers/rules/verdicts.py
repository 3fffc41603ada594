"""Questions whose answer is a word or a sign: is it prime, is it true, which sign fits."""

from __future__ import annotations

import re

from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered, spaced
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.maths.expressions import Expression, call, holds, number_of
from neurosym.parsers.text.maths.wording import Wording
from neurosym.solvers.rules.working import Working, labelled
from neurosym.solvers.solution import Solution

_GAP = "[_□○◯☐?]"


def judge(text: str, language: Language) -> Solution | None:
    words, working = language.part(MathsWords), Working(text)
    plain = plain_text(text)
    offers = list(spaced(words.signs).finditer(lowered(plain)))
    for offer in offers:
        plain = blanked(plain, offer.span())
    wording = Wording(re.sub(_GAP, ",", plain) if offers else plain, language, units=False)

    def is_all() -> bool:
        return wording.is_spent(words.filler, statements=False)

    for name, pattern in words.properties.items():
        if found := wording.take(pattern):
            numbers = wording.expressions(found["n"] + (found.groupdict().get("m") or ""))
            evidence, truth = _property(name.partition("_")[0], *numbers)
            label = words.choices.get(name, words.yes_no)[not truth]
            is_neither = name == "prime_or_not" and number_of(numbers[0]) < 2
            return labelled(working.solve(evidence), label) if is_all() and not is_neither else None
    if found := wording.take(words.comparing) or (
        wording.take("{a} (?:, )+{b}") if offers else None
    ):
        difference = call("sub", *wording.expressions(found[0])[:2])
        sign = "=><"[(number_of(difference) > 0) - (number_of(difference) < 0)]
        return labelled(working.solve(difference), sign) if is_all() else None
    asking = wording.take(words.judging)
    if asking and (found := wording.take("{S}")) and is_all():
        statement = wording.statement(found[0])
        labels = words.true_false if words.true_false[1] in asking[0] else words.yes_no
        return labelled(
            working.solve(call("sub", *statement.sides[:2])), labels[not holds(statement)]
        )
    return None


def _property(
    name: str, number: Expression, divisor: Expression | int = 2
) -> tuple[Expression, bool]:
    """The quantity that settles it, and whether it holds."""
    if name in ("prime", "composite"):
        factors = call("list_len", call("list_get_divisor", number))
        return factors, number_of(factors) == 2 if name == "prime" else number_of(factors) > 2
    if name == "greater":
        gap = call("sub", number, divisor)
        return gap, number_of(gap) > 0
    remainder = call("mod", number, divisor)
    return remainder, number_of(remainder) == (name == "odd")
