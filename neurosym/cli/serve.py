"""Explore how problems are read in a browser, mend a reading, and save it for training."""

from __future__ import annotations

import argparse
import socket
import sys
from importlib.util import find_spec
from ipaddress import ip_address

from neurosym.cli.solver_options import add_solver_options, make_solver
from neurosym.errors import NeurosymError

_HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="default: 127.0.0.1, this machine only",
    )
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes a free one"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that browsers reach this server by, besides localhost; may be repeated",
    )
    add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise NeurosymError(
            'the explorer needs the serve extra: run `pip install ".[serve]"` in neurosym\'s folder'
        )
    import uvicorn

    from neurosym.views.explorer.app import create_app

    solver = make_solver(args)
    with _listen(args.host, args.port) as listener:
        address, port = listener.getsockname()[:2]
        is_open = not ip_address(address).is_loopback
        app = create_app(solver, [args.host, *args.allow_host], is_open, args.lang)
        if is_open:
            print("Anyone who can reach this port can use it: there is no login.", file=sys.stderr)
        shown = "localhost" if ip_address(address).is_unspecified else address
        shown = f"[{shown}]" if ":" in shown else shown
        print(f"The explorer is at http://{shown}:{port}/ (Ctrl+C stops it)", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _HIGHEST_PORT:
        raise NeurosymError(f"--port takes a number from 0 to {_HIGHEST_PORT}, not {port}")
    if not host:  # To a socket that means every address, which an unset variable must not bring.
        raise NeurosymError("--host is empty: give an address, or leave it out")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise NeurosymError(
            f"cannot listen on {host}, port {port} ({error}): try another --port or --host"
        ) from None
