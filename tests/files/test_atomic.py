import os
import subprocess
import sys
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import pytest

from neurosym.cli.main import main
from neurosym.errors import NeurosymError
from neurosym.files.atomic import replacing_in, write_whole
from neurosym.files.solving import FileJob, solve_file
from neurosym.files.writer import write_records
from neurosym.solvers.solution import Solution, Status

resource = pytest.importorskip("resource")

FORMS = ["jsonl", "json", "csv", "txt", "xlsx", "parquet"]
ROWS = [{"question": f"What is {n} + {7 ** (99 + n)}?"} for n in range(5)]


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_records("in.jsonl", ROWS)


@contextmanager
def disk_full_after(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def ones(texts):
    return (Solution(Status.SOLVED, Fraction(1), text) for text in texts)


def interrupted(texts):
    yield Solution(Status.SOLVED, Fraction(1), next(iter(texts)))
    raise KeyboardInterrupt


@pytest.mark.parametrize("form", FORMS)
def test_a_failed_run_leaves_the_old_output(form):
    kept = Path(f"kept.{form}")
    kept.write_text("old")
    Path("empty.txt").touch()
    with pytest.raises(NeurosymError, match="Cannot write kept"), disk_full_after(300):
        write_records(kept, ROWS)
    assert sorted(os.listdir()) == ["empty.txt", "in.jsonl", kept.name]
    with pytest.raises(NeurosymError, match="Cannot write .*kept"), disk_full_after(300):
        solve_file(FileJob("in.jsonl", kept.name), ones)
    with pytest.raises(NeurosymError, match="no rows"):
        solve_file(FileJob("empty.txt", kept.name), ones)
    with pytest.raises(KeyboardInterrupt):
        solve_file(FileJob("in.jsonl", kept.name), interrupted)
    assert kept.read_text() == "old"


def test_a_folders_files_are_replaced_all_or_none():
    def export(weights):
        with replacing_in(Path("model")) as draft:
            (draft / "config").write_text(str(len(weights)))
            (draft / "weights").write_text(weights)

    export("old")
    with pytest.raises(NeurosymError, match="Cannot write model"), disk_full_after(20):
        export("new" * 10)
    assert {p.name: p.read_text() for p in Path("model").iterdir()} == {
        "config": "3",
        "weights": "old",
    }


def test_a_failed_drawing_leaves_the_old_one(capsys):
    Path("kept.dot").write_text("old")
    with disk_full_after(20):
        status = main(["inspect", "--tree", "7 2 [OP_SUB]", "-o", "kept.dot"])
    assert (status, Path("kept.dot").read_text()) == (1, "old")
    assert "Cannot write kept.dot" in capsys.readouterr().err


@pytest.mark.parametrize(
    "write",
    [lambda to: write_whole(to, "new"), lambda to: solve_file(FileJob("in.jsonl", to), ones)],
)
def test_a_link_and_permissions_outlast_a_write(write):
    Path("real.txt").touch(0o600)
    Path("link.txt").symlink_to("real.txt")
    write("link.txt")
    assert Path("link.txt").is_symlink() and Path("real.txt").read_text()
    assert Path("real.txt").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "neurosym", "solve", "--tree", "7 2 [OP_SUB]"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "neurosym: No space left on device.\n")
