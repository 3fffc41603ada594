"""Writes a model folder, and loads one back to train further."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx.external_data_helper import set_external_data
from transformers import AutoConfig, AutoModel

from neurosym.errors import NeurosymError
from neurosym.parsers.neural import model_folder as files
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.neural.wordpieces import WordPieces, unpadded
from neurosym.solvers.ranking.calibration import CAUTIOUS
from neurosym.training.config import Recipe
from neurosym.training.export.onnx_graphs import decoder_graph, encoder_graph
from neurosym.training.export.quantise import float_weights, quantise, quantise_rows
from neurosym.training.model.module import ParserModule
from neurosym.training.model.pretrained import without_pooler

MAX_FILE_BYTES = 16 * 2**20


def export(
    module: ParserModule, tokenizer: WordPieces, fingerprints: Iterable[str], folder: Path
) -> None:
    """The confidence is cautious until `write_config` stores a calibration."""
    folder.mkdir(parents=True, exist_ok=True)
    module = module.cpu().float()
    values, scales = quantise_rows(module.state_dict()[_table_name(module)].numpy())
    np.save(folder / files.EMBEDDINGS, values, allow_pickle=False)
    np.save(folder / files.EMBEDDING_SCALES, scales, allow_pickle=False)
    for name, make in ((files.ENCODER, encoder_graph), (files.DECODER, decoder_graph)):
        graph = make(module)
        if module.recipe.int8:
            quantise(graph)
        _save_in_parts(graph, folder / name)
    (folder / files.TOKENIZER).write_text(unpadded(tokenizer.definition), encoding="utf-8")
    listed = "".join(f"{fingerprint}\n" for fingerprint in sorted(fingerprints))
    (folder / files.FINGERPRINTS).write_text(listed, encoding="utf-8")
    write_config(module, CAUTIOUS, folder)


def write_config(module: ParserModule, calibration: Mapping[str, float], folder: Path) -> None:
    config = {
        "kind": "parser",
        "format_version": files.FORMAT_VERSION,
        "language": module.recipe.language,
        "threshold": module.recipe.threshold,
        "calibration": calibration,
        "width": module.recipe.width,
        "matching": module.recipe.matching,
        "encoder": module.encoder.bert.config.to_diff_dict(),
        "vocabulary": module.vocabulary.to_dict(),
    }
    (folder / files.CONFIG).write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")


def load_parser(folder: files.ModelFolder, recipe: Recipe) -> tuple[ParserModule, WordPieces]:
    """The folder's own sizes replace those of the recipe."""
    if folder.is_tagger:
        raise NeurosymError(f"{folder.path} is a discourse tagger, so no parser can start from it")
    config = folder.config
    settings: dict[str, Any] = dict(config["encoder"])
    bert_config = AutoConfig.for_model(settings.pop("model_type"), **settings)
    bert = without_pooler(AutoModel.from_config(bert_config, attn_implementation="eager"))
    recipe = replace(recipe, width=config["width"], matching=config["matching"])
    module = ParserModule(bert, Vocabulary.from_dict(config["vocabulary"]), recipe)
    try:
        values, scales = (
            np.load(folder.path / name, allow_pickle=False)
            for name in (files.EMBEDDINGS, files.EMBEDDING_SCALES)
        )
        weights = {_table_name(module): values * scales[:, None]}
        for name in (files.ENCODER, files.DECODER):
            weights |= float_weights(onnx.load(folder.path / name))
        module.load_state_dict({name: torch.tensor(weights[name]) for name in module.state_dict()})
        return module, WordPieces((folder.path / files.TOKENIZER).read_text(encoding="utf-8"))
    except Exception as error:  # protobuf and tokenizers share no narrower base class
        raise folder.damaged(repr(error)) from None


def _table_name(module: ParserModule) -> str:
    table = module.encoder.bert.get_input_embeddings().weight
    return next(name for name, weights in module.named_parameters() if weights is table)


def _save_in_parts(model: onnx.ModelProto, path: Path) -> None:
    for old in path.parent.glob(f"{path.stem}-*.bin"):
        old.unlink()  # onnx would append to it
    if model.ByteSize() > MAX_FILE_BYTES:
        part, size = 1, 0
        for tensor in model.graph.initializer:
            if len(tensor.raw_data) < 4096:
                continue
            if size and size + len(tensor.raw_data) > MAX_FILE_BYTES:
                part, size = part + 1, 0
            size += len(tensor.raw_data)
            set_external_data(tensor, f"{path.stem}-{part}.bin")
    onnx.save(model, path)
