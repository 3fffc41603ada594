"""Solve a data set of JSON Lines files on a Dask cluster, one output file a partition.

    python examples/solve_with_dask.py 'problems/*.jsonl' answers [--scheduler tcp://HOST:8786]

Each row needs a "question". Every worker needs neurosym-mwp, and must see the same paths.
"""

import argparse
import json

import dask.bag
from distributed import Client

import neurosym


def solve_partition(lines: list[str]) -> list[str]:
    rows = [json.loads(line) for line in lines if line.strip()]
    # A process loads the model on its first call and keeps it. Dask already fills the cores.
    solutions = neurosym.solve_many((row["question"] for row in rows), threads=1)
    pairs = zip(rows, solutions, strict=True)
    return [json.dumps(row | {"solution": solution.to_dict()}) for row, solution in pairs]


def solve_files(pattern: str, folder: str) -> None:
    lines = dask.bag.read_text(pattern, blocksize="1MB", encoding="utf-8-sig")
    lines.map_partitions(solve_partition).to_textfiles(f"{folder}/*.jsonl", last_endline=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pattern", help="the input files, such as 'problems/*.jsonl'")
    parser.add_argument("folder", help="where to write the answers")
    parser.add_argument("--scheduler", help="default: start a process a core on this machine")
    args = parser.parse_args()
    local = {} if args.scheduler else {"threads_per_worker": 1, "dashboard_address": None}
    with Client(args.scheduler, **local):
        solve_files(args.pattern, args.folder)
