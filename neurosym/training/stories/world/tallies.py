"""Scenes that count one activity by who did it, to what, when or where."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations
from typing import Any

from neurosym.training.stories.world.clauses import Clause
from neurosym.training.stories.world.lexicon import Actor, Entry, Noun, listed, load, noun
from neurosym.training.stories.world.quantities import Quantity
from neurosym.training.stories.world.relating import (
    Count,
    add_remark,
    offer_gap,
    offer_match,
    offer_ratio,
    offer_total,
)
from neurosym.training.stories.world.scene import Scene
from neurosym.training.stories.world.sequels import add_goal, add_sequel


def has_kinds(topic: Entry) -> bool:
    """False if the topic's items are words for one thing, or are never counted together."""
    return len(listed(topic["items"])) > 1 and not topic.get("single")


def kinds_of(scene: Scene, topic: Entry, count: int) -> tuple[list[Noun], Noun | None]:
    """Different things of a topic, and the word for them all if there is one."""
    if "kinds" in topic and scene.chance(0.35):
        whole = noun(scene.pick(topic["items"]))
        kinds = listed(scene.rng.choice(topic["kinds"]))
        return [whole.of_kind(k) for k in scene.rng.sample(kinds, min(count, len(kinds)))], whole
    count = count if has_kinds(topic) else 1
    whole_word = noun(scene.pick(topic["all"])) if "all" in topic else None
    nouns = [noun(entry) for entry in scene.picks(topic["items"], count)]
    if nouns[0].stuff and len(nouns) > 1:  # only amounts in one unit can be compared or added
        unit = nouns[0].many.partition(" of ")[0]
        nouns = [Noun(f"{unit} of {n.stuff}", f"{unit} of {n.stuff}", n.stuff) for n in nouns]
    return nouns, whole_word


def occasions(scene: Scene, count: int) -> list[str]:
    times = listed(scene.rng.choice(load("grammar")["occasions"]))
    start = scene.rng.randint(0, max(0, len(times) - count))
    return times[start : start + count]


def set_stage(scene: Scene, topic: Entry, actor: Actor) -> None:
    """At times opens the story with a sentence that holds no number."""
    if scene.chance(0.25):
        own = "openings" in topic and scene.chance(0.6)
        opening = scene.pick(topic["openings"] if own else load("grammar")["openings"])
        scene.opening = opening.format_map(actor.fields())


def activity(scene: Scene) -> None:
    topic = scene.rng.choice(load("topics")["topic"] + load("activities")["topic"])
    actor = scene.lead(topic.get("roles", ""))
    action = scene.pick(topic["actions"])
    held = "gains" in topic and scene.chance(0.3)
    base = Clause(actor, "have" if held else action, noun(scene.pick(topic["items"])))
    base = replace(base, present=held and scene.chance(0.75))
    ways = {"actor": 3.0, "noun": 3 * has_kinds(topic), "time": 3 * (not held)}
    ways["place"] = 1.5 * (("spots" if held else "places") in topic)
    ways["action"] = 1.2 * (not held and "contrasts" in topic)
    set_stage(scene, topic, actor)
    _tally(scene, topic, base, ways)
    if scene.chance(0.12):
        add_remark(scene, actor, base.noun)


def census(scene: Scene) -> None:
    """Counts of what is somewhere, or of those who did something."""
    topic = scene.rng.choice(load("crowds")["crowd"])
    item = noun(scene.pick(topic["items"]))
    ways: dict[str, float] = {"noun": 3 * has_kinds(topic)}
    if "deeds" in topic and scene.chance(0.5):
        base = Clause(None, scene.pick(topic["deeds"]), item)
        ways |= {"time": 3, "action": 4 * ("contrasts" in topic)}
    else:
        base = Clause(None, "there", item, scene.pick(topic["places"]), scene.chance(0.65))
        ways["place"] = 3
    _tally(scene, topic, base, ways)


def _vary(
    scene: Scene, topic: Entry, base: Clause, way: str, count: int
) -> tuple[list[Clause], tuple[Clause, str] | None]:
    """Clauses that differ in one way, and a summary that covers them all."""
    if way == "actor" and base.actor:
        lead = base.actor
        actors = [lead] + [
            scene.relative(lead) if scene.chance(0.2) else scene.person() for _ in range(count - 1)
        ]
        everyone = ("[they|they|the two of them|they both]", "they")[count > 2]
        joint = None if lead.name == lead.pronoun else (base, everyone)
        return [replace(base, actor=actor) for actor in actors], joint
    if way == "noun":
        nouns, whole = kinds_of(scene, topic, count)
        summary = (replace(base, noun=whole), "") if whole else None
        return [replace(base, noun=kind) for kind in nouns], summary
    if way == "action":
        actions = scene.picks(scene.rng.choice(topic["contrasts"]), count)
        return [replace(base, action=action) for action in actions], None
    if way == "time":
        tails = occasions(scene, count)
    else:
        tails = scene.picks(topic["spots" if base.action == "have" else "places"], count)
    fields = base.actor.fields() if base.actor else {}
    varied = [replace(base, tail=tail.format_map(fields)) for tail in tails]
    return varied, (replace(base, tail=""), "")


