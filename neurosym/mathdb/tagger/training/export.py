"""Writes a trained network as a model folder: ONNX, with the encoder in int8."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import onnx
import torch
from torch.export import Dim

from neurosym.mathdb.tagger import runtime as tagger
from neurosym.mathdb.tagger.tags import SENSES
from neurosym.mathdb.tagger.training.examples import MOST_PIECES
from neurosym.mathdb.tagger.training.module import TaggerModule
from neurosym.mathdb.tagger.training.network import WIDTH
from neurosym.mathdb.tagger.words import WORD_FEATURES
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.training.export.onnx_graphs import trace
from neurosym.training.export.quantise import quantise


def save_tagger(
    module: TaggerModule,
    splitter: WordPieces,
    cues: dict[str, Any],
    trained_on: list[str],
    folder: Path,
) -> None:
    words = torch.arange(1, 6)[None]
    example = (torch.full((1, 7), splitter.opening), words, torch.zeros(1, 5, WORD_FEATURES))
    reader = trace(module.reader, example, ("ids", "firsts", "features"), [{1: Dim.DYNAMIC}] * 3)
    quantise(reader)
    onnx.save(reader, folder / tagger.READER)
    windows = trace(module.windows, (torch.zeros(1, 5, WIDTH),), ("window",), [{1: Dim.DYNAMIC}])
    onnx.save(windows, folder / tagger.WINDOWS)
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
