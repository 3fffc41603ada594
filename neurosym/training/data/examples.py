"""Training examples: a problem's words, and the choices that the decoder may rightly make."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language
from neurosym.parsers.neural.features import SPAN_TAGS, Features, featurise
from neurosym.parsers.neural.frames import ARITHMETIC, FRAMES
from neurosym.parsers.neural.programs import Cursor, Instruction, Vocabulary
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.parsers.text.passage import Word
from neurosym.training.data.linearise import linearise
from neurosym.training.stories.wording import Wording
from neurosym.training.terms import Derivation

UNLABELLED = -100
_FRAME_INDEX = {frame: i for i, frame in enumerate(FRAMES)}


@dataclass(frozen=True)
class WorkedProblem:
    """A problem and its equally right derivations. `tags` gives span tags by word offset."""

    words: list[Word]
    derivations: list[Derivation]
    tags: dict[int, int] | None = None


class Move(NamedTuple):
    """One choice of a program. A label may be pointed at wherever it occurs."""

    choices: tuple[int, ...]
    after: Cursor
    frame: int = UNLABELLED
    anchor: int | None = None


@dataclass(frozen=True)
class Example:
    words: list[Word]
    features: Features
    programs: list[list[Move]]
    tags: list[int]
    clause_numbers: list[int]


def span_tags(words: Iterable[Word], wording: Wording) -> dict[int, int]:
    tags = {}
    clause_starts = list(wording.clause_starts)
    for word in words:
        opens = bool(clause_starts) and clause_starts[0] < word.end
        clause_starts = [start for start in clause_starts if start >= word.end]
        tag = "B-Clause" if opens else "I-Clause"
        for start, end in wording.connectives:
            if start == word.start:
                tag = "B-Clause+B-Conn" if opens else "B-Conn"
            elif start < word.start < end:
                tag = "I-Conn"
        tags[word.start] = SPAN_TAGS.index(tag)
    return tags


def make_example(
    worked: WorkedProblem, vocabulary: Vocabulary, tokenizer: WordPieces, language: Language
) -> Example:
    words = worked.words
    readings: dict[tuple[Instruction, ...], list[Move]] = {}
    sorts = vocabulary.sorts(words, len(words)).tolist()
    fault = NeurosymError("the problem has no derivation")
    for derivation in worked.derivations:
        try:
            steps = linearise(derivation, words, vocabulary)
            if steps not in readings:
                readings[steps] = list(program_moves(steps, words, vocabulary, sorts))
        except NeurosymError as error:
            fault = error
    if not readings:
        raise fault
    tags = [(worked.tags or {}).get(word.start, UNLABELLED) for word in words]
    opens = [tag >= 0 and SPAN_TAGS[tag].startswith("B-Clause") for tag in tags]
    return Example(
        words,
        featurise(words, tokenizer, language),
        list(readings.values()),
        tags,
        [*accumulate(opens, initial=0)][1:],
    )


def _choices(step: Instruction, vocabulary: Vocabulary) -> list[int]:
    action = vocabulary.index[step.action]
    if step.action in ARITHMETIC:
        return [*step.operands, action]
    return [action, *step.operands] + [vocabulary.index["end"]] * (step.action == "list")


def program_moves(
    steps: Sequence[Instruction], words: Sequence[Word], vocabulary: Vocabulary, sorts: list[int]
) -> Iterator[Move]:
    """`sorts` are the vocabulary's for these words; those of the results are filled in."""
    cursor, first_word = Cursor(), vocabulary.first_word
    for step in steps:
        choices = _choices(step, vocabulary)
        for place, choice in enumerate(choices, 1):
            if not vocabulary.fits[cursor.slot, sorts[choice]]:
                raise NeurosymError(f"an operand of {step.action} is of the wrong kind")
            cursor = vocabulary.advance(cursor, choice)
            if cursor.made:
                sorts[vocabulary.first_result + cursor.results - 1] = cursor.made
            alike: tuple[int, ...] = (choice,)
            if choice >= first_word and isinstance(label := words[choice - first_word].value, str):
                alike = tuple(i for i, word in enumerate(words, first_word) if word.value == label)
            if place < len(choices):
                yield Move(alike, cursor)
            else:
                frame = _FRAME_INDEX[step.frame] if step.frame else UNLABELLED
                yield Move(alike, cursor, frame, step.anchor)
