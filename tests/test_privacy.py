"""Solving keeps nothing and tells nobody."""

import os
import subprocess
import sys

import pytest

APPLES = "Tom had 12 apples and ate 3. How many are left?"


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [["-m", "neurosym", "solve", APPLES], ["-c", f"import neurosym; neurosym.solve({APPLES!r})"]],
)
def test_a_solve_leaves_an_empty_home_folder_empty(tmp_path, arguments):
    # Some libraries keep quiet by themselves when they see that they run in CI.
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment = kept | {"HOME": str(tmp_path)}
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []
