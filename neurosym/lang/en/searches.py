"""English words for searches among numbers, for sequences, and for maths inside a story."""

from __future__ import annotations

from neurosym.lang import searches
from neurosym.lang.en.arithmetic import LARGEST, SMALLEST
from neurosym.lang.en.places import PLACES

_MORE, _LESS = "(?:greater|more|larger|bigger)", "(?:less|smaller|fewer)"
_CARDS = "(?:{k} )?(?:following )?(?:number |digit |numbered )?"
_TERM = "(?:terms?|numbers?|values?)"
_NOUN = "(?P<noun>[a-z]{3,})"
_EXTREMES = f"(?:the )?{LARGEST}(?: (?:possible )?numbers?)? and (?:the )?{SMALLEST}"


class SearchWords(searches.SearchWords):
    conditions = (
        (f"sum of {_EXTREMES}", "sum_of_extremes"),
        (f"difference (?:between|of) {_EXTREMES}", "difference_of_extremes"),
        (
            "(?:digits (?:that )?(?:add up|sum) to"
            "|(?:digit sum|sum of (?:the |its )?digits) (?:is|of)) {n}",
            "digit_sum",
        ),
        (
            "{n} -? digits?(?! cards| {_})(?= [a-z]*? (?:numbers?|integers?|multiples?|primes?))",
            "length",
        ),
        ("(?:single|one) -? digit", "one_digit"),
        (
            f"{_CARDS}cards?(?: numbered| showing| with the numbers| are)? :? {{L}}",
            "physical_cards",
        ),
        (
            f"(?:using|use|with|from|of|arranging|rearranging) (?:all |each )?(?:of )?"
            f"(?:the |these )?{_CARDS}(?:digits|numbers) :? {{L}}",
            "cards",
        ),
        ("(?:using|use|arranging) {L}", "cards"),
        (
            "(?:without|with no|no) (?:repetition|repeats|repeated digits"
            "|repeating(?: (?:any |a )?digits?)?)(?: is allowed| allowed)?"
            "|(?:digits )?(?:cannot|can't|may not) (?:be repeated|repeat)|repetition is not allowed"
            "|(?:only |exactly |just )?(?:once|{n} time)|(?:different|distinct) digits",
            "once",
        ),
        (
            "(?:with )?(?:repetition|repeats)(?: of digits)?(?: is| are)? allowed"
            "|with repetition|(?:can|may) (?:be repeated|repeat)",
            "with_repeats",
        ),
        (
            "between {n} and {m} [,(]? (?:including|counting) (?:both(?: ends| numbers)?|the ends)"
            "(?! {_})",
            "from_to",
        ),
        (
            "(?:not (?:including|counting)|excluding|except|leaving out) (?:both |either )?"
            "{n} (?:and|or) {m}(?: themselves)?",
            "excluding",
        ),
        ("(?:including|counting) (?:both )?{n} and {m}", "including"),
        ("between {n} and {m} [,(]? (?:both )?inclusive", "from_to"),
        (
            "between {n} and {m}"
            "(?: [,(]? (?:exclusive|not (?:including|counting) (?:them|the ends)))?",
            "between",
        ),
        ("from {n} (?:to|through|up to) {m}(?: [,(]? inclusive)?", "from_to"),
        (
            f"(?:{_LESS} than or equal to|at most|up to|(?:no|not) {_MORE} than"
            "|not exceeding) {n}",
            "at_most",
        ),
        ("{n} or (?:less|smaller|below|under)", "at_most"),
        (f"(?:{_MORE} than or equal to|at least|(?:no|not) {_LESS} than) {{n}}", "at_least"),
        ("{n} or (?:more|greater|above|over)", "at_least"),
        (f"(?:{_LESS} than|below|under|before) {{n}}", "below"),
        (f"(?:{_MORE} than|above|over|after) {{n}}", "above"),
        ("remainder (?:of |is )?{n} when (?:it is )?divided by {m}", "remainder"),
        ("when divided by {m} ,? (?:leaves?|gives?|has|have) a remainder (?:of )?{n}", "remainder"),
        ("not (?:divisible by|(?:a )?multiples? of) {n}(?! (?:,|and|or) {_})", "no_multiple"),
        ("(?:divisible by|multiples? of) (?:either )?{n} or {m}", "multiple_of_either"),
        ("(?:common )?(?:divisible by|multiples? of) (?:both |all of )?{L}", "multiple"),
        ("(?:divisible by|multiples? of) {n}", "multiple"),
        ("(?:common (?:factors?|divisors?) of|(?:factors?|divisors?) of both) {L}", "factor"),
        ("(?:factors?|divisors?) of {n}", "factor"),
        ("(?:ends?|ending) (?:in|with) {n}", "last_digit"),
        ("(?:natural|counting)(?= numbers?)|positive", "natural"),
        ("whole(?= numbers?)|non -? negative", "whole"),
        ("negative", "negative"),
        ("integers?", "integer"),
        ("odd", "odd"),
        ("even", "even"),
        ("primes?", "prime"),
        ("composite", "composite"),
        ("perfect squares?|square(?= numbers?)", "square"),
        (f"{{o}} -? {LARGEST}", "largest"),
        (f"{{o}} -? {SMALLEST}", "smallest"),
        (f"{LARGEST}|maximum", "largest"),
        (f"{SMALLEST}|minimum|next", "smallest"),
        ("{o} {n}", "first"),
        ("the {o}", "smallest"),
        ("how many|count|the number of", "count"),
        ("sum of|add up|total of", "total"),
        ("(?:mean|average) of", "mean"),
        ("list|all|what are|which are|write down", "every"),
    )
    places = {
        f"(?:{name} (?:digit|place) (?:is|of)"
        f"|(?={{_}} (?:in|as) (?:the|its) {name} (?:place|digit)))"
        f" {{n}}(?: (?:in|as) (?:the|its) {name} (?:place|digit))?": size
        for name, size in PLACES.items()
        if 1 <= size <= 1000
    }
    filler = (
        "what|which|is|are|there|the|an?|of|that|can|could|be|make|made|form|formed|create|created"
        "|write|written|find|determine|calculate|numbers?|values?|possible|different|satisfy"
        "|satisfies|satisfying|such|with|for|if|when|where|and|but|also|in|inequality|equation|you"
        "|using|used|use|has|have|leaves?|whose|among|solutions?|true|makes"
        "|go|goes|box|to|by|lie|them|these|it|i|am|exist|given|do|does|we|from|both"
    )
    digit_filler = "each|digits?|cards?"
    making = "make|made|form|formed|create|created|written|write|(?:possible )?numbers?"
    natural = r"natural number|positive (?:integer|whole)|counting number"

    next_terms = f"next (?:{{n}} )?{_TERM}|(?:comes?|is|be) next|continue the"
    nth_term = f"{{o}} {_TERM}"
    sum_of_terms = f"sum of the {{o}} {{n}} {_TERM}"
    general_term = "(?:(?:expression|formula|rule) for the )?(?:n -? th|general) term"
    first_term = "(?:start|begin)(?:s|ing|ning)? (?:at|with|from) (?:the number )?{n}"
    term_steps = {
        "add": "(?:add(?:s|ing)?|(?:goes up|increases|counts on) (?:by|in)) {n}",
        "sub": "(?:subtract(?:s|ing)?|(?:goes down|decreases|counts back) (?:by|in)) {n}",
        "mul": "multipl(?:y|ies|ying) by {n}",
        "div": "divid(?:es?|ing) by {n}",
    }
    stated_rule = "rule is"
    other_step = "doubl[a-z]*|halv[a-z]*|then|odd|even|after|more"
    not_a_term = r"sum|total|product|difference|not|wrong|rule (?:for|could|is)|nth|mean|average"
    not_a_term += (
        "|median|mode|range|how many|which term|position|before|previous|repeats?|repeating"
    )
    numbered_place = "day|week|month|year|row|round|level|step|stage|figure|game"
    not_one_place = r"\b(?:total|all|altogether|together|combined|by|through|more|fewer|less|than"
    not_one_place += r"|after|before|until|since|over|between|left|each|have [a-z]+ed|not)\b"

    statistics = {
        "mean": "mean|average",
        "median": "median",
        "mode": "mode|modal",
        "range": "range",
    }
    asks_statistic = (
        r"(?:what (?:is|was|are|were)|what's|find|calculate|work out|determine|compute|state)"
        r" (?:the|her|his|their|its|[a-z]+'s) (?:arithmetic )?"
        r"(?=mean|average|median|mode|modal|range)"
    )
    not_the_list = (
        "if|drop[a-z]*|remov[a-z]*|except|without|new|more|less|than|not|other|another|next|last"
        "|only|lowest|highest|speed|rate|deviation|missing|need[a-z]*|change[a-z]*|increase[a-z]*"
        "|frequency|each of|difference|sum|times|twice|odd|even|remaining|rest|must|weighted"
    )

    letter_names = (
        f"{{a}} (?:is|represents|stands for|equals) (?:the |its |a )?(?:total )?"
        f"(?:number of )?{_NOUN}",
        f"{_NOUN} [,(] {{a}} [,)]",
        f"{_NOUN} {{a}}(?= (?:[,.]|and|in|is|of|can))",
        f"{{a}} (?:degrees )?{_NOUN}",
    )
    number_names = (
        "{n} ° (?P<noun>{a})",
        f"{_NOUN} (?:of|is|was) \\$? {{n}}",
        f"{{n}} -? (?:degrees |° )?{_NOUN}",
    )
    question = r"\b(?:what|how|find|calculate|work out|determine|evaluate|solve|convert)\b"
    question_filler = "how|many|did|was|has|have|he|she|they|after|whose|total"
    question_filler += "|degrees|square|cubic|long|far|celsius|fahrenheit"
