"""Arithmetic in English words, as the phrases of `lang/maths.py`."""

from __future__ import annotations

from collections.abc import Iterator

from neurosym.lang.en.places import PLACES

_THE = "(?:the |an? )?"
_OF = "(?:of|for|between) (?:the |these |this )?(?:following |given )?(?:two )?"
_OF += "(?:numbers |values |data(?: set)? |set(?: of (?:numbers|data))? |scores |list |fractions )?"
_OF += "(?:below |is )?[:?.]? "
LARGEST, SMALLEST = "(?:largest|greatest|biggest|highest)", "(?:smallest|least|lowest)"
LARGER, SMALLER = "(?:larger|greater|bigger|more)", "(?:smaller|less|fewer|lesser)"
_FACTORS = "(?:factors|divisors)"
_IT = "(?:it |this |that |the (?:result|answer|sum|product|difference|total) )?"
_THEN = r"^\s*(?:i think of )?{a} [,.]? (?:and )?(?:then )?(?:i )?"
_ORDER = "(?:order|arrange|sort|put|write|list|rank)"
_THESE = "(?:the |these )?(?:following )?(?:numbers |fractions |decimals |integers )?"
_UP = f"(?:in order )?(?:(?:from )?{SMALLEST} to {LARGEST}|in (?:ascending|increasing) order)"
_DOWN = f"(?:in order )?(?:(?:from )?{LARGEST} to {SMALLEST}|in (?:descending|decreasing) order)"
_IN_NUMBER = "(?:in|of) (?:the number )?{m}"
_SHARES = {
    "halves": 2,
    "thirds": 3,
    "(?:quarters|fourths)": 4,
    "fifths": 5,
    "sixths": 6,
    "eighths": 8,
}
AS = "(?:written |expressed )?(?:as|to|into|in) (?:an? |its |the )?"


def phrases() -> Iterator[tuple[str, str]]:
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
    for name, count in _SHARES.items():
        yield f"how many {name} (?:are (?:there )?in|make) {{n}}(?: wholes?)?", f"(n×{count})"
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
        yield rf"^\s*{noun} {{n}}(?= [.?]? $)", f"(n)^{n}"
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
    for most, more, name in ((LARGEST, LARGER, "max"), (SMALLEST, SMALLER, "min")):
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
    yield "(?:divide|share) {a} by {b}", "((a)÷(b))"
    yield "{a} is multiplied by {b}", "((a)×(b))"
    yield "{a} is divided by {b}", "((a)÷(b))"
    yield "{a} (?:is )?added to {b}", "((b)+(a))"
    yield "{a} (?:is )?(?:subtracted|taken(?: away)?) from {b}", "((b)-(a))"
    excess = "(?:by )?how much is {a}"
    yield f"{excess} {LARGER} than {{b}}", "((a)-(b))"
    yield f"{excess} {SMALLER} than {{b}}", "((b)-(a))"
    yield f"how many times {LARGER} is {{a}} than {{b}}", "((a)÷(b))"
    yield f"(?:^\\s*|[.,:?] |times )is {{a}} (?:{LARGER}|{SMALLER}) than", ""
    yield "half -? way between {a} and {b}", "mean(a,b)"
    for change, more, name in (("increase", LARGER, "raise"), ("decrease", SMALLER, "lower")):
        yield f"{change} {{a}} by {{b}}", f"{name}(a,b)"
        yield f"{{a}} (?:is )?{change}d by {{b}}", f"{name}(a,b)"
        yield f"{{b}} {more} than {{a}}", f"{name}(a,b)"
    yield "{b} off (?:of )?{a}", "lower(a,b)"
    yield f"how (?:much|many) {LARGER} (?:is )?{{a}} than {{b}}", "((a)-(b))"
    yield f"how (?:much|many) {SMALLER} (?:is )?{{a}} than {{b}}", "((b)-(a))"
    yield f"{_THEN}double {_IT}", "((a)×2)"
    yield f"{_THEN}halve {_IT}", "((a)÷2)"
    yield f"{_THEN}add {{b}}(?: to {_IT})?", "((a)+(b))"
    yield f"{_THEN}subtract {{b}}(?: from {_IT})?", "((a)-(b))"
    yield f"{_THEN}multiply {_IT}by {{b}}", "((a)×(b))"
    yield f"{_THEN}divide {_IT}by {{b}}", "((a)÷(b))"
    # Relations.
    yield f"{{a}} {AS}(?:percentage|%) of {{b}}", "a=□%∘b"
    yield f"{{a}} {AS}fraction of {{b}}", "a=□×(b)"
    must = "(?:what|{c}) (?:must|should) be"
    yield f"{must} added to {{a}} to (?:get|make|give) {{b}}", "(a)+□=b"
    yield f"{must} subtracted from {{a}} to (?:get|make|give) {{b}}", "(a)-□=b"
    for words, sign in (
        (f"{SMALLER} than or equal to|at most|no more than", "<="),
        (f"{LARGER} than or equal to|at least|no less than", ">="),
        (f"{SMALLER} than", "<"),
        (f"{LARGER} than", ">"),
    ):
        yield f"{{a}} is (?:{words}) {{b}}", f"a {sign} b"
    equals = "is (?:equal to|the same as|equivalent to)?|equals|gives|makes"
    equals = f"(?:{equals}|[,.]? (?:and )?(?:(?:the|my) (?:result|answer) is|i get))"
    yield f"{{a}} {equals} {{b}}(?! {{r}})", "a=b"
