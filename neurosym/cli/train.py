"""Train a model from a recipe, and export it. Run it again to resume. See docs/training.md."""

from __future__ import annotations

import argparse
import logging
from importlib.util import find_spec
from pathlib import Path

from neurosym.errors import NeurosymError

_NEEDED = ("torch", "pytorch_lightning", "transformers", "onnx", "onnxscript", "sklearn")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, metavar="CONFIG", help="the recipe, in TOML")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FOLDER",
        help="what the recipe's paths start from; default: the recipe's own folder",
    )
    parser.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="the model folder to write; checkpoints and logs go into it too",
    )


def run(args: argparse.Namespace) -> int:
    from neurosym.training.config import read_config

    config = read_config(args.config)
    if absent := [name for name in _NEEDED if find_spec(name) is None]:
        raise NeurosymError(
            f'training needs {absent[0]}: in the project, run pip install ".[train]"'
        )
    logging.basicConfig(format="%(message)s")
    logging.getLogger("neurosym").setLevel(logging.INFO)
    data = args.data or args.config.parent
    if config.get("task") == "tagger":
        from neurosym.mathdb.tagger.training.run import train_tagger

        train_tagger(args.config, data, args.output)
    else:
        from neurosym.training.run import train_parser

        train_parser(args.config, data, args.output)
    return 0
