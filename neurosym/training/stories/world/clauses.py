"""Clauses that count something, worded as statements and questions, alone or in relation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from neurosym.training.stories.world.lexicon import Actor, Noun, verb

IN_ALL = "[in all|in all|altogether|altogether|in total|all together|total]"


@dataclass(slots=True)
class Statement:
    """A sentence in parts, so that narration can join it to its neighbour without repeating."""

    amount: str
    subject: str = ""
    verb: str = ""
    tail: str = ""
    noun: Noun | None = None
    short: str = ""  # the amount, once its noun is understood
    gerund: str = ""
    front: str = ""

    @property
    def text(self) -> str:
        return f"{self.front} {self.subject} {self.verb} {self.amount} {self.tail}"


Wordings = Sequence[Statement | str]


@dataclass(frozen=True, slots=True)
class Clause:
    """`Tom picked # plums today`; with no actor, `# birds flew away` or `there were # birds`."""

    actor: Actor | None
    action: str
    noun: Noun
    tail: str = ""
    present: bool = False
    time: str = ""  # as `now`; unlike a tail, it can always open the sentence

    @property
    def subject(self) -> str:
        return self.actor.mark("s") if self.actor else ""

    @property
    def finite(self) -> str:
        if self.action in ("be", "there"):
            return "are" if self.present else "were"
        forms = verb(self.action)
        if not self.present:
            return forms.past
        return forms.third if self.actor and not self.actor.plural else forms.base

    @property
    def auxiliary(self) -> str:
        if not self.present:
            return "did"
        return "does" if self.actor and not self.actor.plural else "do"

    @property
    def ending(self) -> str:
        return f"{self.tail} {self.time}"

    def inverted(self, subject: str = "") -> str:
        """What follows `how many plums`."""
        if self.actor:
            auxiliary = "do" if subject and self.present else self.auxiliary
            return f"{auxiliary} {subject or self.subject} {self.action} {self.ending}"
        there = "there" if self.action == "there" else ""
        if there and self.tail and not self.tail.startswith("left"):
            there = "[there|]"
        return f"{self.finite} {there} {self.ending}"

    def state(self, amount: str = "", short: str = "", subject: str = "") -> Statement:
        amount = amount or self.noun.amount()
        if self.actor:
            finite = self.action if subject and self.present else self.finite
            gerund = verb(self.action).gerund
            who = subject or self.subject
            return Statement(amount, who, finite, self.ending, self.noun, short, gerund)
        if self.action == "there":
            return Statement(amount, "there", self.finite, self.ending, self.noun, short)
        return Statement(amount, tail=f"{self.finite} {self.ending}", noun=self.noun, short=short)

    def says(self, short: str = "#") -> Wordings:
        short = "" if self.noun.stuff else short
        plain = self.state(short=short)
        if self.time:
            return [plain, replace(replace(self, time="").state(short=short), front=self.time)]
        if self.action == "there" and self.tail.startswith(("in ", "on ", "at ")):
            fronted = replace(replace(self, tail="").state(), front=f"{self.tail}[,|]")
            return [plain, plain, plain, fronted, replace(self, action="be").state()]
        return [plain]

    def asks(self, degree: str = "", ending: str = "") -> list[str]:
        full = f"{self.noun.how_many(degree)} {self.inverted()} {ending}?"
        named = f"{self.relative()} {ending}"
        if degree or not named.strip() or self.noun.stuff:
            return [full]
        return [full] * 12 + [f"[what is the number of|find the number of] {named}?"]

    def relative(self) -> str:
        """As `plums that Tom picked`."""
        if self.action == "there":
            return f"{self.noun.many} {self.ending}"
        if self.actor:
            return f"{self.noun.many} [that|] {self.subject} {self.finite} {self.ending}"
        return f"{self.noun.many} that {self.finite} {self.ending}"


def listing(parts: Sequence[str]) -> str:
    parts = list(dict.fromkeys(parts))
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def _differences(clauses: Sequence[Clause]) -> set[str]:
    parts = ("actor", "action", "noun", "tail", "time")
    first = clauses[0]
    return {p for p in parts if any(getattr(c, p) != getattr(first, p) for c in clauses[1:])}


def _standard(first: Clause, second: Clause) -> str:
    """What follows `than` or `as`: as little of the second clause as tells it from the first."""
    differences = _differences([first, second])
    ending = second.ending if differences & {"tail", "time"} else ""
    if "noun" in differences:
        if differences == {"noun"}:
            return second.noun.many
        return f"[the number of|the] {second.relative()}"
    if second.actor and differences == {"actor"}:
        echo = second.finite if second.action == "have" else second.auxiliary
        return f"{second.actor.mark('n')} [||{echo}]"
    if second.action == "there":
        there = f"there {second.finite} {second.ending}"
        return f"[{ending}|{ending}|{there}]" if differences == {"tail"} else there
    if not second.actor:
        return f"[|those that|the ones that] {second.finite} {second.ending}"
    whole = f"{second.subject} {second.finite} {second.ending}"
    if differences == {"tail"} and first.tail and second.tail:
        return f"[{ending}|{ending}|{second.subject} {second.auxiliary} {ending}|{whole}]"
    return f"[{whole}|{whole}|{whole}|{'what' if second.noun.stuff else 'those'} {whole}]"


def gap_says(first: Clause, second: Clause, degree: str) -> Wordings:
    """`Tom picked # more plums than Ana`, where the degree is `more` or `fewer`."""
    amount, standard = first.noun.amount(degree), _standard(first, second)
    if _differences([first, second]) == {"noun"}:
        return [first.state(f"{amount} than {standard}").text]
    if degree == "fewer" and not first.noun.stuff:
        amount = f"[{amount}|{amount}|# less {first.noun.many}|# {first.noun.many} less]"
    elif not first.noun.stuff:
        amount = f"[{amount}|{amount}|{amount}|# {first.noun.many} more]"
    return [f"{first.state(amount).text} than {standard}"]


def gap_asks(first: Clause, second: Clause, degree: str) -> list[str]:
    how_many, standard = first.noun.how_many(degree), _standard(first, second)
    late = f"{how_many} {first.inverted()} [than|than|than|than|than|than] {standard}?"
    if _differences([first, second]) == {"noun"}:
        early = f"how many {degree} {first.noun.many} than {standard} {first.inverted()}?"
        wordings = [early, early, late] * 4
    else:
        wordings = [late] * 12
    if not first.noun.stuff:
        both = f"the number of {first.relative()} and the number of {second.relative()}"
        wordings.append(f"what is the difference between {both}?")
    return wordings


def ratio_says(first: Clause, second: Clause) -> Wordings:
    amount, standard = f"# times {first.noun.as_many()}", _standard(first, second)
    if _differences([first, second]) == {"noun"}:
        return [first.state(f"{amount} as {standard}").text]
    usual = f"{first.state(amount).text} as {standard}"
    more = first.state(f"# times more {first.noun.stuff or first.noun.many}").text
    return [usual, usual, usual, f"{more} than {standard}"]


def ratio_asks(first: Clause, second: Clause) -> list[str]:
    standard, things = _standard(first, second), first.noun.stuff or first.noun.many
    return [
        f"how many times {first.noun.as_many()} {first.inverted()} as {standard}?",
        f"how many times more {things} {first.inverted()} than {standard}?",
    ]


def merge(clauses: Sequence[Clause]) -> tuple[Clause, str] | None:
    """One clause that names them all, and its joint subject, if they differ in one way only."""
    differences, first = _differences(clauses), clauses[0]
    if differences == {"actor"} and all(clause.actor for clause in clauses):
        return first, listing([c.actor.mark("n") for c in clauses if c.actor])
    if differences == {"noun"}:
        unit = first.noun.many.partition(" of ")[0] + " of "
        names = [c.noun.many for c in clauses]
        many = listing([names[0], *(name.removeprefix(unit) for name in names[1:])])
        return replace(first, noun=Noun(many, many)), ""
    if differences == {"tail"} and all(clause.tail for clause in clauses):
        lead = first.tail.split()[0] + " "
        tails = [first.tail, *(clause.tail.removeprefix(lead) for clause in clauses[1:])]
        return replace(first, tail=listing(tails)), ""
    return None


def total_says(clause: Clause, subject: str = "") -> Wordings:
    amount = clause.noun.amount()
    opening = "[together|together,|in all,|altogether,]" if subject else "[in all,|altogether,]"
    return [
        f"{clause.state(subject=subject).text} {IN_ALL}",
        clause.state(f"a total of {amount}", subject=subject).text,
        f"{opening} {clause.state(subject=subject).text}",
    ]


def total_asks(clause: Clause, subject: str = "") -> list[str]:
    how_many, inverted = clause.noun.how_many(), clause.inverted(subject)
    in_all = f"[{IN_ALL}|together|combined]" if subject else f"[{IN_ALL}|{IN_ALL}|]"
    wordings = [f"{how_many} {inverted} {in_all}?"] * 8
    wordings += [f"[in all|altogether|in total][,|] {how_many} {inverted}?"]
    if not clause.noun.stuff:
        wordings.append(
            f"how many [total {clause.noun.many}|{clause.noun.many} in all] {inverted}?"
        )
        if not subject:
            wordings.append(f"what is the total number of {clause.relative()}?")
    return wordings
