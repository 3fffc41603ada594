"""English words for arithmetic, and for the form that an answer should take."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from neurosym.ir.nodes import Span
from neurosym.lang import maths
from neurosym.lang.maths import Rounding, spaced, unit_pattern
from neurosym.lang.units import UnitWords

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_WHOLE_PLACES = {
    "hundred -? thousand": 10**5,
    "ten -? thousand": 10**4,
    "hundred -? million": 10**8,
    "ten -? million": 10**7,
    **_SCALES,
    "lakh": 10**5,
    "ten": 10,
}
PLACES: dict[str, Fraction] = {
    **{f"{name}ths?": Fraction(1, size) for name, size in _WHOLE_PLACES.items()},
    **{f"{name}s?": Fraction(size) for name, size in _WHOLE_PLACES.items()},
    "(?:ones?|units?)": Fraction(1),
}
"""The worth of each place, by a pattern for its name."""

_THE = "(?:the |an? )?"
_OF = "(?:of|for|between) (?:the |these |this )?(?:following |given )?(?:two )?"
_OF += "(?:numbers |values |data(?: set)? |set(?: of (?:numbers|data))? |scores |list |fractions )?"
_OF += "(?:below |is )?[:?.]? "
LARGEST, SMALLEST = "(?:largest|greatest|biggest|highest)", "(?:smallest|least|lowest)"
_LARGER, _SMALLER = "(?:larger|greater|bigger|more)", "(?:smaller|less|fewer|lesser)"
_FACTORS = "(?:factors|divisors)"
_IT = "(?:it |this |that |the (?:result|answer|sum|product|difference|total) )?"
_THEN = r"^\s*(?:i think of )?{a} [,.]? (?:and )?(?:then )?(?:i )?"
_ORDER = "(?:order|arrange|sort|put|write|list|rank)"
_THESE = "(?:the |these )?(?:following )?(?:numbers |fractions |decimals |integers )?"
_UP = f"(?:in order )?(?:(?:from )?{SMALLEST} to {LARGEST}|in (?:ascending|increasing) order)"
_DOWN = f"(?:in order )?(?:(?:from )?{LARGEST} to {SMALLEST}|in (?:descending|decreasing) order)"
_IN_NUMBER = "(?:in|of) (?:the number )?{m}"
_AS = "(?:written |expressed )?(?:as|to|into|in) (?:an? |its |the )?"


def _phrases() -> Iterator[tuple[str, str]]:
    yield "the (?:number|fraction|decimal) {n}(?! (?:,|and) {_})", "n"
    # Place value.
    digit = "(?:the )?(?:digit |number )?{n}"
    yield f"(?:place )?value of {digit} {_IN_NUMBER}", "worth(n,m)"
    yield f"in {{m}} ,? what is the (?:place )?value of {digit}", "worth(n,m)"
    yield (
        f"(?:what does|how much is) {digit} (?:represent|stand for|worth) {_IN_NUMBER}",
        "worth(n,m)",
    )
    yield f"what does {digit} {_IN_NUMBER} (?:represent|stand for)", "worth(n,m)"
    for name, size in PLACES.items():
        place = f"(?:digit (?:that )?(?:is )?)?(?:in|at) the {name} '? (?:place|column|position)"
        yield f"(?:{place}|{name} digit) {_IN_NUMBER}", f"digit(m,{size})"
        yield f"in {{m}} ,? (?:what|which) (?:is the )?{place}", f"digit(m,{size})"
    for name, worth in (("thousands", 1000), ("hundreds", 100), ("tens", 10), ("ones", 1)):
        yield f"how many {name} (?:are (?:there )?in|make) {{n}}", f"exactly(n,{worth})"
        yield f"{{a}} {name} ,? (?:and )?(?={{_}} (?:hundreds|tens|ones))", f"a×{worth}+"
        yield f"{{a}} {name}", f"a×{worth}"
    # Fractions and powers.
    yield "multiply {a} (?:and|by) {n} over {m}", "(a)×n/m"
    yield "{a} and {n} over", "a⊕n/"
    yield "over", "/"
    yield "{n} out of {m}", "(n)/(m)"
    yield "(?:what|which) (?:percent|percentage|per cent|%)", "□%"
    for change, gap in (("increase", "(m)-(n)"), ("decrease", "(n)-(m)")):
        yield f"percent(?:age)? (?:of )?{change} from {{n}} to {{m}}", f"{gap}=□%∘(n)"
    yield "percent|per cent", "%"
    yield "{n} (?:raised )?to the power (?:of )?{m}", "(n)^(m)"
    yield "{n} (?:raised )?to the {o}(?: power)?", "(n)^o"
    yield "(?:raised )?to the power(?: of)?", "^"
    yield "(?:raised )?to the {o}(?: power)?", "^o"
    for word, noun, n in (("squared", "square", 2), ("cubed", "cube", 3)):
        yield f"{{n}} {word}", f"(n)^{n}"
        yield word, f"^{n}"
        yield f"{_THE}{noun} root of {{n}}", f"root(n,{n})"
        yield f"{_THE}{noun} root of {{a}}", f"{'√∛'[n - 2]}a"
        yield f"{_THE}{noun} of {{a}}", f"(a)^{n}"
    yield "{n} factorial", "(n)!"
    yield f"{_THE}factorial of {{n}}", "(n)!"
    yield f"{_THE}(?:absolute value|modulus) of {{a}}", "abs(a)"
    yield f"{_THE}(?:opposite|additive inverse) of {{a}}", "(-(a))"
    yield f"{_THE}(?:reciprocal|multiplicative inverse) of {{a}}", "(1/(a))"
    yield f"{_THE}successor of {{n}}", "(n+1)"
    yield f"{_THE}predecessor of {{n}}", "(n-1)"
    yield (
        "(?:what|which|a|a certain|some|an unknown|the same|that|this|my) number"
        "(?! (?:sentence|line|of))",
        "□",
    )
    yield "the number(?! (?:sentence|line|of|that|which))", "□"
    yield "(?:what|which) (?:fraction|part)(?= of)", "□"
    yield "of what", "∘□"
    yield "what(?= (?:plus|minus|times|divided by|multiplied by) )", "□"
    yield "(?:twice|double) {a}", "2a"
    yield "(?:triple|thrice) {a}", "3a"
    yield "halve {a}", "1/2∘a"
    yield "{n} doubled", "(n×2)"
    # Factors, and the functions of a list.
    yield f"{_THE}prime (?:factorization|factorisation) of {{n}}", "factorise(n)"
    yield (
        "{n} as (?:a|the) product of (?:its )?(?:prime factors|primes|prime numbers)",
        "factorise(n)",
    )
    yield f"{_THE}(?:distinct |different )?prime {_FACTORS} of {{n}}", "primes(n)"
    yield f"{_THE}{LARGEST} prime (?:factor|divisor) of {{n}}", "max(primes(n))"
    yield f"{_THE}{SMALLEST} prime (?:factor|divisor) of {{n}}", "min(primes(n))"
    short = r"(?:\( [a-z.\s]{3,26} \) )?"
    gcd = f"(?:{LARGEST} common (?:factor|divisor)|gcf|gcd|hcf)"
    yield f"{_THE}{gcd} {short}{_OF}{{L}}", "gcd(L)"
    yield f"{_THE}(?:{SMALLEST} common multiple|lcm) {short}{_OF}{{L}}", "lcm(L)"
    yield f"{_THE}(?:{SMALLEST} common denominator|lcd) {short}{_OF}{{L}}", "lcd(L)"
    yield f"{_THE}common {_FACTORS} of {{L}}", "common(L)"
    yield f"{_THE}(?:positive )?{_FACTORS} of {{n}}", "factors(n)"
    yield f"how many (?:positive )?{_FACTORS} does {{n}} have", "count(factors(n))"
    yield f"{_THE}{{o}} {{m}} multiples of {{n}}", "multiples(n,m×o)"
    yield f"{_THE}{{o}} multiple of {{n}}", "(n×o)"
    yield f"{_THE}digits (?:of|in) {{n}}", "digits(n)"
    yield f"(?:how many|{_THE}number of) {{a}}(?: are there)?(?= [?.]|$)", "count(a)"
    for name in ("mean", "median", "mode", "range"):
        word = "(?:(?:arithmetic )?mean|average)" if name == "mean" else name
        yield f"{_THE}{word} (?:value |number )?(?:{_OF}|: ){{L}}", f"{name}(L)"
    for way, name in ((_UP, "ascending"), (_DOWN, "descending")):
        yield f"{_ORDER} {_THESE}:? {{L}} {way}", f"{name}(L)"
        yield f"{_ORDER} {_THESE}{way} [:.]? {{L}}", f"{name}(L)"
    for most, more, name in ((LARGEST, _LARGER, "max"), (SMALLEST, _SMALLER, "min")):
        among = f"(?:number |value |fraction |decimal )?(?:{_OF}|among |in |[:,?] )"
        yield f"{_THE}{{o}} -? {most} {among}{{L}}", f"nth{name}(o,L)"
        yield f"{_THE}(?:{most}|{more}) {among}{{L}} ,? or {{b}}", f"{name}(L,b)"
        yield f"{_THE}(?:{most}|{more}|{name}imum) {among}{{L}}", f"{name}(L)"
        yield f"{_THE}{more} [:,?] {{a}} or {{b}}", f"{name}(a,b)"
    divided = "(?:when|if|of|after|on) (?:you )?"
    for word, notation in (("remainder", "((a) mod (b))"), ("quotient", "quotient(a,b)")):
        yield f"{_THE}{word} {divided}{{a}} (?:is )?divided by {{b}}", notation
        yield f"{_THE}{word} {divided}(?:divide|dividing) {{a}} by {{b}}", notation
        yield f"(?:when|if) {{a}} is divided by {{b}} ,? (?:what is|find) the {word}", notation
    yield "how many times does {a} go into {b}", "quotient(b,a)"
    yield "take away {a} from {b}", "((b)-(a))"
    # The signs, said aloud.
    loose = "times|multiplied by|divided by|plus|minus"
    yield f"(?:sum|difference) (?:of|between) {{a}} and {{b}} (?:{loose}) {{n}}", ""
    yield "{a} (?:lots|groups) of {b}", "a×b"
    yield "{a} of {b}", "a∘b"
    yield "times as (?:much|many|large|big) as", "×"
    yield "times(?! (?:more|less|larger|greater|as))|(?<!is\\s)multiplied by", "×"
    yield "(?<!is\\s)divided by", "÷"
    yield "modulo", "mod"
    yield "plus", "+"
    yield "minus|take away|negative", "-"
    # What takes whole expressions.
    yield f"{_THE}(?:sum|total) {_OF}{{L}}", "total(L)"
    yield f"{_THE}sum of (?:all )?{{a}}(?! (?:,|and))", "total(a)"
    yield f"{_THE}product {_OF}{{L}}", "product(L)"
    yield f"{_THE}difference between {{n}} and {{m}}", "abs(n-(m))"
    yield f"{_THE}difference (?:of|between) {{a}} and {{b}}", "((a)-(b))"
    yield f"{_THE}quotient of {{a}} and {{b}}", "((a)/(b))"
    yield f"{_THE}ratio (?:of )?{{a}} to {{b}}", "a:b"
    yield "add (?:up |together )?{L}(?: together)?", "total(L)"
    yield "add {a} to {b}", "((b)+(a))"
    yield "(?:subtract|take|deduct) {a} (?:away )?from {b}", "((b)-(a))"
    yield "multiply {a} (?:by|and|with) {b}", "((a)×(b))"
    yield "divide {a} by {b}", "((a)÷(b))"
    yield "{a} is multiplied by {b}", "((a)×(b))"
    yield "{a} is divided by {b}", "((a)÷(b))"
    yield "{a} (?:is )?added to {b}", "((b)+(a))"
    yield "{a} (?:is )?(?:subtracted|taken(?: away)?) from {b}", "((b)-(a))"
    excess = "(?:by )?how much is {a}"
    yield f"{excess} {_LARGER} than {{b}}", "((a)-(b))"
    yield f"{excess} {_SMALLER} than {{b}}", "((b)-(a))"
    yield f"how many times {_LARGER} is {{a}} than {{b}}", "((a)÷(b))"
    yield f"(?:^\\s*|[.,:?] |times )is {{a}} (?:{_LARGER}|{_SMALLER}) than", ""
    yield "half -? way between {a} and {b}", "mean(a,b)"
    for change, more, name in (("increase", _LARGER, "raise"), ("decrease", _SMALLER, "lower")):
        yield f"{change} {{a}} by {{b}}", f"{name}(a,b)"
        yield f"{{a}} (?:is )?{change}d by {{b}}", f"{name}(a,b)"
        yield f"{{b}} {more} than {{a}}", f"{name}(a,b)"
    yield "{b} off (?:of )?{a}", "lower(a,b)"
    yield f"how (?:much|many) {_LARGER} (?:is )?{{a}} than {{b}}", "((a)-(b))"
    yield f"how (?:much|many) {_SMALLER} (?:is )?{{a}} than {{b}}", "((b)-(a))"
    yield f"{_THEN}double {_IT}", "((a)×2)"
    yield f"{_THEN}halve {_IT}", "((a)÷2)"
    yield f"{_THEN}add {{b}}(?: to {_IT})?", "((a)+(b))"
    yield f"{_THEN}subtract {{b}}(?: from {_IT})?", "((a)-(b))"
    yield f"{_THEN}multiply {_IT}by {{b}}", "((a)×(b))"
    yield f"{_THEN}divide {_IT}by {{b}}", "((a)÷(b))"
    # Relations.
    yield f"{{a}} {_AS}(?:percentage|%) of {{b}}", "a=□%∘b"
    yield f"{{a}} {_AS}fraction of {{b}}", "a=□×(b)"
    must = "(?:what|{c}) (?:must|should) be"
    yield f"{must} added to {{a}} to (?:get|make|give) {{b}}", "(a)+□=b"
    yield f"{must} subtracted from {{a}} to (?:get|make|give) {{b}}", "(a)-□=b"
    for words, sign in (
        (f"{_SMALLER} than or equal to|at most|no more than", "<="),
        (f"{_LARGER} than or equal to|at least|no less than", ">="),
        (f"{_SMALLER} than", "<"),
        (f"{_LARGER} than", ">"),
    ):
        yield f"{{a}} is (?:{words}) {{b}}", f"a {sign} b"
    equals = "is (?:equal to|the same as|equivalent to)?|equals|gives|makes"
    equals = f"(?:{equals}|[,.]? (?:and )?(?:(?:the|my) (?:result|answer) is|i get))"
    yield f"{{a}} {equals} {{b}}(?! {{r}})", "a=b"


_FILLER = [
    "use a calculator , paper and pencil , or mental math|(?:using|use|with) mental maths?",
    "without (?:using )?a calculator|how much|work out|figure out|what's|order of operations",
    "(?:missing|unknown) (?:numbers?|values?|digits?|addend|factor|term|numerator|denominator)",
    "hidden digits?|fill in|(?:blanks?|box|boxes|gaps?|square)(?! of| root)|stands? for",
    "(?:sum|product|difference|quotient|total|addition|subtraction|multiplication)(?= [.:])",
    "(?:add|subtract|multiply|divide)(?= [.:]| {_} [.?]? $)|division",
    "(?:fractions?|decimals?|percentage|mixed number|ratio|proportion)(?= :? {_}| [.:])",
    "number sentence|each (?:number|expression)|like terms|(?:digits?|numbers?)(?! of)",
    "makes?|satisfy|satisfies|solves?|true|correct|improper|question|problem|variables?",
    "what|which|is|are|does|do|be|will|would|can|you|please|the|an?|of|for|in|if|when|where",
    "find|calculate|compute|evaluate|simplify|reduce|expand|combine|collect|determine|identify",
    "give|get|write|express|convert|change|rewrite|complete|list|state|use|using|let|suppose",
    "then|so|such|from|all|there|given|that|and|answers?|results?|values?|solutions?|this|these",
    "expressions?|equations?|system|simultaneous|simultaneously|inequality|inequalities|formula",
    "calculation|statement|following|below|equals?|equivalent|to|goes|go|belongs|represents?",
    "same as|exactly|fully|completely|it|its|your|substitute|into|at|with|as|by|check|holds",
    "linear|quadratic|provide|should|must|put|we|have",
]

_COUNT = rf"\d\d?|{'|'.join(_SMALL[1:10])}"
_PLACE = "|".join(PLACES).replace(" ", r"\s?")
_ROUNDING = rf"""
    (?<![a-z])
    (?: (?:round(?:ed|ing)?|give|write|express|leave|state)\s+ (?:off\s+|(?P<way>up|down)\s+)?
        (?: (?:(?:your|the|all|each)\s+)? (?:final\s+)? (?:answers?|results?)\s+ | it\s+ )?
        (?:off\s+)? )?
    (?:correct\s+|rounded\s+|accurate\s+)? (?:(?P<late_way>up|down)\s+)? to\s+
    (?: (?P<count>{_COUNT})\s*
        (?: (?P<figures>significant\s+(?:figures?|digits?)|sig\.?\s*figs?|s\.?\s?f\b\.?)
          | decimal\s+(?:places?|digits?)|places?\s+of\s+decimals?|decimals?|d\.?\s?p\b\.? )
      | (?:the\s+)?(?:(?<=the\s)(?=[a-z]+\s+place)|nearest|closest
                    |(?P<next>next)(?=\s+(?:whole|integer)))\s*
        (?: (?P<whole>whole(?:\s+number)?|integer)
          | (?P<step>[$£]?\d[\d,]{{0,12}}(?:\.\d{{1,9}})?(?<!,))(?P<th>th)?
          | (?:one[-\s])?(?P<place>{_PLACE}|half)(?:\s+place)? )?
        \b (?:\s*(?:of\s+(?:an?|one)\s+)?(?P<unit>%|(?:square\s|cubic\s)?[a-z]+))? )
