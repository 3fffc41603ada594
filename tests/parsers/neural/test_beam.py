import shutil
from pathlib import Path

import numpy as np
import pytest

from neurosym.compiler.reading import compile_reading
from neurosym.parsers.neural.model_folder import DECODER, ModelFolder
from neurosym.parsers.neural.network import Network
from neurosym.parsers.neural.parser import read_passages
from neurosym.parsers.neural.programs import result_sort

onnx = pytest.importorskip("onnx")

TEXTS = [
    "A number divided by 7 leaves 3. What is the least such number above 20?",
    "Ida had 9 figs and ate 4. How many figs are left?",
    "Who is tallest?",
]


def random_network(folder, seed):
    shutil.copytree(Path(__file__).parent / "fixtures" / "model-v1", folder)
    model, rng = onnx.load(folder / DECODER), np.random.default_rng(seed)
    for tensor in model.graph.initializer:
        weights = onnx.numpy_helper.to_array(tensor)
        if weights.size >= 32 and weights.dtype in (np.int8, np.float32):
            shuffled = rng.permutation(weights.ravel()).reshape(weights.shape)
            tensor.CopyFrom(onnx.numpy_helper.from_array(shuffled, tensor.name))
    onnx.save(model, folder / DECODER)
    network = Network(ModelFolder(folder))
    decode = network.decode

    def ending_soon(*inputs):
        """Left alone, random weights seldom finish a program."""
        scores, *rest = decode(*inputs)
        scores[..., network.vocabulary.index["ask"]] = scores.max(-1) - 1
        return [scores, *rest]

    network.decode = ending_soon
    return network


@pytest.mark.slow
def test_every_program_of_a_random_model_compiles(tmp_path):
    compiled = 0
    for seed in range(20):
        network = random_network(tmp_path / str(seed), seed)
        vocabulary = network.vocabulary
        for passage in read_passages(network, TEXTS):
            for program in passage.programs:
                made = 0
                for step in program.steps:
                    results = range(vocabulary.first_result + made, vocabulary.first_word)
                    assert not any(operand in results for operand in step.operands)
                    made += bool(result_sort(step.action))
                graph = compile_reading(
                    passage.text, passage.words, program.steps, vocabulary, passage.language
                )
                compiled += graph.asked is not None
    assert compiled > 20


def test_a_dead_end_gives_no_program(tmp_path):
    """A list operator has no operand to take before any list is made."""
    network = random_network(tmp_path / "model", 0)
    decode, wanted = network.decode, network.vocabulary.index

    def insisting(*inputs):
        scores, *rest = decode(*inputs)
        first = inputs[3][..., 0] < 0
        scores[...] = 0
        scores[..., wanted["list_sum"]] = 50 * first
        scores[..., wanted["ask"]] = 50 * ~first
        return [scores, *rest]

    network.decode = insisting
    assert [passage.programs for passage in read_passages(network, TEXTS)] == [[], [], []]
