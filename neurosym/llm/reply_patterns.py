"""The patterns that replies are read with: maths as models write it, and each language's words."""

from __future__ import annotations

import re
from functools import cache

from neurosym.lang.registry import CODES, get_language
from neurosym.lang.replies import Replies

_DECIMAL = r"(?:\d{1,3}(?:,\d{3}){1,99}(?!\d)|\d{1,300}|(?=\.\d))(?:\.\d{1,300})?(?:e[-+]?\d\d?\b)?"
_TERM = rf"\({{0,4}}-?[$€£₩]?{_DECIMAL}(?:/{_DECIMAL})?\){{0,4}}"
# A hyphen with no spaces may join a range, and a lone slash makes a fraction.
_SIGN = r"(?: ?[+×÷^*] ?| [-–] |(?<=\)) ?/ ?)"
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=\d)(?:\\[,;! ]|\{,\}|[,~'’]){1,3}(?=\d{3}(?!\d))|\{,\}|,\\!", ","),
        (r"\\(?:textbf|mathbf) ?\{([^{}]*)\}", r"**\1**"),
        (r"\\(?:text|mathrm|mbox) ?\{([^{}]*)\}", r" \1 "),
        (r"(?<=\d) ?(?=\\[dt]?frac)", " "),
        (r"\\[dt]?frac ?\{ *([^{} ]*) *\}\{ *([^{} ]*) *\}", r"\1/\2"),
        (r"\\approx|≈", "="),
        (r"\\(?:times|cdot)(?![a-z])|(?<=\d) ?[x·⋅] ?(?=10[\^⁻⁰¹²³⁴-⁹])", "×"),
        (r"\\div(?![a-z])", "÷"),
        (r"\\([$%])", r"\1"),
        (r"\\[()\[\],;! ]|\$\$|\\(?:left|right|quad)\b", " "),
        (r"[−﹣－]|(?<![^\s({$=:*])[‐‑‒–—](?=[$€£₩]?\.?\d)", "-"),
        (r"(?<=\d)\^\{ ?(-?\d+) ?\}", r"^\1"),
        (r"\$-", "-$"),
        (r"[^\S\n]+", " "),
    )
]
_SPACED_THOUSANDS = re.compile(r"(?<![\w.,/^])[1-9]\d{0,2}(?: \d{3}){1,99}(?![\d/-])", re.ASCII)
_EXPONENT = re.compile(r"(?<=\d)⁻?[⁰¹²³⁴-⁹]+")


class Patterns:
    def __init__(self, codes: tuple[str, ...]) -> None:
        languages = list(map(get_language, codes))
        self.wordings = [language.part(Replies) for language in languages]
        self.scales = {word: n for one in self.wordings for word, n in one.scales.items()}

        def words(name: str) -> str:
            return f"(?:{'|'.join(getattr(one, name) for one in self.wordings)})"

        self.marker = re.compile(
            r"(?P<box>\\(?:boxed|fbox) ?\{)|\\(?:boxed|fbox) ?(?=[-$\d])"
            r"|####(?= ?[-$]?[\d.,/]+ *$| ?\$?\d[\d,]* [a-z]+$)"
            f"|{words('marker')}",
            re.IGNORECASE | re.MULTILINE,
        )
        self.next_problem = re.compile(rf"\n[ *#]*{words('problem')}(?: \d+)?\** ?:")
        titles = "".join(rf"(?<!\b{t.title()}\.)" for one in languages for t in one.titles)
        self.sentence_end = re.compile(rf"(?<=[.!?]){titles}\s+|\n+")
        self.number = re.compile(
            rf"(?<![A-Za-z\d.^_])(?P<minus>(?<![)%])-)?[$€£₩]?(?:(?P<whole>\d{{1,9}}) (?=\d+/\d))?"
            rf"(?P<top>{_DECIMAL})(?: ?/ ?(?P<bottom>{_DECIMAL}))?(?!\d|{words('rank_ending')})"
            rf"(?: (?P<scale>{'|'.join(self.scales)})\b)?"
        )
        self.calculation = re.compile(
            rf"(?<![A-Za-z\d.,^_])(?<!\d )(?P<sum>{_TERM}(?:{_SIGN}{_TERM}){{1,30}})(?![\d%A-Za-z])"
            rf"(?P<so>[^\d,]{{0,30}},? ?{words('consequence')})?"
        )
        self.about = re.compile(rf"^{words('about')} ")
        self.name_then_aside = re.compile(rf"\**([A-Z][a-z]+)\**(?:, {words('aside')}| \()")
        self.no_answer = re.compile(words("no_answer"), re.IGNORECASE)
        self.not_a_label = re.compile(f"{words('not_a_label')}|^x$", re.IGNORECASE)


_patterns = cache(Patterns)


def patterns() -> Patterns:
    """Those of the languages registered so far."""
    return _patterns(tuple(CODES))


def plain_reply(text: str) -> str:
    r"""Without LaTeX, and with one way of writing each sign and number.

    >>> plain_reply(r"–48 250 or \frac{1}{2} \times 10³")
    '-48,250 or 1/2 × 10^3'
    """
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    text = _SPACED_THOUSANDS.sub(lambda found: found[0].replace(" ", ","), text)
    text = _EXPONENT.sub(lambda found: f"^{found[0].translate(_RAISED)}", text)
    for wording in patterns().wordings:
        text = wording.in_digits(text)
    return text
