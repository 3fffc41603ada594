"""Scenes in which a whole falls into named parts and a remainder."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import combinations

from neurosym.training.stories.world.clauses import Clause, Wordings, total_asks
from neurosym.training.stories.world.lexicon import load, noun
from neurosym.training.stories.world.quantities import derive
from neurosym.training.stories.world.relating import Count, add_aside, offer_gap
from neurosym.training.stories.world.scene import Fact, Scene


def partition(scene: Scene) -> None:
    topic = scene.rng.choice(load("partitions")["partition"])
    item, *others = [noun(entry) for entry in scene.picks(topic["items"], 2)]
    present = topic.get("present", False) and scene.chance(0.7)
    if "actions" in topic:
        whole = Clause(scene.lead(), scene.pick(topic["actions"]), item, present=present)
    else:
        whole = Clause(None, "there", item, scene.pick(topic["places"]), present)
    states = scene.picks(scene.rng.choice(topic["states"]), scene.weighted({2: 3, 3: 2}))
    *named, last = [_part(whole, state) for state in states]
    size = scene.size() + 8
    total = scene.number(size // 2 + 3, size)
    scene.give(Fact(total, whole.says, lambda: total_asks(whole), 2, omissible=True))
    parts = [
        Count(clause, scene.number(2, int(total.value) // (len(named) + 1) + 1)) for clause in named
    ]
    for part in parts:
        scene.give(Fact(part.quantity, partial(_part_says, part.clause), part.clause.asks))
    negated = len(parts) == 1 and scene.chance(0.4)
    rest = Count(last, derive("rest", total, *(part.quantity for part in parts)))
    scene.backward = 0.3
    if negated:
        _offer_negation(scene, parts[0], rest, 3)
    else:
        _offer_rest(scene, parts, rest)
    if others and not topic.get("single") and scene.chance(0.25):
        add_aside(scene, whole, others[0])
        scene.given[-1].position = -1


def _part(whole: Clause, state: str) -> Clause:
    """From `be red`, `stay home`, or `+eat` for what the owner does."""
    if state.startswith("+"):
        action, _, tail = state[1:].partition(":")
        return replace(whole, action=action, tail=tail)
    if state.startswith("be "):
        return Clause(None, "be", whole.noun, state[3:], whole.present)
    return Clause(None, state, whole.noun, "", whole.present)


def _part_says(clause: Clause) -> Wordings:
    return [*clause.says("[# of them|#]"), clause.state(f"# of [the {clause.noun.many}|them]")]


def _offer_rest(scene: Scene, parts: list[Count], rest: Count) -> None:
    many = rest.clause.noun.many
    remainder = f"[the rest|the rest|the others|the remaining {many}|the rest of the {many}]"
    scene.closing = rest.clause.state(remainder)
    counted = rest.clause.state(f"the [other|remaining] # [{many}|]")
    scene.offer(Fact(rest.quantity, lambda: [counted], rest.clause.asks, 5, role="remainder"))
    for one, other in combinations([*parts, rest], 2):
        offer_gap(scene, one, other, 1.5 / len(parts))
    if len(parts) == 2:
        _offer_negation(
            scene, parts[0], Count(rest.clause, derive("rest", *rest.quantity.arguments[:2])), 1
        )
        first, second = (part.clause for part in parts)
        if not (first.actor or second.actor):
            question = f"how many {many} {first.inverted()} or {second.inverted()}?"
            both = derive("sum", parts[0].quantity, parts[1].quantity)
            scene.offer(Fact(both, asks=lambda: [question], tell_weight=0))


def _offer_negation(scene: Scene, part: Count, rest: Count, weight: float) -> None:
    clause = part.clause
    item = clause.noun
    if clause.actor:
        denial = f"{clause.auxiliary} {clause.subject} not {clause.action} {clause.tail}"
    elif clause.action == "be":
        denial = f"{clause.finite} not {clause.tail}"
    else:
        denial = f"{clause.auxiliary} not {clause.action}"
    says = [] if clause.actor else [f"# [{item.many}|of them] {denial}"]
    asks = [f"how many [{item.many}|{item.many}|of the {item.many}|] {denial}?"]
    tell = float(bool(says) and weight > 1)
    scene.offer(Fact(rest.quantity, lambda: says, lambda: asks, weight, tell))
