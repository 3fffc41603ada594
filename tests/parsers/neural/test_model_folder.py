import json
import shutil
from pathlib import Path

import pytest

from neurosym import NeurosymError, Solver
from neurosym.parsers.neural.model_folder import SHIPPED

VERSION_1 = Path(__file__).parent / "fixtures" / "model-v1"
FIGS = "Ida had 9 figs and ate 4. How many figs are left?"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(VERSION_1, tmp_path / "model")


def test_format_version_1_opens_whole():
    solver = Solver(VERSION_1)
    assert solver.solve(FIGS).answer == 5
    assert solver.solve("Each of 3 jars holds 7 figs. How many figs are there?").answer == 21
    assert solver.was_trained_on(FIGS)


def test_a_later_format_asks_for_an_upgrade(folder):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"format_version": 99}))
    with pytest.raises(NeurosymError, match="format version 99.*upgrade"):
        Solver(folder)


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(NeurosymError, match="nowhere is not a model folder"):
        Solver(tmp_path / "nowhere")


def test_a_missing_file_is_named(folder):
    (folder / "decoder.onnx").unlink()
    with pytest.raises(NeurosymError, match="lacks decoder.onnx"):
        Solver(folder)


@pytest.mark.parametrize(
    "name", ["config.json", "tokenizer.json", "embeddings.npy", "encoder.onnx"]
)
def test_a_cut_file_is_reported(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(NeurosymError, match="damaged"):
        Solver(folder).solve(FIGS)


def test_the_shipped_model_keeps_to_its_size():
    sizes = [path.stat().st_size for path in SHIPPED.iterdir()]
    assert max(sizes) <= 16 * 2**20
    assert sum(sizes) <= 40e6
