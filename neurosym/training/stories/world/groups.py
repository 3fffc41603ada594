"""Scenes of equal groups: containers, shares, rates and prices."""

from __future__ import annotations

from dataclasses import dataclass

from neurosym.training.stories.world.clauses import Clause
from neurosym.training.stories.world.lexicon import Actor, Entry, Noun, load, noun
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.relating import add_aside, noun_fields, verb_fields
from neurosym.training.stories.world.scene import Scene
from neurosym.training.stories.world.situations import everyday_setting
from neurosym.training.stories.world.tables import add_facts


@dataclass
class Grouping:
    count: Quantity
    each: Quantity
    total: Quantity
    fields: dict[str, str]


def equal_groups(scene: Scene) -> None:
    frames = load("groups")["frame"]
    frame = scene.rng.choices(frames, [f["weight"] for f in frames])[0]
    setting = _setting(scene, frame)
    actor = scene.lead(setting.get("roles", ""))
    items = [noun(entry) for entry in scene.picks(setting["items"], 2)]
    group = noun(scene.pick(setting["groups"]))
    fields = actor.fields() | noun_fields("group", group)
    fields |= verb_fields(scene.pick(setting.get("actions", "have")))
    scene.backward, scene.any_order = frame["backward"], True
    first = _group(scene, frame, fields, items[0])
    twists = [t for t in frame.get("twist", ()) if len(items) > 1 or not t.get("two_items")]
    shape = scene.weighted({"plain": 3, "aside": 2, "second": 1.5, "twist": 5 * bool(twists)})
    if shape == "second" and len(items) > 1 and "second" in frame:
        _second(scene, frame, first, _group(scene, frame, fields, items[1], first.count))
    elif shape == "twist":
        _twist(scene, scene.rng.choice(twists), first, items)
    if shape == "aside" or scene.chance(0.12):
        _aside(
            scene, frame, actor, first, items[1:] if shape != "twist" and shape != "second" else []
        )


def _setting(scene: Scene, frame: Entry) -> Entry:
    """One of the frame's own settings, or an everyday thing and what it is kept in."""
    if "settings" in frame:
        return dict(scene.rng.choice(frame["settings"]))
    setting = everyday_setting(scene)
    return setting | {"groups": frame.get("groups", setting["groups"])}


def _group(
    scene: Scene, frame: Entry, fields: dict[str, str], item: Noun, count: Quantity | None = None
) -> Grouping:
    shared, each = count, scene.number(2, scene.weighted({9: 3, 25: 2, 60: 0.5}))
    count = count or scene.number(2, scene.weighted({9: 3, 20: 2}))
    total = derive("prod", count, each)
    fields = fields | noun_fields("item", item)
    fields |= {"count": scene.quote(count), "each": scene.quote(each), "total": scene.quote(total)}
    if not shared:
        scene.give(scene.phrased(count, frame["count"], fields))
    scene.give(scene.phrased(each, frame["each"], fields))
    fact = scene.phrased(total, frame["total"], fields)
    fact.position = -1 if scene.chance(0.7) else 0
    scene.offer(fact)
    return Grouping(count, each, total, fields)


def _second(scene: Scene, frame: Entry, one: Grouping, other: Grouping) -> None:
    """A second thing in the same groups."""
    if one.each.value < other.each.value:
        one, other = other, one
    fields = one.fields | {"others": other.fields["items"]}
    for name, formula in (("sum", "sum"), ("gap", "diff")):
        per_group = derive(formula, one.each, other.each)
        overall = derive("prod", one.count, per_group)
        for quantity, ask in ((per_group, f"each_{name}"), (overall, name)):
            phrases = {"ask": [frame["second"][ask]], "ask_weight": 0.3}
            scene.offer(scene.phrased(quantity, phrases, fields))


def _twist(scene: Scene, twist: Entry, grouping: Grouping, items: list[Noun]) -> None:
    """Further quantities, each free (a range) or a formula over those before it."""
    known = {"count": grouping.count, "each": grouping.each, "total": grouping.total}
    fields = grouping.fields | noun_fields("other", items[-1])
    fields["friend"] = scene.person().mark("n")
    fields |= noun_fields("outer", noun(scene.pick(twist.get("outers", "crate"))))
    scene.any_order = twist.get("any_order", False)
    scene.backward = twist.get("backward", 0.3)
    for fact in scene.offered:
        fact.ask_weight, fact.tell_weight = (
            twist.get("total_weight", 0.25),
            twist.get("tell_total", 0.3),
        )
    add_facts(scene, twist["facts"], known, fields)


def _aside(
    scene: Scene, frame: Entry, actor: Actor, grouping: Grouping, others: list[Noun]
) -> None:
    if others and not others[0].stuff and "settings" not in frame and scene.chance(0.6):
        add_aside(scene, Clause(actor, "have", others[0], present=True), others[0])
        return
    phrases = {"say": [scene.rng.choice(frame["asides"])]}
    scene.give(scene.phrased(scene.number(2, 40), phrases, grouping.fields))
    scene.given[-1].position = scene.rng.uniform(-0.4, len(scene.given) - 1)
