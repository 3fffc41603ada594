"""Reads what an English question asks for, and whether the text tells anything of it."""

from __future__ import annotations

from neurosym.ir.units import Measure
from neurosym.lang.en.amounts import COMPARATIVES, AmountReader
from neurosym.lang.en.clauses import Cast
from neurosym.lang.en.cues import FUNCTION_WORDS, stem
from neurosym.lang.en.nouns import (
    COLOURS,
    DISTINCT_KINDS,
    MONTHS,
    PORTIONS,
    WEEKDAYS,
    is_plural,
    singular,
)
from neurosym.lang.en.verbs import GAINS, LOSSES, NO_CHANGE, STATES, verb_of
from neurosym.lang.en.words import COINS, CURRENCY_SIGNS, word_set
from neurosym.lang.meanings import Meaning, Story
from neurosym.lang.spans import MentionKind

_MONEY_WORDS = word_set(
    """money cost costs pay paid price earn earned change profit tax charge owe bill fare salary
    interest discount tip commission"""
)
_AGE_WORDS = word_set("old older young younger age ages aged born year years month months birthday")
_PERCENT = word_set("percent percentage %")
# With one of these, the text may speak of something without naming it.
_INDIRECT = word_set(
    """rest remaining remainder other others else each every per next following previous
    daily brother sister friend mother father son daughter than as total altogether together"""
)
_MAKING = word_set("can could must should will need needs needed make made fill use bake")
_EACH = word_set("each per every a an one speed rate average daily")
_VAGUE = (COMPARATIVES - {"more"}) | word_set(
    "some several few many rest remaining each every per than as times no but ahead behind"
)
# Counted in a question though no text need name them.
_GENERAL = word_set(
    """thing item object piece people person animal pet fruit vegetable food treat snack kid
    child student time way group set row number digit point side edge face vertex corner angle
    leg wheel unit coin bill clothe clothing member adult guest player worker dessert drink
    sweet candy good product insect shape figure creature container ball gift present toy
    flower plant tree bird fish vehicle case combination outfit one customer head name
    instrument material visitor passenger tool"""
)


