"""Scenes whose relations the data files spell out, filled with words from a setting."""

from __future__ import annotations

from functools import cache

from neurosym.training.stories.world.lexicon import Entry, load, noun
from neurosym.training.stories.world.relating import noun_fields, verb_fields
from neurosym.training.stories.world.scene import Scene
from neurosym.training.stories.world.tables import add_facts

_NOUNS = {
    "items": ("item", "other", "third"),
    "groups": ("group", "second_group"),
    "outers": ("outer",),
}


@cache
def _situations() -> tuple[list[Entry], list[float]]:
    entries = [s for name in ("adding", "multiplying") for s in load(name)["situation"]]
    return entries, [entry.get("weight", 1) for entry in entries]


def everyday_setting(scene: Scene) -> Entry:
    """An everyday thing, what it is kept in and how one comes by it."""
    topic = scene.rng.choice([t for t in load("topics")["topic"] if "containers" in t])
    return {"items": topic["items"], "groups": topic["containers"], "actions": topic["sources"]}


def situation(scene: Scene) -> None:
    entry = scene.rng.choices(*_situations())[0]
    setting = (
        scene.rng.choice(entry["settings"]) if "settings" in entry else everyday_setting(scene)
    )
    setting = setting | entry.get("words", {})
    fields = scene.lead(setting.get("roles", "")).fields()
    fields |= {"friend": scene.person().mark("n"), "second_friend": scene.person().mark("n")}
    for key, choices in setting.items():
        picked = scene.picks(choices, 3)
        if key == "actions":
            fields |= verb_fields(picked[0])
        elif key in _NOUNS:
            for name, word in zip(_NOUNS[key], picked, strict=False):
                fields |= noun_fields(name, noun(word))
        else:
            fields |= dict(zip((key, f"{key}_b", f"{key}_c"), picked, strict=False))
    scene.backward, scene.any_order = entry.get("backward", 0.3), entry.get("any_order", False)
    if "opening" in entry:
        scene.opening = entry["opening"].format_map(fields)
    add_facts(scene, entry["facts"], {}, fields)
