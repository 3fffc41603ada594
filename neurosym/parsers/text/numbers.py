"""The number reader."""

from neurosym.errors import NeurosymError
from neurosym.lang.registry import language_of
from neurosym.lang.spans import Mention, MentionKind
from neurosym.lang.tokens import plain_text

_AMOUNTS = (MentionKind.CARDINAL, MentionKind.FRACTION, MentionKind.PERCENT, MentionKind.MULTIPLIER)


def read_numbers(text: str, *, lang: str | None = None) -> list[Mention]:
    """The amounts that a text states, in order, each with an exact value and its offsets.

    Ranks ("third") and numbers that a word only implies ("hexagon") are not amounts. `lang`
    ("en" or "ko") overrides the language detected.

    >>> [str(number.value) for number in read_numbers("Two thirds of 18 is 50% of two dozen.")]
    ['2/3', '18', '1/2', '24']
    """
    if not isinstance(text, str):
        raise NeurosymError(f"numbers are read from a str, not {type(text).__name__}")
    mentions = language_of(text, lang).read_phrases(plain_text(text))
    return [mention for mention in mentions if mention.kind in _AMOUNTS]
