import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from neurosym.cli.main import COMMANDS, main

APPLES = "Tom had 12 apples. Then he ate 3. How many are left?"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: neurosym {command}" in capsys.readouterr().out


def test_misuse_is_one_line_without_a_traceback(tmp_path, capsys):
    assert main(["train", str(tmp_path / "no.toml"), "--output", str(tmp_path)]) == 1
    assert capsys.readouterr().err.startswith("neurosym: cannot read the config")


def test_parse_as_text_and_json(capsys):
    main(["parse", APPLES])
    assert '1 -> 2  Change.Decrease ("Then")' in capsys.readouterr().out
    main(["parse", "--json", APPLES])
    first = json.loads(capsys.readouterr().out)["clauses"][0]
    assert first == {"text": "Tom had 12 apples.", "start": 0, "end": 18}


def test_compile_reads_text(capsys):
    main(["compile", APPLES, "--to", "tree"])
    assert capsys.readouterr().out.strip() == "12 3 [OP_SUB]"


def test_a_plain_solve_imports_nothing_heavy():
    script = (
        "import sys, neurosym; print(neurosym.solve(sys.argv[1]).answer,"
        " *{'torch', 'sympy', 'z3', 'openai'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", script, APPLES], capture_output=True, text=True)
    assert done.stdout == "9\n", done.stderr


def test_parse_reads_a_pipe_and_prints_a_clause_a_line_without_controls(monkeypatch, capsys):
    piped = io.BytesIO(b"Tom had\n12 apples\x07. How many are left?")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    main(["parse"])
    assert capsys.readouterr().out.startswith("1. Tom had 12 apples\ufffd.\n2. How")


def test_a_model_that_cannot_solve_leaves_an_earlier_output(tmp_path, monkeypatch, capsys):
    tagger = Path(__file__).parents[1] / "mathdb/fixtures/tagger_v1"
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(APPLES)
    Path("out.csv").write_text("earlier")
    assert main(["solve", "--input", "in.txt", "--output", "out.csv", "--model", str(tagger)]) == 1
    assert "not solve" in capsys.readouterr().err
    assert Path("out.csv").read_text() == "earlier"
