"""A comparison as one HTML page, with no scripts and nothing fetched."""

from __future__ import annotations

from html import escape

from neurosym.evaluation.comparison.figures import Figures
from neurosym.lang.presentation import css_fonts
from neurosym.views.comparison_tables import KEY, Table, heading, notes, tables
from neurosym.views.rendering import lang_attribute

MAX_DISAGREEMENTS = 500

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_FONTS = f":root {{ --fonts: {css_fonts('system-ui, sans-serif')}; }}"
_STYLE = """
:root { color-scheme: light dark; --line: #8884; --bar: #56b4e9; }
body { font: 15px/1.5 var(--fonts); max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; } h2, summary, p { overflow-wrap: anywhere; word-break: keep-all; }
.wide { overflow-x: auto; margin: 1.2rem 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; border-bottom: 1px solid var(--line); text-align: right; }
th, td { white-space: nowrap; } tr > :first-child { text-align: left; }
svg { max-width: 100%; height: auto; font-size: 13px; fill: currentColor; }
details { border-bottom: 1px solid var(--line); padding: .5rem 0; } summary { cursor: pointer; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881; padding: .6rem; }
.tag { display: inline-block; margin-right: .9rem; font-size: 13px; }
.right { color: light-dark(#006b4f, #5fd3ae); } .wrong { color: light-dark(#a84300, #ffa36b); }
"""
_BARS_WIDTH, _ROW_HEIGHT, _LETTER_WIDTH = 480, 28, 8


def comparison_page(figures: Figures) -> str:
    model = f"Language model: {figures['llm']}. " if figures["llm"] else ""
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>Comparison of methods</title>\n<style>{_FONTS}{_STYLE}</style>",
        f"<h1>Comparison of methods</h1>\n<p>{escape(model + KEY)}</p>",
    ]
    for file in figures["files"]:
        lines.append(f"<h2>{escape(heading(file))}</h2>")
        lines += [_plot(file["methods"])] if file["methods"] else []
        lines += map(_table, tables(file))
        lines += [f"<p>{escape(note)}</p>" for note in notes(file)]
        if differing := file["disagreements"]:
            lines.append(f"<h3>Problems on which the methods disagree: {len(differing):,}</h3>")
            lines += map(_disagreement, differing[:MAX_DISAGREEMENTS])
        if len(differing) > MAX_DISAGREEMENTS:
            lines.append(f"<p>These are the first {MAX_DISAGREEMENTS}; the JSON has all.</p>")
    return "\n".join([*lines, "</html>\n"])


def _plot(methods: list[Figures]) -> str:
    left = 16 + _LETTER_WIDTH * max(len(method["method"]) for method in methods)
    bottom, width = _ROW_HEIGHT * len(methods), left + _BARS_WIDTH + 60

    def x(share: float) -> float:
        return round(left + share * _BARS_WIDTH, 1)

    shapes = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        shapes += [
            f'<path d="M{x(share)} 0V{bottom}" stroke="var(--line)"/>',
            f'<text x="{x(share)}" y="{bottom + 16}" text-anchor="middle">{share:.0%}</text>',
        ]
    for row, method in enumerate(methods):
        y, (low, high) = _ROW_HEIGHT * row + _ROW_HEIGHT // 2, map(x, method["interval"])
        length = round(method["accuracy"] * _BARS_WIDTH, 1)
        shapes += [
            f'<text x="{left - 8}" y="{y + 4}" text-anchor="end">{escape(method["method"])}</text>',
            f'<rect x="{left}" y="{y - 9}" width="{length}" height="18" fill="var(--bar)"/>',
            f'<path d="M{low} {y - 5}v10m0-5H{high}m0-5v10" fill="none" stroke="currentColor"/>',
            f'<text x="{high + 6}" y="{y + 4}">{method["accuracy"]:.1%}</text>',
        ]
    return (
        f'<svg role="img" width="{width}" viewBox="0 0 {width} {bottom + 22}">'
        f"<title>Accuracy, with 95% intervals</title>{''.join(shapes)}</svg>"
    )


def _table(table: Table) -> str:
    rows = (
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for row, tag in zip(table, ["th"] + ["td"] * (len(table) - 1), strict=True)
    )
    return f'<div class="wide"><table>{"".join(rows)}</table></div>'


def _disagreement(problem: Figures) -> str:
    tags = [f'<span class="tag"><b>gold: {escape(problem["gold"])}</b></span>']
    working = []
    for name, given in problem["answers"].items():
        style, sign = ("right", "✓") if given["correct"] else ("wrong", "✗")
        answer = escape(f"{name}: {(given['answer'] or 'none')[:60]}")
        tags.append(f'<span class="tag {style}">{sign} {answer}</span>')
        if given["note"] or given["working"]:
            working.append(f"<p><b>{escape(name)}</b> {escape(given['note'] or '')}</p>")
        working += [f"<pre>{escape(text)}</pre>" for text in given["working"]]
    question = f"<span{lang_attribute(problem['question'])}>{escape(problem['question'])}</span>"
    summary = f"{question}<br>{''.join(tags)}"
    return f"<details><summary>{summary}</summary>{''.join(working)}</details>"
