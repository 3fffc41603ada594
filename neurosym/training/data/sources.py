"""The three kinds of source that problems are drawn from."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from neurosym.datasets.problems import Problem
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.lang.language import Language
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.text.passage import read_words
from neurosym.training.alignment.derivations import derive
from neurosym.training.config import Source
from neurosym.training.data.augment import withhold_number
from neurosym.training.data.cache import cached_lines, pack, unpack
from neurosym.training.data.examples import WorkedProblem, span_tags
from neurosym.training.data.rearrange import rearrangements
from neurosym.training.data.searching import UNLIKELY, search_all
from neurosym.training.search.readings import lacks_solution
from neurosym.training.senses.labels import read_step_labels
from neurosym.training.senses.relations import relations_of, with_frames
from neurosym.training.stories.checker import solve_told
from neurosym.training.stories.reader import Story, read_stories
from neurosym.training.stories.teller import tell
from neurosym.training.stories.world.generator import invent_story
from neurosym.training.terms import Derivation

log = logging.getLogger(__name__)

NEEDS_START = (
    "a row with only an answer needs a trained model to find its solution. Set start_from ="
    ' "shipped" or a model folder, or give the row an equation, tree or graph'
)
_NEEDS = (
    "each needs an equation, tree or graph that gives its answer from the numbers in its question"
)


class ProblemSource:
    """Files of real problems: those whose solutions the decoder can express.

    The model `start` searches for the solutions of those that have only an answer.
    """

    def __init__(
        self,
        source: Source,
        data: Path,
        language: Language,
        cache: Path | None = None,
        start: ModelFolder | None = None,
    ) -> None:
        self.missing, self.language = source.missing, language
        self.derived: list[tuple[str, str]] = []
        self.unsearched = 0
        searched: list[str] = []
        total = 0
        for path in source.paths(data, language):
            problems = read_problems(path, language.code)
            total += len(problems)
            packed = cached_lines(problems, _derive_all, cache)
            bare = [i for i, problem in enumerate(problems) if source.search and _is_bare(problem)]
            if bare and start:
                found = search_all([problems[i] for i in bare], start, cache)
                searched += found
                for i, line in zip(bare, found, strict=True):
                    packed[i] = "" if line == UNLIKELY else line
            else:
                self.unsearched += len(bare)
            for problem, line in zip(problems, packed, strict=True):
                if line:
                    self.derived.append((problem.question, line))
                elif not problem.question:
                    log.warning("%s, %s; the row is skipped", path, problem.left_out)
        name = source.path or source.kind
        if not self.derived:
            cause = _outcome(searched) if searched else NEEDS_START if self.unsearched else _NEEDS
            where = source.location(data, language)
            raise NeurosymError(f"no problem in {where} can be trained on: {cause}")
        self.fingerprints = {fingerprint(question) for question, _ in self.derived}
        self.summary = f"{len(self.derived):,} of {total:,} problems"
        log.info("%s: the decoder can express %s", name, self.summary)
        if searched:
            kept = sum(line not in ("", UNLIKELY) for line in searched)
            self.summary += f", {kept:,} of them from their answers alone"
            # A warning, so that a program with no logging set up also hears of dropped rows.
            level = logging.INFO if kept == len(searched) else logging.WARNING
            log.log(level, "%s: %s", name, _outcome(searched))

    def worked(self, index: int) -> WorkedProblem:
        question, packed = self.derived[index]
        return WorkedProblem(read_words(question, self.language), unpack(packed))

    def draw(self, rng: random.Random) -> WorkedProblem:
        worked = self.worked(rng.randrange(len(self.derived)))
        if rng.random() < self.missing:
            worked = withhold_number(worked, self.language, rng)
        return replace(worked, derivations=rearrangements(worked.derivations, rng))


def _is_bare(problem: Problem) -> bool:
    return (
        lacks_solution(problem) and fingerprint(problem.question) not in read_step_labels().faulty
    )


def _outcome(searched: list[str]) -> str:
    unlikely, unfound = searched.count(UNLIKELY), searched.count("")
    told = f"of {len(searched):,} rows with only an answer, {len(searched) - unlikely - unfound:,}"
    if not unlikely + unfound:
        return f"{told} have a solution now"
    return (
        f"{told} have a solution now; {unlikely:,} are dropped because the model finds every"
        f" reading that gives the answer too unlikely, and {unfound:,} because no reading gives"
        " it. Give such rows an equation to train on them"
    )


def _derive_all(problems: Sequence[Problem]) -> list[str]:
    return [pack(_derive_with_senses(problem)) for problem in problems]


def _derive_with_senses(problem: Problem) -> list[Derivation]:
    """With the frames of the problem's own graph, or else those of its labels."""
    labels, key = read_step_labels(), fingerprint(problem.question)
    # The mark is against the published equation, so a problem with a graph of its own is kept.
    derivations = [] if key in labels.faulty and not problem.graph else derive(problem)
    if derivations and problem.graph:
        relations = relations_of(QuantityGraph.from_notation(problem.graph))
    else:
        relations = labels.relations.get(key, [])
    if not relations:
        return derivations
    # The decoder takes the steps in the order it likes best, so the other orders get frames too.
    return [with_frames(d, relations) for d in rearrangements(derivations, random.Random(0))]


class StorySource:
    """Problems told from stories, each checked by solving it."""

    def __init__(
        self,
        source: Source,
        pick: Callable[[random.Random], Story],
        summary: str,
        language: Language,
    ) -> None:
        self.missing, self.pick, self.summary = source.missing, pick, summary
        self.language = language

    def draw(self, rng: random.Random) -> WorkedProblem:
        story = self.pick(rng)
        if story.faults or not story.questions:
            raise NeurosymError(f"the story at line {story.line_number} is faulty")
        told = tell(story, rng.choice(story.questions), rng, missing=rng.random() < self.missing)
        solve_told(told)
        words = read_words(told.wording.text, self.language)
        return WorkedProblem(words, [told.derivation], span_tags(words, told.wording))


def open_source(
    source: Source,
    data: Path,
    language: Language,
    cache: Path | None = None,
    start: ModelFolder | None = None,
) -> ProblemSource | StorySource:
    if source.kind in ("problems", "corpus"):
        return ProblemSource(source, data, language, cache, start)
    if source.kind == "world":
        return StorySource(
            source, lambda rng: read_stories(invent_story(rng))[0], "generated", language
        )
    path, files = source.location(data, language), source.paths(data, language)
    try:
        stories = [s for file in files for s in read_stories(file.read_text(encoding="utf-8-sig"))]
    except (OSError, UnicodeError) as error:
        raise NeurosymError(f"cannot read the stories in {path}: {error}") from None
    if not stories:
        raise NeurosymError(f"{path} holds no stories; see docs/stories.md")
    # A story with more questions has more to teach, though less than in proportion.
    deck = [story for story in stories for _ in range(1 + len(story.questions))]
    return StorySource(source, lambda rng: rng.choice(deck), f"{len(stories):,} stories", language)
