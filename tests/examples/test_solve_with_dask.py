import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "solve_with_dask.py"


@pytest.mark.slow
def test_a_local_cluster_solves_every_partition_in_order(tmp_path):
    pytest.importorskip("distributed", reason="needs the dev extra")
    for part in range(3):
        rows = [
            {"id": n, "question": f"Tom had {n + 12} apples and ate 3. How many are left?"}
            for n in range(4 * part, 4 * part + 4)
        ]
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        (tmp_path / f"{part}.jsonl").write_text(lines + "\n")
    subprocess.run([sys.executable, EXAMPLE, tmp_path / "*.jsonl", tmp_path / "out"], check=True)
    files = sorted((tmp_path / "out").iterdir())
    rows = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    assert len(files) == 3
    assert [(row["id"], row["solution"]["value"]) for row in rows] == [
        (n, n + 9) for n in range(12)
    ]
