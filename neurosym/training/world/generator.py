"""Invents a story: simulates a scene, poses a problem about it, and puts that into words."""

from __future__ import annotations

import random

from neurosym.training.world import groups, stocks, tallies
from neurosym.training.world.narration import Narrator
from neurosym.training.world.posing import pose
from neurosym.training.world.scene import Scene

_SCENES = {
    tallies.activity: 22,
    tallies.census: 7,
    stocks.possessions: 27,
    stocks.comings_and_goings: 8,
    groups.equal_groups: 26,
}


def invent_story(rng: random.Random) -> str:
    """One story with one question, in the format of docs/stories.md."""
    while True:
        scene = Scene(rng)
        scene.weighted(_SCENES)(scene)
        problem = pose(scene)
        if problem and (story := Narrator(scene, problem).write()):
            return story
