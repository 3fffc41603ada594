"""Blanks the markup that pasted text brings along, without moving any offset."""

import html
import re
import unicodedata

_CONTROL = r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f]"  # a terminal's colours first
_HTML_TAG = r"</?(?:b|i|u|p|br|em|strong|span|div|li|ul|ol)(?: [a-z-]{1,20}=[^<>]{1,200})? ?/?>"
_LATEX_LAYOUT = r"\\[()\[\];!]|\\(?=[$% ])|\\(?:left|right|displaystyle)(?![a-z])"
_BLANK = re.compile(f"{_CONTROL}|{_HTML_TAG}|{_LATEX_LAYOUT}")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}\d{0,2}|#\d{2,6}|#x[0-9A-Fa-f]{2,5});")
_BOLD = re.compile(r"(?<![\w)*])\*\*(?P<inside>[^\s*][^*]{0,2000}+)(?<=\S)\*\*(?![\w(*])")
# Prices also come in pairs, so a formula may hold no words but its commands.
_FORMULA = re.compile(
    r"""(?: (?<![\w\\$]) | (?<=\d)(?=\$\\) ) (\$\$?)(?!\s)
        (?P<inside>(?: \\(?:text|mathrm)\{[^{}$]{0,80}\} | \\[a-z]++ | \\. | [a-z](?![a-z])
                     | [^a-z$\\\n] ){1,200}+)
        (?<=[\w})%!|\]])\1(?!\d)""",
    re.VERBOSE,
)
_UPRIGHT = re.compile(r"\\(?:text|textbf|mathrm)\{(?P<inside>[^{}]{0,80})\}")
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥"}
_SIGN = re.compile(rf"\\({'|'.join(_SIGNS)})(?![a-z])")
_DECOMPOSED_WORD = re.compile(
    r"(?<![\w\u0300-\u036f])\w++[\u0300-\u036f][\w\u0300-\u036f]*|[\u1100-\u11ff]{2,}"
)


def without_markup(text: str) -> str:
    r"""The text less its LaTeX delimiters, HTML, Markdown bold and control codes, at one length.

    >>> without_markup(r"<b>Add</b> $\frac{3}{4}$ of $5 to $6").split()
    ['Add', '\\frac{3}{4}', 'of', '$5', 'to', '$6']
    """
    for wrapper in (_FORMULA, _BOLD, _UPRIGHT):
        text = wrapper.sub(_unwrapped, text)
    text = _BLANK.sub(lambda found: " " * len(found[0]), text)
    text = _SIGN.sub(lambda found: _padded(_SIGNS[found[1]], found), text)
    text = _ENTITY.sub(lambda found: _padded(html.unescape(found[0]), found), text)
    if text.isascii():
        return text
    # macOS stores an accent, and each letter of a Hangul syllable, as a character of its own.
    return _DECOMPOSED_WORD.sub(lambda f: _padded(unicodedata.normalize("NFC", f[0]), f), text)


def _unwrapped(found: re.Match[str]) -> str:
    return _padded(" " * (found.start("inside") - found.start()) + found["inside"], found)


def _padded(replacement: str, found: re.Match[str]) -> str:
    return replacement.ljust(len(found[0])) if len(replacement) <= len(found[0]) else found[0]
