"""Chooses a name or a pronoun for each mention of an actor, as the story goes."""

from __future__ import annotations

import re

from neurosym.training.stories.world.lexicon import Actor
from neurosym.training.stories.world.scene import Scene

_MARK = re.compile(r"@(\d+)([sopn])")
_PRONOUNS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "it": ("it", "it", "its"),
    "they": ("they", "them", "their"),
    "I": ("I", "me", "my"),
    "we": ("we", "us", "our"),
    "you": ("you", "you", "your"),
}


class References:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.met: list[Actor] = []
        self.previous: list[Actor] = []
        self.current: list[Actor] = []
        self.fondness = scene.rng.choice((0.2, 0.7, 0.9, 0.95))

    def resolve(self, sentence: str) -> str:
        self.previous, self.current = self.current, []
        return _MARK.sub(self._refer, sentence)

    def _refer(self, match: re.Match[str]) -> str:
        actor, case = self.scene.actors[int(match[1])], match[2]
        if actor.name == actor.pronoun or (case != "n" and self._takes_pronoun(actor, case)):
            words = _PRONOUNS[actor.pronoun]["sopn".index(case) % 3]
        else:
            words = _MARK.sub(self._refer, actor.name)
            if actor in self.met:
                words = re.sub(r"^an? ", "the ", words)
            if case == "p":
                words += "'" if actor.plural else "'s"
        self.met.append(actor)
        self.current.append(actor)
        return words

    def _takes_pronoun(self, actor: Actor, case: str) -> bool:
        def rivals(actors: list[Actor]) -> bool:
            return any(other.pronoun == actor.pronoun and other != actor for other in actors)

        if actor in self.current:
            owns = case == "p" and self.current[-1] == actor
            return owns or self.current[0] == actor or not rivals(self.current)
        if actor not in self.met or rivals(self.current):
            return False
        if rivals(self.met) and (self.previous[:1] != [actor] or rivals(self.previous)):
            return False
        return self.scene.chance(max(self.fondness, 0.8 * (case != "s")))
