"""Makes a problem of a scene: chooses what is told, what is withheld and what is asked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from neurosym.training.stories.world.quantities import Quantity, closure, sources
from neurosym.training.stories.world.scene import Fact, Scene

# How readily a question is kept, by the number of told numbers that its answer takes.
_KEEP = {1: 0.1, 2: 0.65, 3: 1.0, 4: 0.8, 5: 0.5}
_ASK_TOLD = 0.008


@dataclass
class Problem:
    told: list[Fact]
    withheld: list[Fact]
    asked: Fact
    needed: list[Quantity]


def pose(scene: Scene) -> Problem | None:
    """None if the draw gave nothing worth asking."""
    told, withheld = list(scene.given), list[Fact]()
    for probability in (scene.backward, scene.backward * 0.6):
        if not scene.chance(probability):
            break
        _turn_round(scene, told, withheld)
    known = [fact.quantity for fact in told]
    if any(not quantity.sound or quantity.value == 1 for quantity in known):
        return None
    hidden = {fact.quantity for fact in withheld}
    for _ in range(8):
        if scene.chance(_ASK_TOLD) and len(told) > 2:
            asked = scene.rng.choice(told)
            if asked.ask_weight:
                return Problem(told, withheld, asked, [asked.quantity])
        pool = withheld if withheld and scene.chance(0.6) else scene.offered
        pool = [fact for fact in pool if fact.ask_weight and fact.quantity not in known]
        if not pool:
            continue
        asked = _draw(scene, pool, [fact.ask_weight for fact in pool])
        needed = sources(known, asked.quantity)
        if not needed or _is_detour(needed, asked.quantity):
            continue
        bypasses = hidden and hidden.isdisjoint(closure([asked.quantity]))
        if scene.chance(_KEEP.get(len(needed), 0) * (0.4 if bypasses else 1)):
            return Problem(told, withheld, asked, needed)
    return None


def _is_detour(needed: list[Quantity], asked: Quantity) -> bool:
    """A number used twice marks a way round that no reader would take, with two exceptions:
    topping up a remainder, and adding a number to one that is told by comparison with it."""
    tops_up = any(part.formula == "mod" for part in asked.arguments)
    compared = all(used.formula in ("", "diff", "ratio") for used in needed)
    totals = asked.formula == "sum" and compared and any(p in needed for p in asked.arguments)
    return len(set(needed)) < len(needed) and not (tops_up or totals)


def _turn_round(scene: Scene, told: list[Fact], withheld: list[Fact]) -> None:
    """Tells a consequence in place of one of the free facts that it rests on."""
    pool = [fact for fact in scene.offered if fact.tell_weight and fact not in told]
    if not pool:
        return
    consequence = _draw(scene, pool, [fact.tell_weight for fact in pool])
    parts = closure([consequence.quantity])
    causes = [f for f in told if f.quantity in parts and not f.quantity.formula and f.ask_weight]
    if not causes:
        return
    cause = _draw(scene, causes, [fact.ask_weight for fact in causes])
    others = [fact.quantity for fact in told if fact is not cause]
    known = [*others, consequence.quantity]
    recoverable = all(sources(known, fact.quantity) for fact in (*withheld, cause))
    if recoverable and not sources(others, consequence.quantity):
        told.remove(cause)
        told.append(consequence)
        withheld.append(cause)


def _draw(scene: Scene, facts: Sequence[Fact], weights: Sequence[float]) -> Fact:
    return scene.rng.choices(facts, weights)[0]
