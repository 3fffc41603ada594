"""Writes a trained network as a model folder: ONNX, with the encoder in int8."""

from __future__ import annotations

import json
import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic

from neurosym.mathdb.tagger import runtime as tagger
from neurosym.mathdb.tagger.tags import SENSES
from neurosym.mathdb.tagger.training.examples import MOST_PIECES
from neurosym.mathdb.tagger.training.module import TaggerModule
from neurosym.mathdb.tagger.training.network import WIDTH
from neurosym.mathdb.tagger.words import WORD_FEATURES
from neurosym.parsers.neural.wordpieces import WordPieces


def save_tagger(
    module: TaggerModule,
    splitter: WordPieces,
    cues: dict[str, Any],
    trained_on: list[str],
    folder: Path,
) -> None:
    words = torch.arange(1, 6)[None]
    example = (torch.full((1, 7), splitter.opening), words, torch.zeros(1, 5, WORD_FEATURES))
    inputs = {"ids": {1: "pieces"}, "firsts": {1: "words"}, "features": {1: "words"}}
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        floats = Path(scratch) / tagger.READER
        _export(module.reader, example, inputs, ["states", "clauses", "votes", "frozen"], floats)
        logging.disable(logging.WARNING)  # It advises a step that is only for static quantizing.
        try:
            quantize_dynamic(floats, folder / tagger.READER, per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)
    window, outputs = (torch.zeros(1, 5, WIDTH),), ["arguments", "connective"]
    _export(module.windows, window, {"window": {1: "words"}}, outputs, folder / tagger.WINDOWS)
    (folder / tagger.TOKENIZER).write_text(splitter.definition, encoding="utf-8")
    (folder / tagger.CUES).write_text(json.dumps(cues), encoding="utf-8")
    config = {
        "kind": tagger.KIND,
        "format_version": tagger.FORMAT_VERSION,
        "encoder": module.settings.encoder,
        "senses": SENSES,
        "most_pieces": MOST_PIECES,
        "network_share": module.settings.network_share,
        "trained_on": trained_on,
    }
    # Last, so that a folder with a config is whole.
    (folder / tagger.CONFIG).write_text(json.dumps(config, indent=2), encoding="utf-8")


def _export(
    layer: torch.nn.Module, example: Any, inputs: dict[str, Any], outputs: list[str], path: Path
) -> None:
    with warnings.catch_warnings(action="ignore"):  # The tracer remarks on every shape check.
        torch.onnx.export(
            layer,
            example,
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=inputs | {name: {1: "words"} for name in outputs},
            dynamo=False,
        )
