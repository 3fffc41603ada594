"""Stores an ONNX graph's matrices as int8, and reads them back as floats."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_SCALE, _TRANSPOSED, _PLAIN = ":scale", ":int8_transposed", ":int8"
# Without VNNI, x86 adds pairs of products in 16 bits, which full-range weights overflow.
_SAFE_RANGE = 63
_SMALLEST = 4096
# These layers hold nearly all the work, and the heads are sensitive.
_ENCODER_LAYERS = ".layer"
_DECODER_LAYERS = tuple(f"decoder.{n}.weight" for n in ("from_input", "from_state", "mix", "unmix"))
_ROW_CONSTANTS = {
    "row:axis": np.array([-1]),
    "row:step": np.array(1 / 127, np.float32),
    "row:zero": np.array(128, np.uint8),
}


def quantise_rows(matrix: NDArray[Any], limit: int = 127) -> tuple[NDArray[Any], NDArray[Any]]:
    scales = (np.maximum(np.abs(matrix).max(1), 1e-12) / limit).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def quantise(model: onnx.ModelProto) -> None:
    """The largest layers also multiply in int8. The rest turn to floats as they load."""
    graph = model.graph
    nodes = list(graph.node)
    for tensor in list(graph.initializer):
        name, matrix = tensor.name, numpy_helper.to_array(tensor)
        if matrix.ndim != 2 or matrix.size < _SMALLEST or matrix.dtype != np.float32:
            continue
        graph.initializer.remove(tensor)
        # In a feed-forward layer the opening mark's values dwarf those of the words.
        is_feed_forward = _ENCODER_LAYERS in name and matrix.shape[0] != matrix.shape[1]
        by_row = is_feed_forward or name in _DECODER_LAYERS
        product = _linear_product(nodes, name) if by_row or _ENCODER_LAYERS in name else None
        if product:
            values, scales = quantise_rows(matrix, _SAFE_RANGE)
            weights, scaling = name + _TRANSPOSED, name + _SCALE
            stored = {weights: values.T.copy(), scaling: scales}
            transpose, multiply = product
            place, make = nodes.index(multiply), _product_by_row if by_row else _product
            nodes[place : place + 1] = make(multiply.input[0], weights, scaling, multiply.output[0])
            nodes.remove(transpose)
        else:
            values, scales = quantise_rows(matrix)
            stored = {name + _PLAIN: values, name + _SCALE: scales[:, None]}
            nodes[:0] = [
                helper.make_node("Cast", [name + _PLAIN], [f"{name}:cast"], to=tensor.data_type),
                helper.make_node("Mul", [f"{name}:cast", name + _SCALE], [name]),
            ]
        graph.initializer.extend(numpy_helper.from_array(array, k) for k, array in stored.items())
    needed = [key for key in _ROW_CONSTANTS if any(key in node.input for node in nodes)]
    graph.initializer.extend(numpy_helper.from_array(_ROW_CONSTANTS[key], key) for key in needed)
    del graph.node[:]
    graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def float_weights(model: onnx.ModelProto) -> dict[str, NDArray[Any]]:
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    weights = {}
    for key, values in stored.items():
        name = key.partition(":")[0]
        if key.endswith((_PLAIN, _TRANSPOSED)):
            rows = values.T if key.endswith(_TRANSPOSED) else values
            weights[name] = rows * stored[name + _SCALE].reshape(-1, 1)
        elif key == name:
            weights[name] = values
    return weights


def _product(rows: str, weights: str, scales: str, output: str) -> list[Any]:
    inputs = [rows, weights, scales]
    return [helper.make_node("DynamicQuantizeMatMul", inputs, [output], domain="com.microsoft")]


def _product_by_row(rows: str, weights: str, scales: str, output: str) -> list[Any]:
    """Each row has its own scale, so no row can change another, nor cost it precision."""
    axis, step, zero = _ROW_CONSTANTS
    sizes, peak, unit, codes, raw = (f"{output}:{i}" for i in range(5))
    operands = [codes, weights, step, scales, zero]
    return [
        helper.make_node("Abs", [rows], [sizes]),
        helper.make_node("ReduceMax", [sizes, axis], [f"{peak}:raw"]),
        helper.make_node("Max", [f"{peak}:raw", step], [peak]),
        helper.make_node("Div", [rows, peak], [unit]),
        helper.make_node("QuantizeLinear", [unit, step, zero], [codes]),
        helper.make_node("MatMulIntegerToFloat", operands, [raw], domain="com.microsoft"),
        helper.make_node("Mul", [raw, peak], [output]),
    ]


def _linear_product(nodes: list[Any], name: str) -> tuple[Any, Any] | None:
    """The two nodes of `x @ weight.T`, if that is the weight's only use."""
    transposes = [node for node in nodes if name in node.input]
    if [node.op_type for node in transposes] != ["Transpose"]:
        return None
    products = [node for node in nodes if transposes[0].output[0] in node.input]
    if [node.op_type for node in products] != ["MatMul"]:
        return None
    return transposes[0], products[0]
