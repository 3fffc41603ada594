"""A benchmark's ratios, with the machine that they were measured on."""

from __future__ import annotations

import os
import platform
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import onnxruntime

from neurosym import __version__
from neurosym.evaluation.benchmark.timing import Figure, Ratio
from neurosym.parsers.neural.network import providers
from neurosym.solvers.batching import cores


def describe_machine() -> dict[str, Any]:
    """Call it before measuring: `load` shows whether other work was competing for the cores."""
    return {
        "processor": _processor(),
        "cores": cores(),
        "load": round(os.getloadavg()[0], 2) if hasattr(os, "getloadavg") else None,
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "onnxruntime": onnxruntime.__version__,
        "provider": providers()[0],
        "neurosym": __version__,
    }


def format_machine(machine: dict[str, Any]) -> str:
    return "\n".join(
        f"{name + ':':<13}{fact}" for name, fact in machine.items() if fact is not None
    )


def ratio_as_dict(ratio: Ratio) -> dict[str, Any]:
    return asdict(ratio) | {"ratio": ratio.value, "met": ratio.is_met}


def format_ratio(ratio: Ratio) -> str:
    bounds = [
        f"{words} {bound:g}{unit}"
        for words, bound, unit in (
            ("at most", ratio.at_most, "x"),
            ("at least", ratio.at_least, "x"),
            ("under", ratio.top_under, f" {ratio.top.unit}"),
        )
        if bound is not None
    ]
    verdict = f"target {' and '.join(bounds)}: {'met' if ratio.is_met else 'missed'}"
    heading = f"{ratio.name}: {ratio.value:,.2f}x ({verdict})"
    return "\n".join([heading, _figure(ratio.top), _figure(ratio.bottom)])


def _figure(figure: Figure) -> str:
    return f"{figure.value:>10,.1f} {figure.unit:<11}{figure.what}"


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text("utf-8")):
            return found[1]
    return platform.processor() or "unknown"
