"""Math-DB's span tagger and sense classifier at run time. It parses, and does not solve."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.connectives import connective_candidates, leading_connective, log_odds
from neurosym.mathdb.tagger.cues import clause_embedding, cue_features, cue_scores
from neurosym.mathdb.tagger.tags import (
    BEGIN,
    OUTSIDE,
    SENSES,
    decode_arguments,
    decode_clauses,
    decode_connective,
    log_softmax,
)
from neurosym.mathdb.tagger.words import Offsets, Words
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.parsers.parse import Parse, Relation, Span

KIND, FORMAT_VERSION = "tagger", 1
CONFIG, TOKENIZER, CUES = "config.json", "tokenizer.json", "cues.json"
READER, WINDOWS = "reader.onnx", "windows.onnx"
MAX_CHARACTERS = 20_000
# Log odds. F1 peaks at a probability of about half itself, which is well below even odds.
LEAST_CONNECTIVE_ODDS = -0.8

Layer = Callable[..., Sequence[np.ndarray]]


class DiscourseTagger:
    """The tagger in a model folder that `neurosym train` wrote."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        folder = Path(folder)
        try:
            config = _read_config(folder)
            self.trained_on = frozenset(config["trained_on"])
            self.network_share = float(config["network_share"])
            self.most_pieces = int(config["most_pieces"])
            self.reader, self.windows = _onnx_layer(folder / READER), _onnx_layer(folder / WINDOWS)
            self.splitter = WordPieces((folder / TOKENIZER).read_text(encoding="utf-8"))
            cues = json.loads((folder / CUES).read_bytes())
            self.cues, self.connectives = cues["senses"], cues["connectives"]
            self.embedding, self.leading = np.array(cues["embedding"]), cues["leading"]
            self.read("Tom has 2 pens.").sense((0, 3), (4, 15))  # Mismatched files fail here.
        except NeurosymError:
            raise
        except Exception as fault:  # onnxruntime and tokenizers raise bare exceptions
            raise NeurosymError(
                f"Cannot load the tagger in {folder} ({fault}). Copy it afresh or train it again."
            ) from fault

    def parse(self, text: str) -> Parse:
        """The clauses of raw text, and the relation of each adjacent pair."""
        if not text.strip():
            return Parse(text, (), ())
        return self.read(text).parse()

    def read(self, text: str) -> TaggedText:
        if len(text) > MAX_CHARACTERS:
            raise NeurosymError(
                f"The text has more than {MAX_CHARACTERS:,} characters. Give one problem at a time."
            )
        return TaggedText(self, text)


class TaggedText:
    """A text that the encoder has read once. All spans are character offsets."""

    def __init__(self, tagger: DiscourseTagger, text: str) -> None:
        self._tagger, self._text, self._words = tagger, text, Words(text)
        features, runs, done = self._words.features(), [], 0
        for ids, firsts in self._words.pieces(tagger.splitter, tagger.most_pieces):
            indices = (np.array([row], dtype=np.int64) for row in (ids, firsts))
            runs.append(tagger.reader(*indices, features[None, done : done + len(firsts)]))
            done += len(firsts)
        self._states, self._clause_scores, self._votes, self._frozen = (
            np.concatenate(parts, axis=1)[0] for parts in zip(*runs, strict=True)
        )

    def parse(self) -> Parse:
        clauses = [self._words.offsets(words) for words in decode_clauses(self._clause_scores)]
        relations = []
        for index, (arg1, arg2) in enumerate(pairwise(clauses)):
            window = self._states[None, slice(*self._words.within((arg1[0], arg2[1])))]
            connective = self._connective(arg1, arg2, self._tagger.windows(window)[1][0])
            sense, confidence = self.sense(arg1, arg2)
            marked = self._span(connective) if connective else None
            relations.append(Relation(index, index + 1, sense, marked, confidence))
        return Parse(self._text, tuple(map(self._span, clauses)), tuple(relations))

    def window(self, span: Offsets) -> tuple[Offsets, Offsets, Offsets | None]:
        """Arg-1, Arg-2 and the connective of the one relation that fills `span`."""
        start, end = self._words.within(span)
        if end - start < 2:
            return span, span, None

        arguments, connectives = self._tagger.windows(self._states[None, start:end])
        arg1, arg2 = (self._offsets(words, start) for words in decode_arguments(arguments[0]))
        arg2 = self._settle_start(arg1, arg2)
        return arg1, arg2, self._connective(arg1, arg2, connectives[0])

    def sense(self, arg1: Offsets, arg2: Offsets) -> tuple[Sense, float]:
        """The likeliest sense between two clauses, and its probability."""
        first, second = (self._votes[slice(*self._words.within(arg))] for arg in (arg1, arg2))
        network = log_softmax(first.mean(0)[: len(SENSES)] + second.mean(0)[len(SENSES) :])
        embedding = clause_embedding(self._frozen[slice(*self._words.within(arg2))])
        cues = cue_scores(self._tagger.cues, cue_features(self._text, arg1, arg2))
        cues += embedding @ self._tagger.embedding
        share = self._tagger.network_share
        scores = log_softmax(share * network + (1 - share) * cues)
        return SENSES[int(scores.argmax())], float(np.exp(scores.max()))

    def _settle_start(self, arg1: Offsets, arg2: Offsets) -> Offsets:
        """Arg-2 with or without the connective at its head, which the network judges badly."""
        leading = leading_connective(self._text, arg1, arg2)
        if leading is None:
            return arg2
        (start, end), features = leading
        if log_odds(self._tagger.leading, features) >= 0:
            return start, arg2[1]
        return self._words.offsets(self._words.within((max(end, arg2[0]), arg2[1])))

    def _connective(self, arg1: Offsets, arg2: Offsets, scores: np.ndarray) -> Offsets | None:
        """The best listed connective; failing that, an unlisted one that the network tags."""
        start, share = self._words.within(arg1)[0], self._tagger.network_share
        weights, odds = self._tagger.connectives, {}
        for span, features in connective_candidates(self._text, arg1, arg2).items():
            tags = scores[self._words.within(span)[0] - start]
            cues = log_odds(weights, features)
            odds[span] = share * (tags[BEGIN] - tags[OUTSIDE]) + (1 - share) * cues
        if odds and max(odds.values()) > LEAST_CONNECTIVE_ODDS:
            return max(odds, key=odds.__getitem__)
        tagged = decode_connective(scores)
        own = self._offsets(tagged, start) if tagged else None
        return None if own in odds else own

    def _offsets(self, words: Offsets, start: int) -> Offsets:
        return self._words.offsets((start + words[0], start + words[1]))

    def _span(self, offsets: Offsets) -> Span:
        return Span(self._text[slice(*offsets)], *offsets)


def is_tagger(folder: str | os.PathLike[str] | None) -> bool:
    try:
        return folder is not None and json.loads(Path(folder, CONFIG).read_bytes())["kind"] == KIND
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _read_config(folder: Path) -> dict[str, Any]:
    config = json.loads((folder / CONFIG).read_bytes())
    if config.get("kind") != KIND:
        raise NeurosymError(f"{folder} holds no tagger. Give a folder that a tagger recipe wrote.")
    if config.get("format_version") != FORMAT_VERSION or config["senses"] != list(SENSES):
        raise NeurosymError(
            f"The tagger in {folder} has format version {config.get('format_version')}, and this"
            f" release reads version {FORMAT_VERSION}. Upgrade neurosym, or train it again."
        )
    return config


def _onnx_layer(path: Path) -> Layer:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # One problem is too small a job to share.
    session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    names = [entry.name for entry in session.get_inputs()]
    return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))
