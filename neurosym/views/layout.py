"""Places a diagram with Graphviz's `dot`, which the pygraphviz wheel carries.

Graphviz is given sizes alone. It never sees the user's text, and needs no fonts.
"""

from __future__ import annotations

import math
import threading
from dataclasses import dataclass
from typing import Any, NamedTuple

import pygraphviz

from neurosym.views.diagram import Arrow, Box, Diagram
from neurosym.views.shapes import QUANTITY_KINDS, text_width

LABEL_SIZE = 11
_BADGE_ROOM = 24
_POINTS_AN_INCH = 72
_MARGIN = 8
_GRAPHVIZ = threading.Lock()  # It keeps its state in globals.

Point = tuple[float, float]


class Line(NamedTuple):
    """A line of a box's text; `y` is its baseline, from the box's centre."""

    part: str
    text: str
    size: float
    is_bold: bool
    y: float


@dataclass
class PlacedBox:
    box: Box
    lines: list[Line]
    width: int
    height: int
    text_x: float
    centre: Point = (0, 0)


@dataclass(frozen=True)
class PlacedArrow:
    arrow: Arrow
    path: str
    head: str
    label_at: Point


@dataclass(frozen=True)
class PlacedFrame:
    label: str
    corner: Point
    width: float
    height: float
    label_at: Point


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    boxes: list[PlacedBox]
    arrows: list[PlacedArrow]
    frames: list[PlacedFrame]


def lay_out(diagram: Diagram) -> Drawing:
    boxes = [_measured(box) for box in diagram.boxes]
    with _GRAPHVIZ:
        graph = _to_graphviz(diagram, boxes)
        try:
            graph.layout("dot")
            return _read_back(graph, diagram, boxes)
        finally:
            graph.close()


def _measured(box: Box) -> PlacedBox:
    is_quantity = box.kind in QUANTITY_KINDS
    wanted = [
        ("title", box.title, 16 if is_quantity else 12, True),
        ("meaning", box.meaning, 11.5, False),
        ("caption", box.caption, 10.5 if is_quantity else 12, False),
        ("flag", box.flag.upper(), 9.5, True),
    ]
    wanted = [line for line in wanted if line[1]]
    text_height = sum(size * 1.25 for _, _, size, _ in wanted)
    lines, top = [], -text_height / 2
    for part, text, size, is_bold in wanted:
        lines.append(Line(part, text, size, is_bold, round(top + size * 0.98, 1)))
        top += size * 1.25
    widest = max((text_width(line.text, line.size, line.is_bold) for line in lines), default=0)
    badge = _BADGE_ROOM if box.step else 0
    width = max(44, math.ceil(widest + badge + (18 if is_quantity else 26)))
    return PlacedBox(box, lines, width, max(32, math.ceil(text_height + 11)), badge / 2)


def _room(label: str, padding: int) -> str:
    """An empty label that is as large as the real one."""
    size = f'WIDTH="{math.ceil(text_width(label, LABEL_SIZE)) + padding}" HEIGHT="14"'
    return f'<<TABLE BORDER="0" CELLPADDING="0" FIXEDSIZE="TRUE" {size}><TR><TD></TD></TR></TABLE>>'


def _to_graphviz(diagram: Diagram, boxes: list[PlacedBox]) -> Any:
    graph = pygraphviz.AGraph(directed=True, strict=False, ranksep=0.24, nodesep=0.16, nslimit=20)
    graph.node_attr.update(shape="box", fixedsize="true", label="")
    graph.edge_attr.update(arrowsize=0.6)
    for index, box in enumerate(boxes):
        graph.add_node(
            index, width=box.width / _POINTS_AN_INCH, height=box.height / _POINTS_AN_INCH
        )
    for index, arrow in enumerate(diagram.arrows):
        # Heavy edges come out straight: the chain of results runs down, and givens join it.
        weight = 1 if diagram.boxes[arrow.source].kind == "given" else 4
        room = _room(arrow.label, 6)
        graph.add_edge(arrow.source, arrow.target, f"e{index}", label=room, weight=weight)
    for index, (label, members) in enumerate(diagram.frames.items()):
        room = _room(label, 8)
        graph.add_subgraph(members, f"cluster{index}", label=room, labeljust="l", margin=12)
    return graph


def _read_back(graph: Any, diagram: Diagram, boxes: list[PlacedBox]) -> Drawing:
    left, bottom, right, top = _numbers(graph.graph_attr["bb"])

    def flipped(x: float, y: float) -> Point:
        return round(x - left + _MARGIN, 1), round(top - y + _MARGIN, 1)

    for index, box in enumerate(boxes):
        box.centre = flipped(*_numbers(graph.get_node(index).attr["pos"]))
    arrows = []
    for index, arrow in enumerate(diagram.arrows):
        edge = graph.get_edge(arrow.source, arrow.target, f"e{index}").attr
        if spline := edge["pos"]:
            tip, *curve = (flipped(*_numbers(p)) for p in spline.removeprefix("e,").split())
        else:  # Graphviz may fail to route an edge of a tangled graph.
            start, tip = boxes[arrow.source].centre, boxes[arrow.target].centre
            curve = [start, start, tip, tip]
        path = f"M{_listed(curve[:1])}C{_listed(curve[1:])}"
        label_at = flipped(*_numbers(edge["lp"])) if edge["lp"] else curve[len(curve) // 2]
        arrows.append(PlacedArrow(arrow, path, _head(curve[-1], tip), label_at))
    frames = []
    for index, label in enumerate(diagram.frames):
        frame = graph.get_subgraph(f"cluster{index}").graph_attr
        x0, y0, x1, y1 = _numbers(frame["bb"])
        label_at = flipped(*_numbers(frame["lp"]))
        frames.append(PlacedFrame(label, flipped(x0, y1), x1 - x0, y1 - y0, label_at))
    width, height = (math.ceil(side) + 2 * _MARGIN for side in (right - left, top - bottom))
    return Drawing(width, height, boxes, arrows, frames)


def _head(base: Point, tip: Point) -> str:
    across, down = (tip[1] - base[1]) * 0.45, (base[0] - tip[0]) * 0.45
    return _listed([tip, (base[0] + across, base[1] + down), (base[0] - across, base[1] - down)])


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.split(",")]


def _listed(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
