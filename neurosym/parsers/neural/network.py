"""The trained network at run time, on ONNX Runtime."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from neurosym.parsers.neural import model_folder as files
from neurosym.parsers.neural.features import featurise
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.parsers.text.passage import Word

Floats = NDArray[np.float32]

ENCODER_INPUTS = ("embedded", "cues", "word_starts")
DECODER_INPUTS = ("words", "keys", "numbers", "moves", "state", "results", "used")
STATE_PARTS = 4  # the recurrent state, the last reading of the text, and the last two choices
# Attention's memory grows with the square of the pieces, so threads take turns at longer texts.
_LONG_TEXT = 512


class Encoded(NamedTuple):
    """A row a word: its state, its attention key, its span tag scores and its relevance."""

    states: Floats
    keys: Floats
    tags: Floats
    relevance: Floats


class Network:
    def __init__(self, folder: files.ModelFolder) -> None:
        self._long_text = threading.Lock()
        self.language = folder.language
        try:
            self.width: int = folder.config["width"]
            self.vocabulary = Vocabulary.from_dict(folder.config["vocabulary"])
            self._tokenizer = WordPieces((folder.path / files.TOKENIZER).read_text("utf-8"))
            self._embeddings = np.load(folder.path / files.EMBEDDINGS, allow_pickle=False)
            self._scales = np.load(folder.path / files.EMBEDDING_SCALES, allow_pickle=False)
            self._encoder = _session(folder.path / files.ENCODER)
            self._decoder = _session(folder.path / files.DECODER)
        except Exception as error:  # tokenizers and onnxruntime share no narrower base class
            raise folder.damaged(error) from None

    def count_pieces(self, words: Sequence[Word]) -> int:
        return sum(len(self._tokenizer.split(word.form)) for word in words)

    def encode(self, words: Sequence[Word]) -> Encoded:
        """One text a call: int8 scales are set by all of the input, so a batch would leak."""
        pieces, cues, word_starts = featurise(words, self._tokenizer, self.language)
        embedded = self._embeddings[pieces] * self._scales[pieces, None]
        inputs = (embedded[None], cues[None], word_starts[None])
        with self._long_text if len(pieces) > _LONG_TEXT else nullcontext():
            outputs = self._encoder.run(None, dict(zip(ENCODER_INPUTS, inputs, strict=True)))
        return Encoded(*(output[0] for output in outputs))

    def decode(self, *inputs: NDArray[Any]) -> list[Floats]:
        """One step of `FrameDecoder`, in floats."""
        return self._decoder.run(None, dict(zip(DECODER_INPUTS, inputs, strict=True)))


_loading = threading.Lock()
_latest: dict[str, tuple[object, Network]] = {}


def shared_network(folder: files.ModelFolder) -> Network:
    """Its language's last network, if the files are unchanged: workers remake a Solver a task."""
    try:
        stats = [(path, path.stat()) for path in folder.path.iterdir() if path.is_file()]
    except OSError as error:
        raise folder.damaged(error) from None
    key = frozenset((path, stat.st_size, stat.st_mtime_ns) for path, stat in stats)
    with _loading:
        code = folder.language.code
        if code not in _latest or _latest[code][0] != key:
            _latest.pop(code, None)
            _latest[code] = key, Network(folder)
        return _latest[code][1]


def _session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for a program that imported it before neurosym
    options = onnxruntime.SessionOptions()
    # The matrices are too small to share out well; `solve_many` gives each core whole problems.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it keeps a plan for every shape of input ever seen
    return onnxruntime.InferenceSession(path, options, providers=providers())


def providers() -> list[str]:
    """The GPU first, where this build of ONNX Runtime has one."""
    offered = onnxruntime.get_available_providers()
    return [p for p in ("CUDAExecutionProvider", "CPUExecutionProvider") if p in offered]
