"""The model card: what a model was trained on, how, and how it did on the dev sets."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields

from neurosym.lang.registry import NAMES
from neurosym.training.config import Recipe, Source
from neurosym.training.export.calibrate import Marked


def write_card(
    recipe: Recipe,
    steps: int,
    summaries: Sequence[str],
    dev: Mapping[str, list[Marked]],
) -> str:
    total = sum(source.weight for source in recipe.sources)
    origin = f"the {recipe.start_from} parser" if recipe.start_from else recipe.encoder
    lines = [
        "# A neurosym parser",
        "",
        f"It reads {NAMES[recipe.language]} math word problems into quantity graphs. It was",
        f"trained from {origin}, whose licence applies too, for {steps:,} steps.",
        "",
        "## Data",
        "",
        "| Source | Size | Share of examples | Credit and licence |",
        "|---|---|---|---|",
    ]
    for source, summary in zip(recipe.sources, summaries, strict=True):
        cells = (_name(source), summary, f"{source.weight / total:.0%}", source.credit)
        lines.append(f"| {' | '.join(cells)} |")
    if dev:
        lines += ["", "## Dev figures", "", "These sets also fit the confidence.", ""]
        lines += ["| Set | n | Right |", "|---|---|---|"]
    for name, marked in dev.items():
        right = sum(mark.correct for mark in marked) / max(len(marked), 1)
        lines.append(f"| {name} | {len(marked)} | {right:.1%} |")
    return "\n".join([*lines, "", "## Recipe", "", "```toml", *_as_toml(recipe), "```", ""])


def _as_toml(recipe: Recipe) -> list[str]:
    def settings(table: Recipe | Source) -> list[str]:
        values = ((f.name, getattr(table, f.name), f.default) for f in fields(table))
        return [
            f"{name} = {json.dumps(value, ensure_ascii=False)}"
            for name, value, default in values
            if name != "sources" and value not in (default, [])
        ]

    tables = (["", "[[sources]]", *settings(source)] for source in recipe.sources)
    return sum(tables, settings(recipe))


def _name(source: Source) -> str:
    name = source.path or source.kind
    return f"{name}, `{source.files}`" if source.files else name
