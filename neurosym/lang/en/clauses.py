"""Cuts English words into simple clauses, each with its subject and verb, pronouns resolved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from neurosym.lang.en.cues import FUNCTION_WORDS, QUESTION_OPENERS, TITLES
from neurosym.lang.en.nouns import MONTHS, WEEKDAYS, is_plural
from neurosym.lang.en.verbs import MODALS, verb_of
from neurosym.lang.en.words import word_set
from neurosym.lang.spans import Word

_GENDERS = {"he": "m", "him": "m", "his": "m", "she": "f", "her": "f"}
_TITLE_GENDERS = {"mr": "m", "uncle": "m", "mrs": "f", "ms": "f", "miss": "f", "aunt": "f"}
_SPEAKERS = {"i": "I", "you": "you", "we": "we"}
_DETERMINERS = word_set("a an the his her their my our your each every one another")
_JOINERS = word_set("and but while then if so when because after before whereas , ; :")
_NEGATIONS = word_set("not never t cannot")
_NOT_NAMES = (
    FUNCTION_WORDS
    | QUESTION_OPENERS
    | WEEKDAYS
    | word_set(
        """yesterday today tomorrow later next last first finally together during since because
    suppose assume given altogether afterwards meanwhile initially currently however once write
    give express round use show estimate convert express why where rs most several none right"""
    )
)
_GERUND_LENGTH = 7


@dataclass(slots=True)
class Clause:
    start: int
    stop: int
    subject: str | None = None
    verb: str | None = None
    verb_at: int | None = None
    negated: bool = False


class Cast:
    """The problem's clauses, and the person that each name or pronoun stands for."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.forms = [word.form for word in words] + [""] * 8  # so that a look ahead never fails
        self.names: dict[int, str] = {}
        self.people: dict[int, str] = {}
        self.clauses: list[Clause] = []
        self._genders: dict[str, str] = {}
        self._subjects: list[str] = []
        self._find_names()
        self._cut()
        self.clause_of = [c for c in self.clauses for _ in range(c.start, c.stop)]

    def ends_sentence(self, at: int) -> bool:
        return self.forms[at] in (".", "?", "!") and self.forms[at - 1] not in TITLES

    def _find_names(self) -> None:
        words, forms = self.words, self.forms
        lower = {w.form for w in words if isinstance(w.value, str) and w.value.islower()}
        for i, word in enumerate(words):
            text = word.value
            if word.kind or not isinstance(text, str) or not text.istitle() or len(text) < 2:
                continue
            if i in self.names or word.form in _NOT_NAMES or word.form in lower:
                continue
            last = i + 1 + (forms[i + 1] == ".")
            if word.form in TITLES or word.form in _TITLE_GENDERS:
                if last < len(words) and str(words[last].value).istitle():
                    name = f"{text}{'.' * (last > i + 1)} {words[last].value}"
                    self.names |= dict.fromkeys(range(i, last + 1), name)
                    self._genders[name] = _TITLE_GENDERS.get(word.form, "")
            elif self._is_name(i):
                self.names[i] = self.names.get(i - 1, text)

    def _is_name(self, at: int) -> bool:
        forms = self.forms
        if forms[at] in MONTHS and forms[at - 1] in ("in", "on", "of", "by", "for", "and", "to"):
            return False
        if at and not self.ends_sentence(at - 1) and forms[at - 1] != ")":
            return True
        # Any word has a capital at the start of a sentence, so what follows must tell.
        after = forms[at + 1]
        if after in ("'", "and", ",", "also", "then", "only", "now", "already") or verb_of(after):
            return not (forms[at].endswith("ing") and len(forms[at]) >= _GERUND_LENGTH)
        return is_plural(after) and not is_plural(forms[at]) and not verb_of(forms[at])

    def _cut(self) -> None:
        clause = Clause(0, 0)
        for i, form in enumerate(self.forms[: len(self.words)]):
            opens = form in ("how", "what") or (form in _JOINERS and self._clause_follows(i + 1))
            if i > clause.start and (self.ends_sentence(i - 1) or (opens and clause.verb)):
                self.clauses.append(clause)
                goes_on = not self.ends_sentence(i - 1) and verb_of(self.forms[i + 1])
                clause = Clause(i, i, clause.subject if goes_on else None)
            clause.stop = i + 1
            self._note(clause, i)
        self.clauses.append(clause)

    def _clause_follows(self, at: int) -> bool:
        """Whether a verb, or a subject and its verb, starts here."""
        for i in range(at, min(at + 5, len(self.words))):
            if self._is_verb(i):
                return True
            if self.forms[i] in _JOINERS - {"then"} or self.ends_sentence(i):
                return False
            if i > at and self.words[i].kind:
                return i - 1 in self.names  # "Tom has 5, and Ana 3"
        return False

    def _is_verb(self, at: int) -> bool:
        after_noun_marker = self.forms[at - 1] in _DETERMINERS - {"each", "one"}
        is_word = not self.words[at].kind and at not in self.names
        return is_word and not after_noun_marker and verb_of(self.forms[at]) is not None

    def _note(self, clause: Clause, at: int) -> None:
        form = self.forms[at]
        person = self.names.get(at) or _SPEAKERS.get(form)
        if form in _GENDERS:
            person = self._referent(at, clause.subject)
        if person:
            self.people[at] = person
        awaits_subject = clause.verb is None or clause.verb in MODALS
        if form in _NEGATIONS and (form != "t" or self.forms[at - 1] == "'"):
            clause.negated = True
        elif self._is_verb(at):
            follows_helper = clause.verb in ("have", "be") and self._only_helpers(clause, at)
            if awaits_subject or follows_helper:
                if clause.subject is None:
                    self._set_subject(clause, self._noun_before(clause, at))
                clause.verb, clause.verb_at = verb_of(form), at
        elif person and awaits_subject and self._can_be_subject(at):
            self._set_subject(clause, person)

    def _only_helpers(self, clause: Clause, at: int) -> bool:
        between = range((clause.verb_at or 0) + 1, at)
        return all(self.forms[i] in ("not", "already", "to") or i in self.people for i in between)

    def _can_be_subject(self, at: int) -> bool:
        forms = self.forms
        is_object = forms[at - 1] in ("to", "from", "for", "with", "than", "at", "in", "of", "and")
        is_second = forms[at - 1] == "and" and at - 2 not in self.people
        return forms[at] not in ("his", "her", "him") and (is_second or not is_object)

    def _set_subject(self, clause: Clause, subject: str | None) -> None:
        clause.subject = subject
        if subject and subject not in _SPEAKERS.values():
            self._subjects.append(subject)

    def _noun_before(self, clause: Clause, verb_at: int) -> str | None:
        """The baker of "A baker had"."""
        noun, near = self.forms[verb_at - 1], self.forms[max(verb_at - 3, clause.start) : verb_at]
        is_noun = noun.isalpha() and noun not in _NOT_NAMES and not self.words[verb_at - 1].kind
        return noun if is_noun and not _DETERMINERS.isdisjoint(near) else None

    def _referent(self, at: int, subject: str | None) -> str | None:
        """The latest subject that can have this gender. A name keeps the gender first given it."""
        pronoun = self.forms[at]
        gender = _GENDERS[pronoun]
        named = set(self.names.values())
        seen = [*self.people.values(), *self._subjects][::-1]
        is_object = pronoun == "him" or (pronoun == "her" and verb_of(self.forms[at - 1]) == "give")
        # "As many as he has now" is another's, where "more than he had before" is his own.
        is_other = self.forms[at - 1] in ("as", "than") and self.forms[at + 1] in ("has", "does")
        if is_object or is_other:
            seen = [person for person in seen if person != subject]
        fitting = [p for p in seen if self._genders.get(p, "") in ("", gender) and p != "I"]
        known = [person for person in fitting if self._genders.get(person) == gender]
        latest = fitting[:1] if fitting and fitting[0] in named else []
        found = next(iter([*latest, *known, *(p for p in fitting if p in named), *fitting]), None)
        if found:
            self._genders[found] = gender
        return found
