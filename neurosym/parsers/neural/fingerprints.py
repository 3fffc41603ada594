"""Short hashes by which a model knows the problems that it was trained on."""

import hashlib
import re
import unicodedata

# Models store these hashes, so any change here needs a new model format version.
_PIECE = re.compile(r"\d*\.\d+|\d+|[^\W\d_]|[+×÷*<>=%]")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_MINUS_SIGN = re.compile(r"(?<![\w)])[-−]$")


def fingerprint(question: str) -> str:
    """Twelve hex digits that ignore case, spacing and punctuation, but not numbers or signs.

    >>> fingerprint("Tom 's 1,200.0 figs .") == fingerprint("tom's 1200 figs")
    True
    >>> fingerprint("Tom has 1.5 figs") == fingerprint("Tom has 15 figs")
    False
    """
    text = _THOUSANDS_COMMA.sub("", unicodedata.normalize("NFKC", question).casefold())
    pieces = [
        _number(piece, text) if piece[0][-1].isdecimal() else piece[0]
        for piece in _PIECE.finditer(text)
    ]
    return hashlib.sha256("".join(pieces).encode()).hexdigest()[:12]


def _number(piece: re.Match[str], text: str) -> str:
    whole, _, decimals = piece[0].partition(".")
    before = text[max(piece.start() - 2, 0) : piece.start()]
    if not whole and before[-1:].isalpha():
        whole, decimals = decimals, ""  # A full stop with no space after it.
    sign = "-" if _MINUS_SIGN.search(before) else ""
    return f"<{sign}{whole.lstrip('0')}.{decimals.rstrip('0')}>"
