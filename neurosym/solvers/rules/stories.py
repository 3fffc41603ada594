"""Stories whose maths is all written out: a list to sum up, or a formula with its values."""

from __future__ import annotations

import re

from neurosym.lang.language import Language
from neurosym.lang.maths import spaced
from neurosym.lang.searches import SearchWords
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    letters_of,
    number_of,
    walk,
)
from neurosym.parsers.text.maths.functions import apply_function
from neurosym.solvers.rules.questions import Question
from neurosym.solvers.rules.working import together
from neurosym.solvers.solution import Solution, Status


def sum_up(text: str, language: Language) -> Solution | None:
    """The mean, median, mode or range of the one list in a story."""
    words, question = language.part(SearchWords), Question(text, language)
    wording = question.wording
    more = f"(?: (?:{wording.words.list_joiner}) {{_}}"
    listed = wording.take(f"{{_}}{more}){{2,}}+") or wording.take(
        rf"{{_}} (?P<noun>\w{{1,12}}?){more} (?P=noun)){{2,}}+"
    )
    listed = listed or wording.take("{n}(?: {_}){3,}+")
    asked = wording.find(words.asks_statistic)
    if not listed or not asked or wording.find(words.not_the_list):
        return None
    items = wording.expressions(listed[0])
    asking = re.split(r"[.?]", wording.text[asked.end() :])[0]
    places = {
        n: m.start()
        for n, p in words.statistics.items()
        if (m := spaced(rf"(?<![a-z])(?:{p})(?![a-z])").search(asking))
    }
    others = [x for found in wording.stretches() for x in wording.expressions(found[0])]
    # Any other number may only say how long the list is.
    if any(not isinstance(x, Letter) and _size(x) != len(items) for x in others):
        return None
    if any(isinstance(node, Call) and node.op != "div" for node in walk(*items)):
        return None  # In "4 7 -2 9" the sign may subtract.
    if letters_of(*items) or not places or wording.has_loose_numbers():
        return None
    if re.search(r"[?]\s*\S", wording.text[: asked.start()]):
        return None
    parts = []
    for name in sorted(places, key=places.__getitem__):
        statistic = apply_function(name, items)
        parts.append(question.answer([Statement((statistic,), (), listed.span())]))
    return together([part for part in parts if part]) if all(parts) else None


def _size(node: Expression) -> object:
    return number_of(getattr(node, "of", node))


def use_formula(text: str, language: Language) -> Solution | None:
    """The story names a formula's letters, gives all but one, and asks for that one."""
    words, question = language.part(SearchWords), Question(text, language, units=False)
    wording = question.wording
    places = {found.start(): wording.statement(found[0]) for found in wording.stretches()}
    formulas = [
        s for s in places.values() if s.letters and any(isinstance(x, Call) for x in s.sides)
    ]
    questions = list(wording.pattern(words.question).finditer(wording.text))
    if len(formulas) != 1 or not questions or wording.has_loose_numbers():
        return None
    [formula], start = formulas, questions[-1].start()
    if set(formula.signs) - {"="} or (formula.span[0] > start and not formula.signs):
        return None
    nouns: dict[str, set[str]] = {}
    for pattern in words.letter_names:
        for found in wording.pattern(pattern).finditer(wording.text):
            side = wording.statement(found["a"]).sides[0]
            if isinstance(side, Letter) and side.name in formula.letters:
                nouns.setdefault(found["noun"].rstrip("s"), set()).add(side.name)
    for at, statement in places.items():  # 20°C
        if not statement.signs and isinstance(statement.sides[0], Letter):
            nouns[wording.text[at]] = set(statement.letters) & set(formula.letters)
    facts = [s for s in places.values() if s.signs and s is not formula]
    numbers = {at: s for at, s in places.items() if not s.signs and not s.letters}
    for pattern in words.number_names:
        for found in wording.pattern(pattern).finditer(wording.text):
            letters = nouns.get(found["noun"].rstrip("s"), set())
            is_input = len(letters) == 1 and len(formula.letters) > bool(formula.signs)
            if is_input and (given := numbers.pop(found.start("n"), None)):
                facts.append(Statement((Letter(min(letters)), *given.sides), ("=",), given.span))
    printed = {node for node in walk(*formula.sides) if isinstance(node, Number)}
    if any(s.sides[0] not in printed for s in numbers.values()) or (numbers and facts):
        return None
    given_letters = {name for fact in facts for name in fact.letters}
    sought = [name for name in formula.letters if name not in given_letters]
    if len(sought) != bool(formula.signs) or not _asks_nothing_new(question, start):
        return None
    named = {name for at, s in places.items() if at > start and not s.signs for name in s.letters}
    if formula.signs and not facts and not named and sought[0].isalpha():
        return None  # The equation may be only a step towards what is asked.
    if any(at > start and not s.signs and isinstance(s.sides[0], Call) for at, s in places.items()):
        return None
    asked = [Statement((Letter(name),), (), formula.span) for name in sought]
    solution = question.answer([formula, *facts, *asked])
    return solution if solution and solution.status is Status.SOLVED else None


def _asks_nothing_new(question: Question, start: int) -> bool:
    """The question has only the story's own words, and all its amounts have one unit of a kind."""
    wording, units = question.wording, question.units
    words = question.language.part(SearchWords)
    told = {word[:4] for word in re.findall(wording.words.word, wording.text[:start])}
    rest = wording.pattern(f"{words.question_filler}|{wording.words.filler}").sub(
        " ", wording.text[start:]
    )
    new = [word for word in re.findall(wording.words.word, rest) if word[:4] not in told]
    used = {
        unit
        for word in re.findall("[a-z]{3,}|[kcm][mgl]", wording.text)
        if (unit := units.find(word))
    }
    return all(map(units.find, new)) and len({unit.kind for unit in used}) == len(used)
