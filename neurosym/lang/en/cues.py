"""English words that mark a question, a unit, or a quantity that may be negative."""

from functools import lru_cache

FUNCTION_WORDS = frozenset(
    """a an the this that these those some any each every all both another other same
    i me my we us our you your he him his she her it its they them their there s t
    am is are was were be been being do does did will would can could should must may might
    has have had having of in on at to from for by with into onto about over per as than
    and or but so if then when while after before now also only just still already not no
    how many much what which who whom whose more less fewer times total altogether up out off
    number one""".split()
)

QUESTION_OPENERS = frozenset(
    "how what which who whose find calculate determine compute solve work evaluate".split()
)

TITLES = frozenset("mr mrs ms dr st".split())

# Things that are measured, and so need not come in whole numbers.
MEASURES = frozenset(
    """second minute hour day week month year dollar cent euro pound rupee yen won
    inch foot feet yard mile meter metre centimeter centimetre millimeter millimetre kilometer
    kilometre cm mm m km ft square cubic acre hectare ounce oz lb gram kilogram milligram g kg
    ton tonne cup pint quart gallon liter litre milliliter millilitre l ml teaspoon tablespoon
    degree percent time unit calorie watt gigabyte megabyte""".split()
)

SIGNED_CONTEXT = frozenset(
    """temperature thermometer celsius fahrenheit elevation altitude sea negative integer
    balance overdrawn debt net ° minus zero opposite""".split()
)

# Shapes that have numbers of their own, such as faces, and that are not read as mentions.
SHAPES = frozenset("square rectangle rhombus parallelogram trapezoid cube cuboid prism".split())

# A problem with these speaks of bare numbers, which have no sign or wholeness to expect.
BARE_NUMBER_WORDS = frozenset("number value result x".split())
POSITIVE_WORDS = frozenset("positive natural whole counting".split())
BEFORE_A_KNOWN_COUNT = frozenset("the all these those you us her his their first last".split())

_YES_OR_NO = frozenset("is are was were do does did can could will would has have should".split())
_PRICING = frozenset("pay charge add multiply divide subtract score tip get".split())
_QUALITIES = frozenset("color colour name kind type shape flavor flavour".split())
_EXTREMES = dict.fromkeys("smaller smallest lesser shorter shortest".split(), -1)
_EXTREMES |= dict.fromkeys("larger largest greater greatest bigger longer longest".split(), 1)
# The larger of these has the larger value. The larger box need not cost more.
_ITS_OWN_SIZE = frozenset("number integer angle one part share piece side . ?".split())
_ENOUGH = frozenset("need needed needs require required necessary must fewest minimum".split())
_AT_MOST = frozenset("can could able afford full whole complete each maximum".split())


def asks_no_number(question: list[str]) -> bool:
    """Whether a question's words ask who, why, what sort, or yes or no."""
    if question[0] in ("who", "whose", "why", "where"):
        return True
    if question[0] in ("what", "which"):
        seeks_advice = question[1:3] in (["should", "i"], ["should", "we"], ["shall", "i"])
        return not _QUALITIES.isdisjoint(question[1:2]) or (
            seeks_advice and _PRICING.isdisjoint(question)
        )
    return question[0] in _YES_OR_NO and question[-1] == "?" and question[1:2] != ["you"]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """A rough stem, good enough to see that two words of one problem are the same."""
    for suffix, ending in (("ies", "y"), ("ied", "y"), ("ves", "f"), ("ing", ""), ("ed", "")):
        if word.endswith(suffix) and len(word) > len(suffix) + 2:
            word = word.removesuffix(suffix) + ending
            break
    else:
        if len(word) > 3 and not word.endswith("ss"):
            word = word.removesuffix("s")
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        return word[:-1]
    return word


def extreme_asked(question: list[str]) -> int:
    """-1 for "the smaller number" or "the shortest side", 1 for their opposites, else 0."""
    signs = [
        _EXTREMES[form]
        for before, form, after in zip(question, question[1:], [*question[2:], "."], strict=False)
        if before == "the" and form in _EXTREMES and after in _ITS_OWN_SIZE
    ]
    return signs[0] if len(signs) == 1 else 0


def rounding_asked(question: list[str]) -> int:
    """1 for "how many buses are needed", -1 for "how many can she make", else 0."""
    asks_enough = not _ENOUGH.isdisjoint(question)
    if asks_enough and "each" not in question[:7]:
        return 1
    return -1 if not asks_enough and not _AT_MOST.isdisjoint(question) else 0
