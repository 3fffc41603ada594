"""The ways to give a command one problem."""

from __future__ import annotations

import argparse
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neurosym.ir.graph import QuantityGraph

TEXT_HELP = "the problem; default: read it from standard input"


def add_sources(parser: argparse.ArgumentParser) -> argparse._MutuallyExclusiveGroup:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", metavar="TEXT", help=TEXT_HELP)
    source.add_argument("--graph", metavar="FILE", help="a quantity graph, in notation or JSON")
    source.add_argument("--tree", metavar="TEXT", help='a DMath tree, such as "7 2 [OP_FDIV]"')
    return source


def written_graph(args: argparse.Namespace) -> QuantityGraph | None:
    """The graph of --graph or --tree, if one was given."""
    if args.tree is not None:
        from neurosym.compiler.tree.reader import tree_to_graph

        return tree_to_graph(args.tree)
    if args.graph is None:
        return None
    from neurosym.files.reader import read_text
    from neurosym.ir.graph import QuantityGraph

    written = read_text(args.graph)
    is_json = written.lstrip().startswith("{")
    return QuantityGraph.from_json(written) if is_json else QuantityGraph.from_notation(written)


def problem_text(args: argparse.Namespace) -> str:
    if args.text not in (None, "-"):
        return _as_typed(args.text)
    if sys.stdin.isatty():
        print("Type a word problem, then press Enter: ", end="", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip()
    from neurosym.files.reader import read_text

    return read_text("-").strip()


def _as_typed(text: str) -> str:
    """In an ASCII locale, Python leaves an argument's UTF-8 undecoded."""
    with suppress(UnicodeError):
        return text.encode("ascii", "surrogateescape").decode()
    return text
