"""Reads what an English number counts or measures, from the words beside it."""

from __future__ import annotations

from neurosym.ir.units import UNITS, Measure, Unit
from neurosym.lang.en.clauses import Cast
from neurosym.lang.en.cues import FUNCTION_WORDS
from neurosym.lang.en.nouns import COLOURS, DISTINCT_KINDS, PORTIONS, is_plural, singular
from neurosym.lang.en.units import SPEEDS, UnitWords
from neurosym.lang.en.verbs import verb_of
from neurosym.lang.en.words import CURRENCY_SIGNS, word_set
from neurosym.lang.meanings import Meaning

COMPARATIVES = word_set(
    """more fewer less older younger taller shorter longer heavier lighter faster slower farther
    further higher lower wider larger smaller bigger greater cheaper"""
)
_SKIPPED = word_set(
    "- more fewer less other additional extra total different of the his her their my its"
)
_NOT_NOUNS = (FUNCTION_WORDS | COMPARATIVES) - {"can"} | word_set(
    """himself herself themselves itself yesterday today tomorrow equally evenly together apiece
    again away later among between during because until plus minus left remaining last next down
    back through under around since ago old long tall wide high deep thick apart daily worth
    didn doesn don weren aren wasn isn where without except including instead
    once possible digit either respectively"""
)
_RATE_MARKS = word_set("per each every a an /")
_PERIODS = {"hourly": "h", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_LONGEST_WORD = 24
_UNITS = UnitWords()


class AmountReader:
    def __init__(self, text: str, cast: Cast) -> None:
        self.text, self.cast, self.forms = text, cast, cast.forms

    def after_number(self, at: int) -> Meaning:
        forms = self.forms
        sign_at = at - 1 - (forms[at - 1] == ".")
        if at and (forms[at - 1] in CURRENCY_SIGNS or forms[sign_at] == "rs"):
            money = UNITS[_UNITS.spellings[forms[sign_at]]]
            meaning = Meaning(item="money", unit=_UNITS.name(money), measure=Measure(money))
            end = at + 1 + (self.unit_at(at + 1)[0] == money)
        else:
            meaning, end = self.phrase(at + 1)
        self.add_rate(meaning, at, end)
        return meaning

    def phrase(self, at: int) -> tuple[Meaning, int]:
        """The noun phrase that starts here, and the index past it."""
        forms = self.forms
        while forms[at] in _SKIPPED or (at in self.cast.names and forms[at + 1] == "'"):
            at += 1 if forms[at] in _SKIPPED else 2 + (forms[at + 2] == "s")
        if forms[at] in ("a", "an") and self.unit_at(at + 1)[0] and forms[at - 1] in ("half", "of"):
            at += 1
        if forms[at] in SPEEDS:
            return Meaning(unit=forms[at], measure=_UNITS.measure(forms[at]), is_rate=True), at + 1
        if forms[at] in ("°", "degrees", "degree"):
            return Meaning(unit="degrees"), at + 1
        unit, end = self.unit_at(at)
        if unit:
            written = " ".join(forms[at:end])
            if len(written) < 3 and unit.is_money or _UNITS.name(unit, one=True) == written:
                written = _UNITS.name(unit)
            item, past = self._nouns(end + 1) if forms[end] == "of" else ("", end)
            item = item or "money" * unit.is_money
            return Meaning(item=item or None, unit=written, measure=Measure(unit)), max(past, end)
        if forms[at] in ("are", "were") and singular(forms[at + 1]) in DISTINCT_KINDS:
            at += 1  # "15 are boys"
        item, end = self._nouns(at)
        if not item or item in COLOURS or item in ("others", "ones"):
            return Meaning(), end
        head = item.rpartition(" ")[2]
        meaning = Meaning(item=item, unit=head, kind=singular(head))
        if forms[end] == "of" and (contents := self._nouns(end + 1))[0]:
            meaning.item = contents[0] if meaning.kind in PORTIONS else f"{item} of {contents[0]}"
            end = contents[1]
        return meaning, end

    def unit_at(self, at: int) -> tuple[Unit | None, int]:
        forms = self.forms
        if unit := _UNITS.find(f"{forms[at]} {forms[at + 1]}", self.text):
            return unit, at + 2
        unit = _UNITS.find(forms[at], self.text)
        if unit is None or (forms[at] == "in" and forms[at + 1] not in (".", ",", "by", "")):
            return None, at
        is_clock = forms[at] == "p" and "m" in forms[at + 1 : at + 3]
        if is_clock or (forms[at] == "s" and forms[at - 1] == "'"):
            return None, at
        if forms[at] in ("won", "second") and forms[at + 1] in ("the", "a", "place", "graders"):
            return None, at
        return unit, at + 1

    def _nouns(self, at: int) -> tuple[str, int]:
        """Up to a plural noun, or else up to the next word that can be no part of the phrase."""
        forms = self.forms
        run: list[str] = []
        while forms[at] in ("the", "his", "her", "their"):
            at += 1
        while len(run) < 4 and at < len(self.cast.words):
            form = forms[at]
            if forms[at + 1] == "-" and form.isalpha() and forms[at + 2].isalpha():
                while forms[at + 1] == "-" and forms[at + 2].isalpha():  # sit-ups
                    form, at = f"{form}-{forms[at + 2]}", at + 2
            elif not self._may_be_noun(at, opens=not run):
                break
            run.append(form)
            at += 1
            if is_plural(form) and not (is_plural(forms[at]) and self._may_be_noun(at, False)):
                break
        return " ".join(run), at

    def _may_be_noun(self, at: int, opens: bool) -> bool:
        form, after = self.forms[at], self.forms[at + 1]
        if self.cast.words[at].kind:
            return is_plural(form)  # dimes, triangles
        if not form.isalpha() or form in _NOT_NOUNS or not 1 < len(form) <= _LONGEST_WORD:
            return False
        if form == "can":
            return opens and after == "of"
        if verb_of(form) and singular(form) not in DISTINCT_KINDS:
            # "3 packs of", "4 baked potatoes", "5 soft drinks"
            if form.endswith("ed"):
                return opens and is_plural(after) and after not in _NOT_NOUNS
            is_noun = is_plural(form) and verb_of(form) not in ("cost", "contain", "weigh", "have")
            takes_number = at + 1 < len(self.cast.words) and self.cast.words[at + 1].kind
            return is_noun and (opens or not takes_number) and not is_plural(self.forms[at - 1])
        return not (form.endswith(("ly", "ing")) and not opens and is_plural(self.forms[at - 1]))

    def add_rate(self, meaning: Meaning, at: int, end: int) -> None:
        if meaning.is_rate or not meaning.unit:
            return
        forms, clause = self.forms, self.cast.clause_of[at]
        per: Unit | None = None
        name = ""
        mark = end + (
            forms[end] in ("in", "on", "for", "to") and forms[end + 1] in ("each", "every")
        )
        if forms[end] in _PERIODS:
            per = UNITS[_PERIODS[forms[end]]]
        elif forms[mark] in _RATE_MARKS:
            per, _ = self.unit_at(mark + 1)
            meaning.is_rate = forms[mark] == "each"
            if per is None and forms[mark] in ("per", "each", "every"):
                name = singular(self._nouns(mark + 1)[0])
        elif "each" in (before := forms[clause.start : at]) or "every" in before:
            mark = clause.start + before.index("each" if "each" in before else "every")
            if not any(word.kind for word in self.cast.words[mark:at]):
                per, _ = self.unit_at(mark + 1)
                name = singular(self._nouns(mark + 1)[0])
        if per:
            name = _UNITS.name(per, one=True)
        if name:
            meaning.unit += f" per {name}"
            meaning.measure, meaning.is_rate = Measure(meaning.measure.unit, per), True
