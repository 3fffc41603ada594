"""Puts a posed problem into sentences, and writes it in the story format."""

from __future__ import annotations

import re
from dataclasses import replace

from neurosym.training.stories.wording import pick_wording
from neurosym.training.stories.world.clauses import Statement, Wordings
from neurosym.training.stories.world.lexicon import listed, load
from neurosym.training.stories.world.paraphrases import add_stray_number, paraphrase
from neurosym.training.stories.world.posing import Problem
from neurosym.training.stories.world.quantities import Quantity, closure, formula_text, numeral
from neurosym.training.stories.world.references import References
from neurosym.training.stories.world.scene import Fact, Scene
from neurosym.training.stories.world.sentences import Said, join_sentences

_QUOTE = re.compile(r"&(\d+)&")
_NUMBER = re.compile(r"(\$?)&(\d+)&( times\b)?")
_SLOT = re.compile(r"(\$?)\{(\w+)=[^{}]+\}( dollars| cents)?")
_FIRST_LETTER = re.compile(r"((?:^|(?<!\bMr)(?<!\bMrs)[.?] )(?:<|\{\w+=)?)([a-z])")
# Agreement and idiom that depend on which wordings were picked.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"(^find the [^?]*)\?": r"\1.",
        r" of of ": " of ",
        r"\b(the|his|her|their|its|my|our|your) (some|a number of) ": r"\1 ",
        r"some money more": "some more money",
        r"(how much (?:more |less )?\w+) are\b": r"\1 is",
        r"(how much (?:more |less )?\w+) were\b": r"\1 was",
    }.items()
]
_CLAUSE_BAR = "¦"  # a plain bar would be read as a choice of wordings


class Narrator:
    def __init__(self, scene: Scene, problem: Problem) -> None:
        self.scene, self.problem = scene, problem
        self.unsaid = {fact.quantity for fact in problem.told}
        roots = [fact.quantity for fact in (*problem.told, problem.asked)]
        self.names = {quantity: f"q{i}" for i, quantity in enumerate(closure(roots))}
        self.spelled = scene.chance(0.12)

    def write(self) -> str | None:
        """None if no wording of some fact fits what is told."""
        scene, asked = self.scene, self.problem.asked
        echoed = asked.quantity in self.unsaid
        question = self._choose(asked.asks())
        said = self._statements()
        if question is None or said is None:
            return None
        add_stray_number(scene, said)
        sentences = [f"{scene.opening}."] if scene.opening else []
        sentences += join_sentences(scene, said, paraphrase(scene, question.amount, said))
        references = References(scene)
        *lines, last = [self._finish(sentence, references) for sentence in sentences]
        story = ["==", *(f"- {line}{'' if echoed else self._vague(line)}" for line in lines)]
        for quantity, name in self.names.items():
            if quantity.formula:
                arguments = [self.names[part] for part in quantity.arguments]
                story.append(f"= {name} = {formula_text(quantity.formula, arguments)}")
        story.append(f"? {self.names[asked.quantity]} = {asked.quantity.value}: {last}")
        return "\n".join(story) + "\n"

    def _statements(self) -> list[Said] | None:
        scene, problem = self.scene, self.problem
        facts = sorted([*problem.told, *problem.withheld], key=lambda fact: fact.position)
        if scene.any_order and scene.chance(0.4):
            scene.rng.shuffle(facts)
        clear = all(fact.names_parts for fact in problem.told if fact.quantity.formula)
        said = []
        for fact in facts:
            if fact in problem.withheld:
                unmentioned = fact.omissible and clear and scene.chance(0.8)
                statement = None if unmentioned or not fact.vague else self._blur(fact)
            elif fact.quantity in self.unsaid:
                self.unsaid.remove(fact.quantity)
                statement = self._choose(fact.says(), scene.quote(fact.quantity))
                if statement is None:
                    return None
            else:
                continue
            if statement:
                said.append(Said(statement, fact.role))
        if scene.closing and all(item.role != "remainder" for item in said):
            said.append(Said(scene.closing, "remainder"))
        return said

    def _blur(self, fact: Fact) -> Statement | None:
        statement = self._choose(fact.says(), "#")
        if statement is None:
            return None
        text = pick_wording([statement.amount], self.scene.rng)
        text = re.sub(r"\$#|# (dollars|cents)", "some money", text)
        text = re.sub(r"# \w+ of (?=\w)", "some ", text) if _is_measured(statement) else text
        text = re.sub(r"(a total of|exactly|only|another) #", "#", text).replace(
            "# more", "some more"
        )
        return replace(statement, amount=text.replace("#", fact.vague), short="")

    def _choose(self, wordings: Wordings, number: str = "") -> Statement | None:
        """One of the wordings that quote only numbers still to be told."""
        rng, fitting = self.scene.rng, []
        for wording in wordings:
            statement = Statement(wording) if isinstance(wording, str) else wording
            if self.unsaid.issuperset(self._quoted(statement.amount)):
                fitting.append(statement)
        if not fitting:
            return None
        chosen = rng.choice(fitting)
        self.unsaid.difference_update(self._quoted(chosen.amount))
        amount, short = (text.replace("#", number) for text in (chosen.amount, chosen.short))
        return replace(chosen, amount=amount, short=short)

    def _quoted(self, text: str) -> list[Quantity]:
        return [self.scene.quoted[int(index)] for index in _QUOTE.findall(text)]

    def _finish(self, sentence: str, references: References) -> str:
        text = " ".join(pick_wording([sentence], self.scene.rng).split())
        text = _NUMBER.sub(self._slot, references.resolve(text)).replace(_CLAUSE_BAR, "|")
        for pattern, replacement in _REPAIRS:
            text = pattern.sub(replacement, text)
        return _FIRST_LETTER.sub(lambda match: match[1] + match[2].upper(), text)

    def _slot(self, match: re.Match[str]) -> str:
        quantity, times = self.scene.quoted[int(match[2])], match[3] or ""
        surface = numeral(quantity.value, money=bool(match[1]))
        words = listed(load("grammar")["numbers"])
        if times and surface == "2" and match.string.startswith(" as", match.end()):
            surface, times = "twice", ""
        elif self.spelled and not match[1] and surface.isdigit() and int(surface) < len(words):
            surface = words[int(surface)]
        return f"{match[1]}{{{self.names[quantity]}={surface}}}{times}"

    def _vague(self, line: str) -> str:
        """Lets the teller withhold a needed number, to make a problem that has no answer."""
        slots = list(_SLOT.finditer(line))
        if len(slots) != 1:
            return ""
        slot = slots[0]
        if all(self.names[quantity] != slot[2] for quantity in self.problem.needed):
            return ""
        before, after = line[: slot.start()], line[slot.end() :]
        if after.startswith((" times", " as ")):
            return " ~"
        some = "some money" if slot[1] or slot[3] else "some"
        before = re.sub(r"(a total of|another|exactly|only) $", "", before)
        return f" ~ {before}{some if before else some.capitalize()}{after}"


def _is_measured(statement: Statement) -> bool:
    return bool(statement.noun and statement.noun.stuff)
