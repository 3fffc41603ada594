import re
import socket
import subprocess
import sys

import pytest

import neurosym
from neurosym.cli import serve
from neurosym.cli.main import main

pytest.importorskip("uvicorn", reason="needs the serve extra")
httpx = pytest.importorskip("httpx", reason="needs the dev extra")


@pytest.mark.slow
def test_serves_on_loopback():
    command = [sys.executable, "-m", "neurosym", "serve", "--port", "0", "--allow-host", "desk"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                text = "Mia had 17 shells and lost 9. How many shells does she have now?"
                reply = client.post("/solve", json={"text": text}).json()
                assert reply["answer"] == str(neurosym.solve(text).answer)
                assert client.get("/", headers={"host": "desk"}).status_code == 200
                assert client.get("/", headers={"host": "192.0.2.7"}).status_code == 400
        finally:
            server.terminate()


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "try another --port" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"), [(["--port", "70000"], "0 to 65535"), (["--host", ""], "--host is empty")]
)
def test_misuse(capsys, words, cause):
    assert main(["serve", *words]) == 1
    assert cause in capsys.readouterr().err


def test_without_the_extra(monkeypatch, capsys):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert main(["serve"]) == 1
    assert "the serve extra" in capsys.readouterr().err
