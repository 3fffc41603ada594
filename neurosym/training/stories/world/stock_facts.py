"""A stock that rises and falls, and what can be told or asked of it afterwards."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations

from neurosym.training.stories.world.clauses import IN_ALL, Clause
from neurosym.training.stories.world.lexicon import Noun
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.relating import (
    Count,
    offer_gap,
    offer_total,
)
from neurosym.training.stories.world.scene import Fact, Scene

AT_FIRST = "[at first|at first|to begin with|at the start|in the beginning|initially|originally]"


@dataclass
class Stock:
    """One holder's amount of one thing, and what has happened to it."""

    holding: Clause
    start: Quantity
    level: Quantity
    gains: list[Count] = field(default_factory=list)
    losses: list[Count] = field(default_factory=list)

    def change(self, count: Count, *, gain: bool) -> None:
        (self.gains if gain else self.losses).append(count)
        self.level = derive("inc" if gain else "dec", self.level, count.quantity)

    @property
    def before(self) -> Count:
        return Count(replace(self.holding, time=AT_FIRST), self.start)

    @property
    def after(self) -> Count:
        return Count(replace(self.holding, present=True, time="now"), self.level)


def _end_clause(scene: Scene, stock: Stock) -> Clause:
    holding = stock.holding
    if stock.losses and scene.chance(0.25 if stock.gains else 0.75):
        if holding.action == "there" and scene.chance(0.4):
            return replace(holding, action="remain", present=scene.chance(0.5))
        time = "now" if scene.chance(0.15) else ""
        present = bool(time) or scene.chance(0.55)
        return replace(holding, tail=f"left {holding.tail}", present=present, time=time)
    if holding.actor and scene.chance(0.15):
        action = scene.pick("end up with; end with")
        return replace(holding, action=action, tail="", present=scene.present)
    time = scene.weighted({"now": 6, "in the end": 1, "at the end": 0.4, "after that": 0.5})
    return replace(holding, present=time == "now", time=time)


def offer_stock(scene: Scene, stock: Stock, *, alone: bool, acquired: bool) -> None:
    events, end = stock.gains + stock.losses, _end_clause(scene, stock)
    in_all = IN_ALL if not stock.losses and scene.chance(0.4) else ""
    asks = partial((replace(stock.holding, present=True) if in_all else end).asks, ending=in_all)
    scene.offer(Fact(stock.level, end.says, asks, 4, 8, role="end", names_parts=True))
    own = [c for c in events if c.clause.actor in (stock.holding.actor, None) or alone]
    for one, other in combinations(own, 2):
        offer_gap(scene, one, other, 2.4 / len(own))
    for event in own:
        if not acquired:
            offer_gap(scene, stock.before, event, 0.3)
        offer_gap(scene, Count(end, stock.level), event, 0.2)
    for same in (stock.gains, stock.losses):
        if len(same) > 1:
            _offer_moved(scene, same)
    if len(events) == 1 and scene.chance(0.2):
        for fact in scene.given:
            fact.omissible |= fact.quantity is events[0].quantity
    if len(events) == 2 and not acquired:
        _offer_net(scene, stock)


def _offer_moved(scene: Scene, events: list[Count]) -> None:
    """All that was gained, or all that was lost, whatever there was at the start."""
    first, clauses = events[0].clause, [event.clause for event in events]
    if any(clause.actor != first.actor for clause in clauses):
        return
    actions = list(dict.fromkeys(clause.action for clause in clauses))
    if len(actions) == 1 and first.action != "be":
        action = "give away" if first.action == "give" else first.action
        offer_total(scene, events, 3.5, 0, (replace(first, action=action, tail=""), ""))
    elif first.actor:
        action = " [and|or] ".join(f"{c.action} {c.tail}" for c in clauses)
        question = f"{first.noun.how_many()} did {first.subject} {action} {IN_ALL}?"
        total = derive("sum", *(event.quantity for event in events))
        scene.offer(Fact(total, asks=lambda: [question], ask_weight=1.5, tell_weight=0))


def _offer_net(scene: Scene, stock: Stock) -> None:
    """How the end differs from the start, which the changes alone decide."""
    gained, lost = ([event.quantity for event in side] for side in (stock.gains, stock.losses))
    risen = stock.level.value > stock.start.value
    if gained and lost:
        net = derive("diff", *(gained + lost if risen else lost + gained))
    else:
        net = derive("sum", *gained, *lost)
    now, before = stock.after.clause, stock.before.clause
    had = f"{before.subject or 'there'} {before.finite} {AT_FIRST}"
    question = (
        f"{now.noun.how_many('more' if risen else 'fewer')} {now.inverted()} than [{had}|before]?"
    )
    scene.offer(Fact(net, asks=lambda: [question], ask_weight=0.5, tell_weight=0))


def offer_both(scene: Scene, stocks: list[Stock], whole: Noun | None) -> None:
    one, other = stocks
    offer_gap(scene, one.after, other.after, 2.2)
    offer_gap(scene, one.before, other.before, 0.6, 0.3)
    two_things = one.holding.noun != other.holding.noun
    # A transfer between the two leaves their total as it was.
    moved = [count.quantity for stock in stocks for count in stock.gains + stock.losses]
    if len(set(moved)) == len(moved):
        summary = (replace(one.after.clause, noun=whole), "") if whole and two_things else None
        offer_total(scene, [one.after, other.after], 1.5, 0.5, summary)
    offer_total(scene, [one.before, other.before], 0.5)
    for side in ("gains", "losses"):
        pair = [events[0] for stock in stocks if len(events := getattr(stock, side)) == 1]
        if len(pair) == 2 and pair[0].clause.action == pair[1].clause.action:
            offer_gap(scene, pair[0], pair[1], 2)
            offer_total(scene, pair, 2)
