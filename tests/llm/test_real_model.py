"""SmolLM2-135M-Instruct, behind `transformers serve` on loopback and in process."""

import os
import socket
import subprocess
import sys
import time

import pytest

from neurosym.llm.dialogues import Llm
from neurosym.llm.methods import Method, attempt
from neurosym.llm.prompts import Question
from neurosym.llm.settings import LlmSettings

for module in ("torch", "transformers", "accelerate", "fastapi", "uvicorn"):
    pytest.importorskip(module)

pytestmark = pytest.mark.slow

QUESTION = Question("Tom has 2 apples and buys 3 more. How many apples does he have?")


@pytest.fixture(scope="module")
def folder():
    from huggingface_hub import snapshot_download

    try:
        return snapshot_download(
            "HuggingFaceTB/SmolLM2-135M-Instruct",
            allow_patterns=["*.json", "*.safetensors"],
            ignore_patterns=["onnx/*"],
        )
    except Exception as error:
        pytest.skip(f"the model cannot be downloaded: {error}")


@pytest.fixture
def served(folder, tmp_path, monkeypatch):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", folder]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu"]
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    log = tmp_path / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | offline)
    try:
        for _ in range(1200):
            assert process.poll() is None, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.25)
        yield folder
    finally:
        process.kill()
        process.wait()


def ask(name, max_tokens):
    settings = LlmSettings(name, shots=2, max_tokens=max_tokens)
    [tried] = Llm(settings).run([attempt(Method.named("cot"), QUESTION, settings)])
    return tried


def test_a_real_server_and_the_in_process_model_both_answer(served):
    remote, local = ask(served, 64), ask(f"hf:{served}", 64)
    assert (remote.answer, local.answer) == (5, 5), (remote, local)
    assert remote.replies[0].prompt_tokens == local.replies[0].prompt_tokens > 100

    cut_off = ask(served, 4)
    assert (cut_off.answer, cut_off.replies[0].finish) == (None, "length")


def test_a_folder_with_no_model_is_a_failed_call(tmp_path):
    tried = ask(f"hf:{tmp_path}", 4)
    assert tried.failed
    assert tried.note.startswith("cannot load")
