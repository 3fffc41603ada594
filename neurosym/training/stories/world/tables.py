"""Adds to a scene a table of facts from the data files.

Each fact `is` free or a formula over the facts before it:

    2 9          a number in that range; the upper end may be a fact, which it stays below
    above a      a little more than a;  `half a`: at most half of it;  `multiple a`: a few times it
    sum a b      any formula of quantities.py

A fact with a `chance` may be left out, and takes those that rest on it along. One that comes
`first` opens the story. In wordings, `#` is the fact's own number and `{a}` tells that of a.
"""

from __future__ import annotations

from neurosym.training.stories.world.lexicon import Entry
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.scene import Scene


def add_facts(
    scene: Scene, facts: Entry, known: dict[str, Quantity], fields: dict[str, str]
) -> None:
    for name, entry in facts.items():
        head, *rest = entry["is"].split()
        complete = all(part.isdigit() or part in known for part in rest)
        if not (complete and scene.chance(entry.get("chance", 1))):
            continue
        quantity = known[name] = _quantity(scene, head, rest, known)
        fields[name] = scene.quote(quantity)
        phrases = {k: v for k, v in entry.items() if k not in ("is", "first", "chance")}
        fact = scene.phrased(quantity, phrases, fields)
        (scene.offer if quantity.formula else scene.give)(fact)
        if entry.get("first"):
            fact.position = -2


def _quantity(scene: Scene, head: str, rest: list[str], known: dict[str, Quantity]) -> Quantity:
    if head.isdigit() and rest[0].isdigit():
        return scene.number(int(head), int(rest[0]))
    value = int(known[rest[0]].value)
    if head.isdigit() or head == "half":
        quantity = (
            scene.number(2, value // 2) if head == "half" else scene.number(int(head), value - 1)
        )
        quantity.sound = quantity.value < value
        return quantity
    if head == "above":
        return Quantity(value + scene.rng.randint(2, 30))
    if head == "multiple":
        return Quantity(value * scene.rng.randint(2, 9))
    return derive(head, *(known[part] for part in rest))
