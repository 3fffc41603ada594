"""English words that stand for numbers, and the words around them that tell senses apart."""

from fractions import Fraction


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _counted(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


SMALL = _counted(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    start=0,
)
TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10) | {"fourty": 40}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
GROUPS = {"dozen": 12, "dozens": 12, "hundred": 100, "lakh": 10**5, "crore": 10**7} | SCALES

ORDINALS = (
    _counted(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
        "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
        start=1,
    )
    | _counted(
        "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10
    )
    | {"hundredth": 100, "thousandth": 1000, "millionth": 10**6}
)
ORDINAL_ENDINGS = word_set("st nd rd th rds ths")

DENOMINATOR = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4}
DENOMINATORS = {"halves" if n == 2 else word + "s": n for word, n in DENOMINATOR.items()}

MULTIPLIERS = {
    word: Fraction(value)
    for value, words in {
        "1/2": "halve halved halving",
        "2": "twice double doubles doubled doubling twofold pair pairs",
        "3": "thrice triple triples tripled tripling treble trebled threefold",
        "4": "quadruple quadruples quadrupled quadrupling fourfold",
        "5": "quintuple quintuples quintupled fivefold",
        "10": "tenfold",
        "12": "dozen dozens",
    }.items()
    for word in words.split()
}

_GREEK = _counted("tetra penta hexa hepta octa nona deca hendeca dodeca", 4) | {"icosa": 20}
SHAPES = {
    prefix + ending: Fraction(n)
    for prefix, n in _GREEK.items()
    for ending in ("gon", "gons", "gonal", "hedron", "hedrons", "hedra", "hedral")
} | {
    "triangle": Fraction(3),
    "triangles": Fraction(3),
    "triangular": Fraction(3),
    "quadrilateral": Fraction(4),
    "quadrilaterals": Fraction(4),
    "quadrangular": Fraction(4),
}
COINS = {  # in dollars
    word: Fraction(cents, 100)
    for cents, words in {
        1: "penny pennies",
        5: "nickel nickels",
        10: "dime dimes",
        25: "quarter quarters",
    }.items()
    for word in words.split()
}
PLACES = {word + "s": Fraction(n) for word, n in ({"ten": 10, "hundred": 100} | SCALES).items()} | {
    word + ending: Fraction(1, ORDINALS[word])
    for word in ("tenth", "hundredth", "thousandth")
    for ending in ("", "s")
}
UNITS_PLACE = word_set("ones units unit")
PLACE_NOUNS = word_set("place places digit digits position column")

ARTICLES = word_set("a an")
DETERMINERS = word_set("the his her their its my your our")
CURRENCY_SIGNS = word_set("$ € £ ¥ ₩ ₹")
COIN_TALK = word_set("coin coins cent cents dime dimes nickel nickels penny pennies")
LENGTH_UNITS = word_set("mm cm dm m km in ft yd mi")
NAMES_WITH_DIGITS = word_set("mp3 mp4 co2 h2 ps4 ps5")
MEASURES = word_set(
    "cup cups teaspoon teaspoons tablespoon tablespoons mile miles pound pounds ounce ounces inch "
    "inches foot feet yard yards gallon gallons liter liters litre litres meter meters metre "
    "metres kilometer kilometers kilogram kilograms acre acres hour hours"
)
PERIODS = word_set("minute day week month year")

SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
# With no currency sign, "78k" is thousands only beside one of the first and none of the second.
THOUSANDS_TALK = word_set(
    """salary earn earns earned income raise bonus loan mortgage debt owe savings saved invest
    invested interest tax rent budget costs cost price dollars euros revenue profit followers
    subscribers views users people population miles steps"""
)
OTHER_K_TALK = word_set("= run runs ran race races runner runners jog walk km gold tv monitor")

# "A third of" is a share, where "a third bag" is a rank.
AFTER_A_SHARE = MEASURES.union(
    word_set("of as the that what are were is was to on in for and his her their its . , ; ? !"),
    word_set("more less fewer off full empty larger smaller bigger longer shorter higher lower"),
    word_set("have has had do does did don doesn didn will would can could"),
    [""],
)
AFTER_QUARTERS_AS_SHARE = MEASURES | word_set("of as the full empty")
SCHOOL_YEARS = word_set("grade grader graders")
BEFORE_A_HALF_AS_PERIOD = word_set("first second 1st 2nd last")
BEFORE_SECOND_AS_TIME = word_set("per each split /")
BEFORE_MINUS_AS_SIGN = {""} | word_set(
    "is was are were be been to at of from by than and or between about around below above plus "
    "times add subtract multiply divide equals reach reaches reached read reads show shows showed "
    "hit hits record records recorded measures measured scores scored became becomes : , ( ="
)
DEGREES = word_set("degree degrees ° celsius fahrenheit")
BEFORE_MINUS_DEGREES = DEGREES.union(SMALL, TENS, word_set("c f angle temperature )"))
