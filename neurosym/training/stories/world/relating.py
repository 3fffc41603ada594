"""Offers the facts that relate counted things: gaps, ratios, totals and what would even them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from neurosym.training.stories.world import clauses
from neurosym.training.stories.world.clauses import Clause
from neurosym.training.stories.world.lexicon import Actor, Noun, load, verb, with_article
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.scene import Fact, Scene


class Count(NamedTuple):
    clause: Clause
    quantity: Quantity


def noun_fields(name: str, noun: Noun) -> dict[str, str]:
    """What a template may say of a noun: `{item}`, `{items}`, `{an_item}` and the like."""
    return {
        name: noun.one,
        f"{name}s": noun.many,
        f"a_{name}": with_article(noun.one),
        f"how_many_{name}s": noun.how_many(),
        f"how_many_more_{name}s": noun.how_many("more"),
        f"n_{name}s": noun.amount(),
    }


def verb_fields(action: str) -> dict[str, str]:
    forms = verb(action)
    return {"do": forms.base, "did": forms.past, "doing": forms.gerund}


def offer_gap(scene: Scene, one: Count, other: Count, ask: float = 1, tell: float = 0) -> None:
    larger, smaller = (one, other) if one.quantity.value > other.quantity.value else (other, one)

    def sides(more: float) -> tuple[Clause, Clause, str]:
        if scene.chance(more):
            return larger.clause, smaller.clause, "more"
        return smaller.clause, larger.clause, "fewer"

    scene.offer(
        Fact(
            derive("diff", larger.quantity, smaller.quantity),
            lambda: clauses.gap_says(*sides(0.55)),
            lambda: clauses.gap_asks(*sides(0.82)),
            ask,
            tell,
            names_parts=True,
        )
    )


def offer_ratio(scene: Scene, one: Count, other: Count, ask: float = 1, tell: float = 1) -> None:
    larger, smaller = (one, other) if one.quantity.value > other.quantity.value else (other, one)
    if not smaller.quantity.value or larger.quantity.value % smaller.quantity.value:
        return
    scene.offer(
        Fact(
            derive("ratio", larger.quantity, smaller.quantity),
            lambda: clauses.ratio_says(larger.clause, smaller.clause),
            lambda: clauses.ratio_asks(larger.clause, smaller.clause),
            ask,
            tell,
            names_parts=True,
        )
    )


def offer_total(
    scene: Scene,
    counts: Sequence[Count],
    ask: float = 1,
    tell: float = 0,
    summary: tuple[Clause, str] | None = None,
) -> Quantity:
    """The total, with its parts named; a summary (a clause and its subject) covers them unnamed."""
    total = derive("sum", *(count.quantity for count in counts))
    if wording := summary or clauses.merge([count.clause for count in counts]):
        scene.offer(
            Fact(
                total,
                lambda: clauses.total_says(*wording),
                lambda: clauses.total_asks(*wording),
                ask,
                tell,
                names_parts=not summary,
            )
        )
    return total


def offer_match(scene: Scene, one: Count, other: Count, gain: str, loss: str = "") -> None:
    """What one of two owners must gain, or lose, to be level with the other."""
    larger, smaller = (one, other) if one.quantity.value > other.quantity.value else (other, one)
    lowering = bool(loss) and scene.chance(0.3)
    mover, mark = (larger, smaller) if lowering else (smaller, larger)
    if not (mover.clause.actor and mark.clause.actor):
        return
    noun = mover.clause.noun
    fields = mover.clause.actor.fields() | noun_fields("item", noun)
    fields |= verb_fields(loss if lowering else gain)
    fields |= {"other": mark.clause.actor.mark("n"), "as_many": noun.as_many()}
    fields |= {"hold": mover.clause.action, "n_more": noun.amount("more")}
    phrases = load("goals")
    gap = derive("need", larger.quantity, smaller.quantity)
    scene.offer(scene.phrased(gap, phrases["lower" if lowering else "raise"], fields))
    if not lowering:
        factor = derive("scale", larger.quantity, smaller.quantity)
        scene.offer(scene.phrased(factor, phrases["multiply"], fields))


def add_aside(scene: Scene, clause: Clause, other: Noun) -> None:
    """A fact like the clause but about something else, at any place among the given ones."""
    scene.count(replace(clause, noun=other), scene.number(2, 40), ask_weight=0.2)
    scene.given[-1].position = scene.rng.uniform(-0.4, len(scene.given) - 1)


def add_remark(scene: Scene, actor: Actor, item: Noun) -> None:
    """A number of another sort altogether, which no question takes up."""
    remarks = load("grammar")["remarks"]
    phrases = {"say": remarks["any"] + ([] if item.stuff else remarks["things"])}
    fields = actor.fields() | noun_fields("item", item)
    scene.give(scene.phrased(scene.number(2, 30), phrases, fields))
    scene.given[-1].position = scene.rng.uniform(0.1, len(scene.given) - 1)
