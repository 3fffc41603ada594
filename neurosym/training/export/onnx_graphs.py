"""Writes the encoder and the decoder as ONNX graphs whose weights keep their names."""

from __future__ import annotations

import logging
import warnings
from typing import Any

import onnx
import torch
from onnxscript.optimizer import optimize
from torch import Tensor, nn
from torch.export import Dim

from neurosym.parsers.neural.network import DECODER_INPUTS, ENCODER_INPUTS, STATE_PARTS
from neurosym.parsers.neural.programs import MAX_RESULTS
from neurosym.training.model.module import ParserModule


class _Encoding(nn.Module):
    """All that is worked out once for a text."""

    def __init__(self, module: ParserModule) -> None:
        super().__init__()
        self.encoder, self.decoder = module.encoder, module.decoder

    def forward(self, embedded: Tensor, cues: Tensor, word_starts: Tensor) -> tuple[Tensor, ...]:
        words, tags, relevance = self.encoder(embedded, cues, word_starts)
        return words, self.decoder.keys(words), tags, relevance


class _Decoding(nn.Module):
    def __init__(self, module: ParserModule) -> None:
        super().__init__()
        self.decoder = module.decoder

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.decoder(*inputs)


def encoder_graph(module: ParserModule) -> onnx.ModelProto:
    inputs = (
        torch.zeros(1, 7, module.encoder.bert.config.hidden_size),
        torch.zeros(1, 7, 4, dtype=torch.long),
        torch.zeros(1, 5, dtype=torch.long),
    )
    return trace(_Encoding(module), inputs, ENCODER_INPUTS, [{1: Dim.DYNAMIC}] * 3)


def decoder_graph(module: ParserModule) -> onnx.ModelProto:
    width, problems, candidates, words = module.decoder.width, 2, 3, 7
    inputs = (
        torch.zeros(problems, words, width),
        torch.zeros(problems, words, width),
        torch.zeros(problems, words, dtype=torch.long),
        torch.zeros(problems, candidates, 3, dtype=torch.long),
        torch.zeros(problems, candidates, STATE_PARTS * width),
        torch.zeros(problems, candidates, MAX_RESULTS, width),
        torch.zeros(problems, candidates, module.vocabulary.first_word + words),
    )
    shapes = [dict.fromkeys(range(axes), Dim.DYNAMIC) for axes in (2, 2, 2, 2, 2, 2, 3)]
    return trace(_Decoding(module), inputs, DECODER_INPUTS, [tuple(shapes)])


def trace(
    network: nn.Module, inputs: tuple[Tensor, ...], names: tuple[str, ...], shapes: list[Any]
) -> onnx.ModelProto:
    """`shapes` gives the axes of each input that may vary."""
    for chatty in ("torch.onnx", "onnx_ir"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            network.eval(),
            inputs,
            input_names=names,
            dynamic_shapes=tuple(shapes),
            opset_version=20,
            dynamo=True,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    graph = program.model.graph
    # The optimiser folds constants into nameless ones, but leaves inputs alone.
    graph.inputs.extend([weight for weight in graph.initializers.values() if weight.uses()])
    optimize(program.model)
    while len(graph.inputs) > len(names):
        graph.inputs.pop()
    model = program.model_proto
    _drop_notes(model.graph)
    return model


def _drop_notes(graph: onnx.GraphProto) -> None:
    """The exporter's notes hold stack traces, with paths of the machine that trained."""
    del graph.value_info[:]
    for part in (graph, *graph.node, *graph.initializer, *graph.input, *graph.output):
        del part.metadata_props[:]
        part.ClearField("doc_string")
