"""Scenes that compare people or things by a measure: height, age, weight, length or price."""

from __future__ import annotations

from itertools import combinations

from neurosym.training.stories.world.clauses import listing
from neurosym.training.stories.world.lexicon import Entry, load
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.relating import verb_fields
from neurosym.training.stories.world.scene import Scene


def measured(scene: Scene) -> None:
    measure = scene.rng.choice(load("measures")["measure"])
    setting = scene.rng.choice(measure["settings"])
    names = _bearers(scene, setting, scene.weighted({2: 3, 3: 3}))
    fields = {"unit": scene.pick(setting["units"])}
    fields |= verb_fields(scene.pick(measure.get("actions", "have")))
    scaled, size = scene.chance(setting.get("ratios", 0.2)), setting.get("size", 60)
    unit = scene.rng.randint(2, size // 5)
    multiples = scene.rng.sample([1, scene.rng.randint(2, 3), 6][: len(names)], len(names))
    values = [Quantity(unit * m) if scaled else scene.number(size // 2, size) for m in multiples]
    scene.any_order, scene.backward = True, 0.6
    for name, value in zip(names, values, strict=True):
        phrases = measure["value"] | {"omissible": True}
        scene.give(scene.phrased(value, phrases, fields | {"a": name}))

    def offer(quantity: Quantity, key: str, ask: float, tell: float, **words: str) -> None:
        options = {"ask_weight": ask, "tell_weight": tell, "names_parts": True}
        scene.offer(scene.phrased(quantity, measure[key] | options, fields | words))

    ranked = sorted(zip(values, names, strict=True), key=lambda pair: -pair[0].value)
    for (high, a), (low, b) in combinations(ranked, 2):
        offer(derive("diff", high, low), "gap", 2, 1 if scaled else 4, a=a, b=b)
        offer(derive("sum", high, low), "total", 1, 0.7, all=listing(scene.rng.sample([a, b], 2)))
        if scaled:
            offer(derive("ratio", high, low), "ratio", 2, 7, a=a, b=b)
    if len(names) > 2:
        offer(derive("sum", *values), "total", 1.5, 0.7, all=listing(names))


def _bearers(scene: Scene, setting: Entry, count: int) -> list[str]:
    if "things" in setting:
        return scene.picks(setting["things"], count)
    people = [scene.person().mark("n") for _ in range(count)]
    owned = scene.pick(setting["owned"]) if "owned" in setting else ""
    return [f"{person}'s {owned}" if owned else person for person in people]
