"""One model folder at work: loaded when first needed, and judged by its own calibration."""

from __future__ import annotations

import threading
from dataclasses import replace
from functools import partial
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.neural.network import Network, shared_network
from neurosym.parsers.neural.parser import Passage, read_passages, screen_size
from neurosym.parsers.parse import Parse
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.screening import Refusal, screen_question
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.ranking.verdict import Judge
from neurosym.solvers.rules import finish, for_parser, solve_by_rule
from neurosym.solvers.sheets.answering import answer_sheet
from neurosym.solvers.sheets.placing import placed, placed_parse, with_whole_maths
from neurosym.solvers.solution import Solution, Status


class Reader:
    """It takes only sheets in a language that it reads."""

    def __init__(
        self, folder: ModelFolder, threshold: float | None, backend: str, expectations: bool
    ) -> None:
        self.folder = folder
        if threshold is None:
            threshold = folder.config.get("threshold", 1.0)
        self.judge = Judge(folder.config.get("calibration", {}), threshold, backend, expectations)
        self._lock = threading.Lock()
        self._loaded: Any = None

    def solve(self, sheets: list[Sheet]) -> list[Solution]:
        """What a rule can answer, the model never sees."""
        solutions: dict[str, Solution] = {}
        stories: dict[str, None] = {}
        for sheet in sheets:
            for text in sheet.wordings():
                if ruled := solve_by_rule(text, sheet.language):
                    solutions[text] = ruled
                elif refusal := screen_question(text, sheet.language):
                    solutions[text] = refused(text, refusal)
                else:
                    stories[text] = None
        passages = self._read(list(stories))
        answers = []
        for sheet in sheets:
            # Options may bear out any reading, so their questions keep them all.
            own = {
                text: solutions.get(text) or self._decide(text, passages[text], sheet.has_options)
                for text in sheet.wordings()
            }
            solve_later = partial(self._solve_plain, language=sheet.language)
            answers.append(answer_sheet(sheet, own, self.judge.threshold, solve_later))
        return answers

    def parse(self, sheet: Sheet) -> Parse:
        stem = sheet.stem
        if self.folder.is_tagger:
            return placed_parse(self._model().parse(stem.text), stem, sheet.text)
        is_put_otherwise = sheet.options or list(sheet.wordings()) != [stem.text]
        if is_put_otherwise and (parse := self.solve([sheet])[0].parse):
            return parse
        solution = self._decide(stem.text, self._read([stem.text])[stem.text])
        if solution.parse is None:
            raise NeurosymError(solution.reason)
        return placed_parse(solution.parse, stem, sheet.text)

    def _solve_plain(self, text: str, language: Language) -> Solution:
        return solve_by_rule(text, language) or self._decide(text, self._read([text])[text])

    def _read(self, texts: list[str]) -> dict[str, Passage | Refusal]:
        if not texts:
            return {}
        network = self.network()
        refusals = {text: why for text in texts if (why := screen_size(network, text))}
        readable = [text for text in texts if text not in refusals]
        passages = read_passages(network, [for_parser(text, network.language) for text in readable])
        return {**refusals, **dict(zip(readable, passages, strict=True))}

    def _decide(self, text: str, read: Passage | Refusal, all_readings: bool = False) -> Solution:
        if not isinstance(read, Passage):
            return refused(text, read)
        solution = placed(self.judge.decide(read, all_readings), Excerpt.of(read.text), text)
        if solution.parse and read.text != text:
            solution = replace(solution, parse=with_whole_maths(solution.parse, read.text))
        # A runner-up may take the first one's place: by being an option, or by being a list or not.
        readings = (solution, *solution.alternatives)
        if all_readings or any(isinstance(reading.answer, tuple) for reading in readings):
            others = tuple(finish(other, read.language) for other in solution.alternatives)
            solution = replace(solution, alternatives=others)
        return finish(solution, read.language)

    def network(self) -> Network:
        if self.folder.is_tagger:
            raise NeurosymError(
                f"{self.folder.path} is a discourse tagger: it can parse, but not solve"
            )
        return self._model()

    def _model(self) -> Any:
        with self._lock:
            if self._loaded is None and self.folder.is_tagger:
                from neurosym.mathdb.tagger.runtime import DiscourseTagger

                self._loaded = DiscourseTagger(self.folder.path)
            elif self._loaded is None:
                self._loaded = shared_network(self.folder)
            return self._loaded


def refused(text: str, refusal: Refusal) -> Solution:
    return Solution(Status(refusal[0]), question=text, reason=refusal[1])