class QuestionReader:
    def __init__(self, cast: Cast, amounts: AmountReader, story: Story, question: range) -> None:
        self.cast, self.amounts, self.story, self.range = cast, amounts, story, question
        self.forms = cast.forms
        self.clause = cast.clause_of[question.start]
        self.asking = self.forms[question.start : min(question.stop, self.clause.stop)]
        self.told = self.forms[: question.start] + self.forms[self.clause.stop :]

    def read_asked(self) -> None:
        story, forms, start = self.story, self.forms, self.range.start
        asked = Meaning()
        opening = self.asking[:8]
        if opening[:2] in (["how", "many"], ["how", "much"]):
            at = start + 2
            asked, end = self.amounts.phrase(at + (forms[at] in COMPARATIVES))
            asked.is_listed = forms[end] in ("and", ",", "or")
            if forms[end] == "per":
                self.amounts.add_rate(asked, start, end)
            if forms[at] == "times":
                asked = Meaning(unit="times")
            elif opening[1] == "much" and not asked.measure.unit:
                asked = Meaning(item=asked.item)
        elif "number" in opening and forms[(at := start + opening.index("number")) + 1] == "of":
            is_letter = len(forms[at + 2]) == 1  # "the number of C", which is not cents
            asked = asked if is_letter else self.amounts.phrase(at + 2)[0]
        if opening[:2] == ["how", "old"]:
            asked.unit = "years"
        if not _PERCENT.isdisjoint(self._unnumbered(opening)) or self._wants_percent():
            asked = Meaning(unit="percent")
        elif wanted := self._wanted_unit():
            asked.unit, asked.measure = wanted.unit, wanted.measure
        is_much = opening[:2] == ["how", "much"] and asked.item in (None, "money", "change")
        is_what = opening[0] != "how" and not asked.unit
        story.asks_money = (is_much or is_what) and not _MONEY_WORDS.isdisjoint(self.asking)
        has_money = any(given.item == "money" for given in story.givens.values())
        story.asks_money |= is_much and has_money and not {"spend", "save"}.isdisjoint(self.asking)
        asked.owner = self.clause.subject if self.clause.subject != asked.unit else None
        people = {
            i: p for i in self.range if (p := self.cast.people.get(i)) and i < self.clause.stop
        }
        if "than" in self.asking:
            than = start + self.asking.index("than")
            asked.is_gap, asked.than = True, people.get(than + 1)
            story.asks_more = not {"more", "taller", "older", "longer"}.isdisjoint(opening)
        elif len(set(people.values())) > 1 and "and" in self.asking:
            asked.owner = None
        story.asked = asked
        story.asks_left = self.asking[-2:-1] == ["left"] and self.clause.verb in STATES
        story.asks_each = not _EACH.isdisjoint(self.asking)
        marks = (at for at in self.range if forms[at] in ("per", "each", "every", "a", "an"))
        units = (forms[at + 1] for at in marks if self.amounts.unit_at(at + 1)[0])
        story.asks_per = next(units, None)

    def _wants_percent(self) -> bool:
        rest = " ".join(self._unnumbered(self.forms[self.range.start :]))
        return "as a percent" in rest or "in percent" in rest

    def _unnumbered(self, opening: list[str]) -> list[str]:
        words = self.cast.words[self.range.start :]
        return [form for form, word in zip(opening, words, strict=False) if not word.kind]

    def _wanted_unit(self) -> Meaning | None:
        """As in "in metres" and "convert … to kilograms", in the question's sentence or after."""
        forms, start = self.forms, self.range.start
        while start and not self.cast.ends_sentence(start - 1):
            start -= 1
        converts = not {"convert", "change", "express", "write"}.isdisjoint(forms[start:])
        for at in reversed(range(start, len(self.cast.words))):
            if forms[at] == "in" or (converts and forms[at] in ("to", "into", "as")):
                is_bare = forms[at + 1] not in ("the", "his", "her", "their", "total", "other")
                wanted, end = self.amounts.phrase(at + 1)
                is_number = end < len(self.cast.words) and self.cast.words[end].kind  # in week 3
                if wanted.measure.unit and is_bare and not is_number:
                    if forms[end] in ("per", "/"):
                        self.amounts.add_rate(wanted, at, end)
                    return wanted
        return None

    def compare_with_text(self) -> None:
        story = self.story
        if story.givens:
            story.unmentioned = (
                self._lacking_thing() or self._lacking_name() or self._lacking_unit()
            )
            story.stated = self._stated()
        wanted = {verb_of(form) for form in self.asking}
        if not self.clause.negated and self.clause.verb in STATES:
            for i, given in story.givens.items():
                clause = self.cast.clause_of[i]
                is_event = clause.verb in GAINS | LOSSES and clause.verb not in wanted
                if is_event and clause.negated and i > (clause.verb_at or 0):
                    given.beside_the_point = "which did not happen"
                elif clause.verb in NO_CHANGE - wanted and self._follows_stock(i):
                    given.beside_the_point = "which changes nothing"
                elif is_event and self._is_anothers(i, given):
                    given.beside_the_point = f"which is {given.owner}'s affair"
            self._note_all_but()

    def _follows_stock(self, at: int) -> bool:
        """Its owner's stock is told, and the question asks just what they have."""
        givens, last = self.story.givens, self.asking[-2:-1]
        is_told = any(g.effect == "start" and g.owner == givens[at].owner for g in givens.values())
        return is_told and last in (["have"], ["now"]) and not self.story.asked.is_gap

    def _note_all_but(self) -> None:
        """After "lost all but 6", what is left does not depend on what there was."""
        if len(self.story.givens) == 2 and not {"left", "now", "still"}.isdisjoint(self.asking):
            before, spared = self.story.givens
            is_exception = self.forms[spared - 2 : spared] in (["all", "but"], ["all", "except"])
            if is_exception and self.cast.clause_of[spared].verb != "be":
                self.story.givens[before].beside_the_point = "though the text says what is left"

    def _is_anothers(self, at: int, given: Meaning) -> bool:
        """A change to another person's own stock, in a clause that speaks of no one else."""
        story, clause, people = self.story, self.cast.clause_of[at], self.cast.people
        involved = {people[i] for i in range(clause.start, clause.stop) if i in people}
        stocks = {g.owner for g in story.givens.values() if g.effect == "start"}
        named = {person for i, person in people.items() if i in self.range}
        is_apart = len(named) == 1 and involved == {given.owner} != named
        is_plain = _INDIRECT.isdisjoint(self.forms) and clause.verb not in ("give", "lend", "pay")
        return is_apart and is_plain and named | involved <= stocks

    def _lacking_thing(self) -> str | None:
        asked, told = self.story.asked, set(map(singular, self.told))
        elsewhere = list(map(singular, self.asking))
        if not asked.kind or not asked.item or self._has_numbers():
            return None
        colour = asked.item.split()[0]
        if colour in COLOURS and colour not in told and told & COLOURS and not told & _INDIRECT:
            return f"how many {asked.item} there are"
        stems = {stem(form)[:5] for form in self.told}
        if any(stem(word)[:5] in stems or word in told for word in singular(asked.item).split()):
            return None
        implied = {"boy": "girl", "girl": "boy"}.get(asked.kind) in told
        implied |= any(asked.kind in form or form in ("rest", "remaining") for form in told)
        implied |= not _MAKING.isdisjoint(self.asking)
        kinds = {given.kind for given in self.story.givens.values()}
        is_specific = told & DISTINCT_KINDS or kinds.isdisjoint({None, *_GENERAL, *PORTIONS})
        if singular(asked.item) in DISTINCT_KINDS and is_specific and not implied:
            return f"anything about {asked.item}"
        if asked.kind not in _GENERAL | COINS.keys() and elsewhere.count(asked.kind) == 1:
            self.story.unfamiliar = asked.item
        return None

    def _lacking_name(self) -> str | None:
        """A person, day or month that only the question names, where the text names others."""
        told, names = set(self.told), self.cast.names
        if self._has_numbers() or not _INDIRECT.isdisjoint(map(singular, told)):
            return None
        new = [i for i in range(self.range.start, self.clause.stop) if self.forms[i] not in told]
        owners = {given.owner for given in self.story.givens.values()}
        clauses = [self.cast.clause_of[i] for i in self.story.givens]
        is_alike = self.clause.verb in STATES | {clause.verb for clause in clauses}
        others = set(names.values()) & {clause.subject for clause in self.cast.clauses}
        for i in new:
            if names.get(i, "") == self.clause.subject and owners <= others and is_alike:
                from difflib import get_close_matches

                is_misspelt = get_close_matches(names[i], map(str, owners), cutoff=0.7)
                return None if is_misspelt else f"anything about {names[i]}"
            for calendar in (WEEKDAYS, MONTHS - {"may"}):
                is_dated = self.forms[i] in calendar and self.forms[i - 1] in ("on", "in")
                if is_dated and len(told & calendar) >= len(self.story.givens):
                    return f"anything about {self.forms[i].title()}"
        return None

    def _lacking_unit(self) -> str | None:
        story, everything = self.story, set(self.forms)
        measures: list[Measure] = [given.measure for given in story.givens.values()]
        if self.asking[:2] == ["how", "old"] and _AGE_WORDS.isdisjoint(self.told + self.asking[2:]):
            return "anyone's age"
        things = {given.unit for given in story.givens.values() if given.kind}
        counted = all(given.unit in things for given in story.givens.values())
        has_money = any(m.unit and m.unit.is_money for m in measures) or everything & CURRENCY_SIGNS
        if story.asks_money and counted and not has_money and _MONEY_WORDS.isdisjoint(self.told):
            return None if everything & COINS.keys() else "any price or amount of money"
        return None

    def _has_numbers(self) -> bool:
        return any(i in self.story.givens for i in self.range)

    def _stated(self) -> list[int]:
        """The numbers whose clause says just what the question asks, if no amount is hidden."""
        asked, cast = self.story.asked, self.cast
        if self.asking[0] != "how" or self._has_numbers() or asked.is_gap or self.clause.negated:
            return []
        if not _VAGUE.isdisjoint([*self.told, *self.asking[2:]]):
            return []
        numbered = {id(cast.clause_of[i]) for i in self.story.givens}
        if any(id(c) not in numbered and c is not self.clause for c in cast.clauses):
            return []
        if any(cast.words[i].kind is not MentionKind.CARDINAL for i in self.story.givens):
            return []
        return [i for i, given in self.story.givens.items() if self._states(i, given)]

    def _states(self, at: int, given: Meaning) -> bool:
        asked, clause = self.story.asked, self.cast.clause_of[at]
        in_groups = self.forms[at - 1] == "of" and is_plural(self.forms[at - 2])
        if clause.negated or in_groups or (asked.kind and given.unit != asked.unit):
            return False
        if asked.measure.unit and asked.measure != given.measure:
            return False
        wanted = self._content(self.range.start, self.clause.stop) - {stem(given.unit or "")}
        if self.clause.verb in STATES:
            changes = [i for i, g in self.story.givens.items() if g.effect not in ("start", "end")]
            is_current = not changes or (given.effect == "end" and at > changes[-1])
            looks_back = {"first", "start", "begin", "before", "originally"} & set(self.asking)
            if clause.verb not in STATES or not is_current or looks_back:
                return False
        elif clause.verb != self.clause.verb:
            return False
        if asked.owner != given.owner and {asked.owner, given.owner} & {*self.cast.people.values()}:
            return False
        # The clause may also name what its other numbers count: "12 boys in a class of 30".
        others = {stem(g.unit or "") for g in self.story.givens.values()}
        told = self._content(clause.start, clause.stop)
        return wanted <= told <= wanted | others

    def _content(self, start: int, stop: int) -> set[str]:
        return {
            stem(form)
            for i in range(start, stop)
            if (form := self.forms[i]).isalpha() and form not in FUNCTION_WORDS
            if i not in self.cast.people and i != self.cast.clause_of[i].verb_at
            if form not in ("left", "money") and not self.cast.words[i].kind
        }
