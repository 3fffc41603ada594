"""The neural parser: text to clauses and candidate programs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from neurosym.lang.language import Language
from neurosym.lang.meanings import MeaningReader, Story
from neurosym.parsers.neural.beam import Program, search
from neurosym.parsers.neural.clauses import Clause, Offsets, find_clauses
from neurosym.parsers.neural.network import Network
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.text.passage import Word, read_words

# Attention over this many takes about 350 MB. 4,000 characters of prose make about 1,000.
MAX_PIECES = 1400


@dataclass(frozen=True)
class Passage:
    """A problem as the model read it. `relevance` is the log-odds that each word is needed."""

    text: str
    words: list[Word]
    clauses: list[Clause]
    relevance: list[float]
    programs: list[Program]
    vocabulary: Vocabulary
    language: Language

    @cached_property
    def story(self) -> Story:
        question = self.language.question_range(self.words)
        return self.language.part(MeaningReader).read(self.text, self.words, question)

    @cached_property
    def clause_of_word(self) -> list[Offsets]:
        return [clause.span for clause in self.clauses for _ in clause.words]


def screen_size(network: Network, text: str) -> tuple[str, str] | None:
    """As `screen`, for a text too dense to encode, such as a list of a thousand numbers."""
    if len(text) <= MAX_PIECES:
        return None
    if (pieces := network.count_pieces(read_words(text, network.language))) <= MAX_PIECES:
        return None
    return "limit", (
        f"The text has {pieces:,} words, numbers and marks, and the limit is {MAX_PIECES:,}. "
        "Shorten it, or write it as a graph."
    )


def read_passages(network: Network, texts: Sequence[str]) -> list[Passage]:
    """Each text must have a word."""
    if not texts:
        return []
    passages = [read_words(text, network.language) for text in texts]
    encoded = [network.encode(words) for words in passages]
    return [
        Passage(
            text,
            words,
            find_clauses(words, output.tags.argmax(-1).tolist(), network.language),
            output.relevance.tolist(),
            programs,
            network.vocabulary,
            network.language,
        )
        for text, words, output, programs in zip(
            texts, passages, encoded, search(network, passages, encoded), strict=True
        )
    ]
