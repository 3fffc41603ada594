"""Invents a story: simulates a scene, poses a problem about it, and puts that into words."""

from __future__ import annotations

import random

from neurosym.training.stories.world import (
    groups,
    measures,
    partitions,
    situations,
    stocks,
    tallies,
)
from neurosym.training.stories.world.narration import Narrator
from neurosym.training.stories.world.posing import pose
from neurosym.training.stories.world.scene import Scene

_SCENES = {
    tallies.activity: 17,
    tallies.census: 5,
    stocks.possessions: 20,
    stocks.comings_and_goings: 6,
    groups.equal_groups: 17,
    partitions.partition: 5,
    measures.measured: 4,
    situations.situation: 32,
}


def invent_story(rng: random.Random) -> str:
    """One story with one question, in the format of docs/stories.md."""
    while True:
        scene = Scene(rng)
        scene.weighted(_SCENES)(scene)
        problem = pose(scene)
        if problem and (story := Narrator(scene, problem).write()):
            return story
