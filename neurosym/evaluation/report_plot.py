"""Precision against coverage, as SVG."""

from html import escape
from itertools import cycle

from neurosym.evaluation.report import Figures
from neurosym.lang.presentation import css_fonts

_LEFT, _TOP, _WIDTH, _HEIGHT = 64, 20, 520, 320
_LEGEND_TOP, _LEGEND_STEP = _TOP + _HEIGHT + 66, 20
# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


def plot_report(report: Figures) -> str:
    """A line for each file, with a dot where the `solved` line falls."""
    sections = [*report["files"], *filter(None, [report["pooled"]])]
    drawn = [figures for figures in sections if figures["precision_by_coverage"]]
    shapes = _axes()
    for row, (figures, colour) in enumerate(zip(drawn, cycle(_COLOURS))):
        shapes += _curve(figures, colour, legend_y=_LEGEND_TOP + row * _LEGEND_STEP)
    width, height = _LEFT + _WIDTH + 28, _LEGEND_TOP + len(drawn) * _LEGEND_STEP
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-size="13" '
            f'font-family="{css_fonts("sans-serif")}">',
            "<title>Precision against coverage</title>",
            f'<rect width="{width}" height="{height}" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _x(coverage: float) -> float:
    return round(_LEFT + coverage * _WIDTH, 1)


def _y(precision: float) -> float:
    return round(_TOP + (1 - precision) * _HEIGHT, 1)


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    printable = "".join(filter(str.isprintable, words))
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(printable)}</text>'


def _axes() -> list[str]:
    shapes = []
    for share in (step / 5 for step in range(6)):
        grid = f"M{_x(0)} {_y(share)}H{_x(1)}M{_x(share)} {_y(0)}V{_y(1)}"
        shapes += [
            f'<path d="{grid}" stroke="#ddd"/>',
            _text(_x(share), _y(0) + 18, f"{share:.0%}"),
            _text(_x(0) - 6, _y(share) + 4, f"{share:.0%}", anchor="end"),
        ]
    return [
        *shapes,
        _text(_x(0.5), _y(0) + 40, "Coverage, most confident first (dot: answers marked solved)"),
        f'<g transform="rotate(-90)">{_text(-_y(0.5), 16, "Precision")}</g>',
    ]


def _curve(figures: Figures, colour: str, legend_y: int) -> list[str]:
    curve = figures["precision_by_coverage"]
    points = " ".join(f"{_x(point['coverage'])},{_y(point['precision'])}" for point in curve)
    stroke = f'fill="none" stroke="{colour}" stroke-width="2"'
    shapes = [
        f'<polyline points="{points}" {stroke}/>',
        f'<path d="M{_LEFT} {legend_y - 4}h24" {stroke}/>',
        _text(_LEFT + 32, legend_y, f"{figures['file']} (n = {figures['n']:,})", anchor="start"),
    ]
    if figures["solved"]:
        centre = f'cx="{_x(figures["solved"])}" cy="{_y(figures["precision"])}"'
        shapes.append(f'<circle {centre} r="4" fill="{colour}"/>')
    return shapes