def _tally(scene: Scene, topic: Entry, base: Clause, ways: dict[str, float]) -> None:
    way = scene.weighted(ways)
    row, summary = _vary(scene, topic, base, way, scene.weighted({2: 5, 3: 4, 4: 0.6}))
    size, scaled = scene.size(), scene.chance(0.27)
    unit = scene.rng.randint(2, max(3, size // 3))
    multiples = scene.rng.sample([1, scene.rng.randint(2, 3), 6, 12][: max(len(row), 2)], len(row))
    counts = [
        Count(clause, Quantity(unit * multiple) if scaled else scene.number(2, size, clause.noun))
        for clause, multiple in zip(row, multiples, strict=True)
    ]
    crossed = _cross(scene, topic, counts, {w: n for w, n in ways.items() if w != way}, way)
    for count in _interleave(scene, counts, crossed):
        scene.count(*count, omissible=True)
    if way == "time" and not crossed and scene.chance(0.2):
        # A `more` that adds, and compares nothing.
        last = counts[-1].clause
        scene.given[-1].says = lambda: [last.state(last.noun.amount("more"))]
    scene.any_order = way in ("actor", "noun", "place") and not crossed
    scene.backward = 0.65 if scaled else 0.45
    for line in (counts, crossed):
        _relate(scene, line, scaled=scaled)
    for pair in zip(counts, crossed, strict=False):
        _relate(scene, list(pair), weight=0.6)
    # With a second row, only a summary that keeps the rows apart is unambiguous.
    if summary and not (crossed and way == "noun" and len(row) > 2):
        total = offer_total(scene, counts, 2, 1, summary)
        if base.actor and way != "actor" and not crossed:
            _continue(scene, topic, summary[0], total)
    if way == "actor" and not crossed and scene.chance(0.3):
        held = base.action == "have"
        gain = scene.pick("get; buy; find; collect") if held else base.action
        offer_match(scene, counts[0], counts[1], gain, "give away" if held else "")


def _cross(
    scene: Scene, topic: Entry, counts: list[Count], ways: dict[str, float], way: str
) -> list[Count]:
    """Near misses: some of the same counts again, for another actor, thing or action."""
    ways = {w: n for w, n in ways.items() if n and w in ("actor", "noun", "action")}
    if not ways or len(counts) > 3 or not scene.chance(0.45 if len(counts) == 2 else 0.15):
        return []
    second, first = scene.weighted(ways), counts[0].clause
    if second == "noun" and first.noun.stuff:
        return []
    if second == "noun":
        other: Any = noun(scene.pick(topic["items"]))
    elif second == "actor":
        other = scene.person()
    else:
        groups = [g for g in map(listed, topic["contrasts"]) if first.action in g]
        other = scene.rng.choice(groups[0]) if groups else first.action
    if other == getattr(first, second):
        return []
    size = int(max(count.quantity.value for count in counts)) + 5
    return [
        Count(replace(count.clause, **{second: other}), scene.number(2, size))
        for count in counts[: scene.rng.randint(1, 2)]
    ]


def _interleave(scene: Scene, counts: list[Count], crossed: list[Count]) -> list[Count]:
    if scene.chance(0.5):
        return counts + crossed if scene.chance(0.7) else crossed + counts
    return [c for i, count in enumerate(counts) for c in (count, *crossed[i : i + 1])]


def _relate(scene: Scene, counts: list[Count], weight: float = 1, *, scaled: bool = False) -> None:
    pairs = list(combinations(counts, 2))
    for one, other in pairs:
        share = weight / len(pairs)
        offer_gap(scene, one, other, 2.5 * share, (1 if scaled else 3.5) * share)
        offer_total(scene, [one, other], 1.4 * share, 0.6 * share)
        if scaled:
            offer_ratio(scene, one, other, 2.5 * share, 8 * share)
    if len(counts) > 2:
        offer_total(scene, counts, 0.4, 0.2)


def _continue(scene: Scene, topic: Entry, summary: Clause, total: Quantity) -> None:
    if summary.actor and scene.chance(0.15):
        add_goal(scene, summary.actor, summary.noun, total, summary.action)
    elif summary.actor and summary.action in listed(topic.get("gains", "")) and scene.chance(0.4):
        them = f"all [the|of the] {summary.noun.stuff or summary.noun.many}"
        add_sequel(scene, summary.actor, summary.noun, total, them, topic)
