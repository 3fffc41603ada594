"""What may happen to an amount once it is known: it is shared, packed, sold or set a goal."""

from __future__ import annotations

from neurosym.training.stories.world.lexicon import Actor, Entry, Noun, load, noun
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.relating import noun_fields, verb_fields
from neurosym.training.stories.world.scene import Scene

_EARLIER_SHARE = 0.25


def add_sequel(
    scene: Scene, actor: Actor, item: Noun, amount: Quantity, them: str, topic: Entry
) -> bool:
    """`them` refers to the amount, as `the rest` or `all the plums`. False if nothing suits it."""
    if amount.value.denominator != 1 or not amount.sound:
        return False
    options = [s for s in load("sequels")["sequel"] if _suits(s["for"], item, topic)]
    if not options:
        return False
    sequel = scene.rng.choice(options)
    divisors = [d for d in range(2, min(int(amount.value), 13)) if amount.value % d == 0]
    if sequel["formula"] == "per" and not divisors:
        return False
    value = scene.rng.choice(divisors) if sequel["formula"] == "per" else scene.rng.randint(2, 9)
    factor = Quantity(value)
    fields = actor.fields() | noun_fields("item", item)
    fields |= noun_fields("group", noun(scene.pick(sequel.get("groups") or topic["containers"])))
    fields |= {"them": them, "factor": scene.quote(factor)}
    scene.give(scene.phrased(factor, sequel["factor"], fields))
    result = scene.phrased(derive(sequel["formula"], amount, factor), sequel["result"], fields)
    _make_way(scene)
    return scene.offer(result).sound


def add_goal(scene: Scene, actor: Actor, item: Noun, amount: Quantity, action: str) -> None:
    """A target that the amount falls short of. The action is `have`, or what is being counted."""
    held = action == "have"
    fields = actor.fields() | noun_fields("item", item) | verb_fields(action)
    scaled = held and amount.value.denominator == 1 and scene.chance(0.15)
    spare = scene.rng.randint(2, 30)
    target = Quantity(amount.value * scene.rng.randint(2, 6) if scaled else amount.value + spare)
    fields |= {
        "n_more": item.amount("more"),
        "target": item.amount().replace("#", scene.quote(target)),
    }
    fields["purchase"] = scene.pick(load("goals")["purchases"])
    goal = load("goals")[("save" if item.is_money else "hold") if held else "work"]
    scene.give(scene.phrased(target, goal["target"], fields))
    if scene.chance(0.5):
        scene.given[-1].position = -1
    _make_way(scene)
    if scaled:
        scene.offer(scene.phrased(derive("scale", target, amount), load("goals")["grow"], fields))
    else:
        scene.offer(scene.phrased(derive("need", target, amount), goal["gap"], fields))


def _make_way(scene: Scene) -> None:
    """Leaves the facts offered so far a small part of the questions, beside one more fact."""
    asking = sum(fact.ask_weight for fact in scene.offered) or 1
    telling = sum(fact.tell_weight for fact in scene.offered) or 1
    for fact in scene.offered:
        fact.ask_weight *= _EARLIER_SHARE / asking
        fact.tell_weight *= _EARLIER_SHARE / telling


def _suits(kind: str, item: Noun, topic: Entry) -> bool:
    if item.stuff:
        return kind == ("money" if item.is_money else "stuff")
    return kind == "things" and "containers" in topic
