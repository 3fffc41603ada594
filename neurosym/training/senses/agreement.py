"""How often a solver's graph has the schema family that a problem is labelled with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from neurosym.ir.graph import QuantityGraph, SchemaNode
from neurosym.training.senses.labels import FAMILIES

_COLUMNS = (*FAMILIES, "several", "none")


def family_of(graph: QuantityGraph | None) -> str:
    """The one family of the graph's schemas; or `several`, or `none`."""
    nodes = graph.nodes if graph is not None else ()
    families = {node.sense.family for node in nodes if isinstance(node, SchemaNode)}
    return "several" if len(families) > 1 else next(iter(families), "none")


def report(pairs: Iterable[tuple[str, str]]) -> str:
    """Accuracy and a confusion table, from at least one pair of labelled and found families."""
    counts = Counter(pairs)
    total, right = counts.total(), sum(counts[family, family] for family in FAMILIES)
    rows = {family: [counts[family, found] for found in _COLUMNS] for family in FAMILIES}
    commonest = max(FAMILIES, key=lambda family: sum(rows[family]))
    table = [("label \\ graph", _COLUMNS), *rows.items()]
    return "\n".join(
        [
            f"Family right: {right / total:.1%} ({right} of {total} model-labelled problems)",
            f"Always {commonest}: {sum(rows[commonest]) / total:.1%}",
            "",
            *(f"{name:<13}" + "".join(f"{cell:>10}" for cell in cells) for name, cells in table),
        ]
    )
