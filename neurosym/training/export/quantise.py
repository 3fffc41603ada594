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


def quantise_rows(matrix: NDArray[Any], limit: int = 127) -> tuple[NDArray[Any], NDArray[Any]]:
    scales = (np.maximum(np.abs(matrix).max(1), 1e-12) / limit).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def quantise(model: onnx.ModelProto, multiply_in_int8: bool) -> None:
    """Without `multiply_in_int8`, the runtime turns the matrices back to floats as it loads."""
    graph = model.graph
    nodes = list(graph.node)
    for tensor in list(graph.initializer):
        name, matrix = tensor.name, numpy_helper.to_array(tensor)
        if matrix.ndim != 2 or matrix.size < _SMALLEST or matrix.dtype != np.float32:
            continue
        graph.initializer.remove(tensor)
        # Only the pretrained layers: they hold nearly all the work, and the heads are sensitive.
        product = _linear_product(nodes, name) if multiply_in_int8 and ".layer" in name else None
        if product:
            values, scales = quantise_rows(matrix, _SAFE_RANGE)
            stored = {name + _TRANSPOSED: values.T.copy(), name + _SCALE: scales}
            transpose, multiply = product
            nodes[nodes.index(multiply)] = helper.make_node(
                "DynamicQuantizeMatMul",
                [multiply.input[0], *stored],
                multiply.output,
                domain="com.microsoft",
            )
            nodes.remove(transpose)
        else:
            values, scales = quantise_rows(matrix)
            stored = {name + _PLAIN: values, name + _SCALE: scales[:, None]}
            nodes[:0] = [
                helper.make_node("Cast", [name + _PLAIN], [f"{name}:cast"], to=tensor.data_type),
                helper.make_node("Mul", [f"{name}:cast", name + _SCALE], [name]),
            ]
        graph.initializer.extend(numpy_helper.from_array(array, k) for k, array in stored.items())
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


def _linear_product(nodes: list[Any], name: str) -> tuple[Any, Any] | None:
    """The two nodes of `x @ weight.T`, if that is the weight's only use."""
    transposes = [node for node in nodes if name in node.input]
    if [node.op_type for node in transposes] != ["Transpose"]:
        return None
    products = [node for node in nodes if transposes[0].output[0] in node.input]
    if [node.op_type for node in products] != ["MatMul"]:
        return None
    return transposes[0], products[0]
