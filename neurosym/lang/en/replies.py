"""How a reply in English words its answer."""

import re
from types import MappingProxyType

from neurosym.lang import replies


class Replies(replies.Replies):
    marker = (
        r"\banswer(?: to (?:the|this|your) \w+)?\** ?(?:is\b|would be\b|[:=])|\bfinal answer\**$"
    )
    problem = "Question|Problem|Q"
    about = "about|approximately"
    consequence = r"\b(?:so|or|which|that is|giving|making|equals?)\b"
    aside = r"(?:who|with)\b"
    rank_ending = "(?:st|nd|rd|th) [a-z]"
    no_answer = (
        r"\b(?:cannot|can't|unable to|impossible to|not possible to) (?:be )?"
        r"(?:tell|say|know|determin|answer|solv|calculat|comput|find|help)"
        r"|\b(?:not enough|insufficient) (?:information|data)"
    )
    not_a_label = r"\b(?:not|unknown|unclear|undefined|undetermined|none|n/a|as follows|below)\b"
    scales = MappingProxyType({"thousand": 10**3, "million": 10**6, "billion": 10**9})

    def bare_label(self, stated: str) -> str:
        return re.sub(r"^(?i:the) ", "", stated)