"""
_ROUNDING_CUE = re.compile(
    r"nearest|closest|round|decimal|signif|sig\W|\d ?[ds]\.? ?[pf]\b|next whole"
)
_AFTER_ROUNDING = re.compile(r",?\s*(?:if|when|where|as) (?:necessary|needed|required|appropriate)")
_ON_THE_WAY = re.compile(
    r"\b(?:(?:is|are|was|were|been|by|after|first) round|rounds\b"
    r"|round(?:ed|ing)? (?:each|every|both)"
    r"(?! (?:answer|result))|estimat|(?:he|she|they|i|we) round)"
)
_HAS_RESULT = re.compile(r"[^.?!\d]{0,30}\b(?:gives?|is|was|becomes?|gets?|got|equals) \$?\d")
_NOT_A_UNIT = frozenset(
    "gives becomes was if when where as and then what how find for to in is of the".split()
)


class MathsWords(maths.MathsWords):
    phrases = tuple(_phrases())
    filler = "|".join(_FILLER)
    article = "the"
    list_joiner = ", and|,|and|;"
    forms = {
        "mixed": rf"\b{_AS}mixed (?:numbers?|fractions?|numerals?)",
        "improper": rf"\b{_AS}(?:improper|top - heavy) fractions?",
        "fraction": rf"\b{_AS}(?:simplified |simple |single )?fractions?(?: form)?(?! of)\b"
        r"|\bfraction (?:equivalent|is (?:equal|equivalent) to)(?= (?:of )?\d*[.%\d]+(?![\d/]))",
        "decimal": rf"\b{_AS}decimals?(?: form| number| notation)?(?! place)\b"
        r"|\bdecimal (?:equivalent|form|is (?:equal|equivalent) to)",
        "percent": rf"\b{_AS}(?:percentages?|percents?|per cent)(?: form)?(?! of)\b",
        "ratio": r"\bas a ratio(?! (?:of )?\d)\b",
        "simplest": r"\b(?:in|to) (?:its |the |their )?(?:simplest|lowest) (?:form|terms)",
        "remainder": r"\b(?:with|including|include|using|showing) (?:a |the |any )?remainders?\b"
        r"(?! (?:of|is|\d))"
        r"|\bquotient and (?:the )?remainder(?! (?:are|is|were|was)\b)|(?<=_)\s+(?:r|remainder) _+"
        r"|\b(?:write|give|show|include) (?:the|any) remainder(?= (?:too|also)? [.]? $)",
        "scientific": rf"\b{_AS}(?:scientific notation|standard index form)",
        "standard": rf"\b{_AS}(?:standard form|figures|digits|numerals|ordinary number)",
        "expanded": rf"\b{_AS}expanded (?:form|notation)",
        "words": rf"\b{_AS}(?:words|word form)",
    }
    hints = {
        "ratio": r"\b(?:what(?:'s| is| was| will be)|find|write|express|give|state|simplify)"
        r" (?:down )?the (?:new |simplest )?ratio\b",
        "fraction": r"\bwhat fraction|\bfraction of",
    }
    form_cue = "ratio|fraction|mixed|remainder|decimal|simplest|lowest|scientific| form"
    target_units = (
        r"\bhow many (?P<unit>{U})\b (?:are|is|does|do)? (?:there )?"
        r"(?:in|makes?|equals?(?: to)?)?\b",
        r"\b(?:to|into|in|as) (?:(?P<larger>{U}) and )?(?P<unit>{U})(?= (?:[.?:]|$))",
    )
    rate = r"(?<![a-z])(?:(?:{U})(?: / |\sper\s)(?:{U})|mph|kph|kmph)\b"
    into = r"\b(?:to|into|in|as)"
    rounded = "round(?:ed)?(?: off| up| down)?|off"
    estimating = r"estimate(?: the (?:sum|difference|product|answer)(?: of)?(?= [:.]))?"
    by_rounding = "by(?: rounding(?: each(?: number)?| both numbers| the numbers)?)?"
    digit_talk = r"digit"
    distinct = (
        "(?:{L} )?are (?:all )?(?:different|distinct)(?: digits| numbers)?"
        "|(?:different|distinct) digits"
    )
    solving = r"\bsolve\b"
    simplifying = r"\b(?:simplif|expand|combine|collect|reduce|lowest|simplest|ratio|multiply)"
    judging = r"true or false|(?:is|are)(?= {S} (?:true|correct)? \?)"
    comparing = "compare (?:the )?(?:numbers|fractions|decimals)? [:.]? {a} (?:and|with|to|,) {b}"
    signs = r"(?:with |using )?[<>=] ,? [<>=] ,? (?:or )?[<>=]|[<>] or [<>]"
    signs += r"|\bcompare(?= [.:]| with| using)"
    properties = {
        "prime_or_not": "is {n} (?:a )?(?:prime(?: number)? or (?:a )?composite)(?: number)?",
        "even_or_odd": "is {n} (?:an )?(?:even or odd|odd or even)(?: number)?",
        "prime": "is {n} (?:a )?prime(?: number)?",
        "composite": "is {n} (?:a )?composite(?: number)?",
        "even": "is {n} (?:an )?even(?: number)?",
        "odd": "is {n} (?:an )?odd(?: number)?",
        "divisible": "is {n} (?:divisible by|a multiple of) {m}",
        "greater": f"^\\s*is {{n}} {_LARGER} than {{m}}",
        "greater_reversed": f"^\\s*is {{m}} {_SMALLER} than {{n}}",
        "divides": "is {m} a (?:factor|divisor) of {n}",
    }
    choices = {"prime_or_not": ("prime", "composite"), "even_or_odd": ("even", "odd")}
    other_words = " ".join([*_SMALL, *_TENS, *_SCALES]) + (
        " half halves third quarter fourth fifth ninth twelfth first second dozen point round"
        " off up down sqrt cbrt crore estimate rounding both per kmph"
    )

    def is_number(self, written: str) -> bool:
        return "\\" not in written and bool(re.search(r"[A-Za-z]{3}|\d(?:st|nd|rd|th)$", written))

    def articles(self, plain: str) -> Iterator[Span]:
        noun = r"(?!(?:and|or|if|when|where|is|in|for|given|such|that|so|from|equals?|plus|minus"
        noun += r"|times|divided|squared|cubed|mod|with|satisf\w+|makes?|be|by|to|are)\b)[a-z]{2}"
        found = re.finditer(rf"(?<![\w'\\+×÷*/=^-])(?<![-+×÷*/=] )(?:[aA]n?|I)(?= +{noun})", plain)
        return (match.span() for match in found)

    def unit_places(self, plain: str, units: UnitWords) -> Iterator[Span]:
        yield from (found.span() for found in re.finditer(r"[$£€₹¥](?= ?[\d._?□])", plain))
        lower = maths.lowered(plain)
        number = rf"(?:[\d_?□¼-¾]|\b(?:an?|{'|'.join(_SMALL[1:13])})\b)"
        pattern = rf"{number}\s*+({unit_pattern(units)})(?![a-z]|\s?[(^]|\d)"
        is_algebra = re.search(r"solve|simplif|expand|evaluate|value of", lower) or (
            "=" in lower and not re.search(r"[_□]|= *(?:\?|$)", lower)
        )
        for found in spaced(pattern).finditer(lower):
            is_preposition = found[1] == "in" and not re.match(
                r"\.| *(?:=|to|in|$)", lower[found.end() :]
            )
            if not (is_preposition or found[1] in "$£€₹¥" or (len(found[1]) == 1 and is_algebra)):
                yield found.span(1)

    def rounding(self, lower: str) -> Rounding | None:
        found = _ROUNDING_CUE.search(lower) and re.search(_ROUNDING, lower, re.VERBOSE)
        if not found:
            return None
        unit, end = found["unit"], found.end()
        if unit in _NOT_A_UNIT:
            unit, end = None, found.start("unit")
        if after := _AFTER_ROUNDING.match(lower, end):
            end = after.end()
        sentence = re.split(r"[.?!]\s", lower[: found.end()])[-1]
        before = re.search(r"\bround (up|down)\b", sentence)
        direction = found["way"] or found["late_way"] or (before and before[1])
        rounding = Rounding(
            (found.start(), end),
            unit={"%": "percent", "penny": "p", "percentage": "percent"}.get(unit, unit),
            direction=direction or ("up" if found["next"] else "nearest"),
            is_final=not (_ON_THE_WAY.search(sentence) or _HAS_RESULT.match(lower, end)),
        )
        if count := found["count"]:
            n = int(count) if count.isdecimal() else _SMALL.index(count)
            if found["figures"]:
                return rounding._replace(digits=n) if n else None
            return rounding._replace(step=Fraction(1, 10**n))
        if found["step"]:
            step = Fraction(re.sub("[$£,]", "", found["step"]))
            return rounding._replace(step=1 / step if found["th"] else step) if step else None
        if place := found["place"]:
            sizes = (size for name, size in PLACES.items() if spaced(name).fullmatch(place))
            return rounding._replace(step=next(sizes, Fraction(1, 2)))
        return rounding if found["whole"] or unit else None

    def in_words(self, number: Fraction) -> str | None:
        """
        >>> MathsWords().in_words(Fraction(179_012))
        'one hundred seventy-nine thousand twelve'
        """
        return _in_words(int(number)) if number.denominator == 1 and 0 <= number < 10**15 else None


def _in_words(n: int) -> str:
    for name, size in _SCALES.items():
        if n >= size:
            return f"{_in_words(n // size)} {name}" + (
                f" {_in_words(n % size)}" if n % size else ""
            )
    return _SMALL[n] if n < 20 else _TENS[n // 10] + (f"-{_SMALL[n % 10]}" if n % 10 else "")
