"""English multiple-choice questions."""

from neurosym.lang import options

_SEVERAL = r"(?:both\ )?@(?:(?:,|,?\ and)\ (?:of\ |by\ )?@)*"
_LOW, _HIGH = (
    "(?:least|smallest|lowest|shortest|lightest)",
    "(?:greatest|largest|biggest|highest|longest|heaviest)",
)
_WORKING = r"(?:expression|equation|number\ sentence|calculation|sum|operation)s?"
_OF_A_PAIR = r"(?:(?<=numbers\ has\ a\ )|(?<=numbers\ have\ a\ )|(?<=and\ a\ ))"
_LAWS = ("commutative", "associative", "distributive", "identity")


class OptionWords(options.OptionWords):
    tests = {
        "ascending": rf"{_LOW}\ (?:to\ (?:the\ )?{_HIGH}|first) | ascending | increasing",
        "descending": rf"{_HIGH}\ (?:to\ (?:the\ )?{_LOW}|first) | descending | decreasing",
        "rounds to": r"""(?:rounds?|rounded)\ (?:up\ |down\ |off\ )?to\ @,?
            \ (?:when\ (?:it\ is\ )?round(?:ed|ing)\ )?to\ the\ nearest\ @
            | (?:is|be|gives?|equals?)\ @,?\ when\ (?:it\ is\ )?rounded\ to\ the\ nearest\ @""",
        "rounded is": r"rounded\ to\ the\ nearest\ @,?\ (?:is|gives|equals|would\ be|becomes)\ @",
        "digit worth": r"""(?:digit\ )?@\ (?:ha(?:s|ve)\ (?:a|the)\ (?:place\ )?value\ of
            | (?:that\ is\ |is\ )?worth | represents? | stands?\ for | with\ a\ value\ of)\ @""",
        "common denominator": rf"common\ denominator\ (?:of|for)\ (?:the\ fractions\ )?{_SEVERAL}",
        "around": r"""^between\ which\ [a-z\ ]*?\ (?:is|does)
              \ (?:the\ value\ of\ )?@(?:\ (?:lie|fall))?
            | @\ (?:is|lies|falls)\ between\ which(?:\ [a-z]+){1,3}""",
        "fact family": r"(?:belongs\ (?:to|in)\ the\ )?same\ fact\ family\ as\ @",
        **{
            law: rf"""(?:(?:example\ of|illustrates|demonstrates)\ the\ )?{law}\ (?:property|law)
                (?:\ of\ (?:addition|multiplication))?"""
            for law in _LAWS
        },
        "irrational": "irrational",
        "rational": "rational",
        "has digit": r"(?:digit\ )?@\ in\ the\ @\ (?:place|column|position)",
        "has lcm": r"(?:(?:least|lowest)\ common\ multiple|lcm)\ of\ @(?!,|\ and)",
        "has gcd": r"(?:(?:greatest|highest)\ common\ factor|gcf|hcf|gcd)\ of\ @(?!,|\ and)",
        "has sum": rf"{_OF_A_PAIR}sum\ of\ @ | adds?\ up\ to\ @",
        "has product": rf"{_OF_A_PAIR}product\ of\ @",
        "all factors": r"all\ (?:of\ )?the\ factors\ of\ @",
        "in primes": r"""prime\ factori[sz]ation\ (?:of|for)\ @
            | @\ (?:written\ )?as\ a\ product\ of\ (?:its\ )?prime(?:s|\ factors)""",
        "multiple": rf"""(?:common\ )?multiples?\ of\ {_SEVERAL}
            | (?:evenly\ |exactly\ )?divisible\ by\ {_SEVERAL}""",
        "factor pair": r"factor\ pair\ (?:of|for)\ @",
        "factor": rf"(?:common\ )?(?:factor|divisor)s?\ of\ {_SEVERAL}",
        "between": r"between\ @\ and\ @",
        "above": r"(?:greater|more|larger|bigger|higher|longer|heavier)\ than\ @",
        "below": r"(?:less|fewer|smaller|lower|shorter|lighter)\ than\ @",
        "closest": r"(?:closest|nearest)\ (?:in\ value\ )?to\ @",
        "satisfies": r"""makes?\ (?:(?:the|this)\ (?:[a-z]+\ ){1,3})?(?:@\ )?(?:true|correct)
            | (?:lies|is)\ on\ the\ (?:line|graph)(?:\ of)?(?:\ the\ (?:equation|function))?\ @
            | (?:solution|satisf(?:y|ies)|solves)(?:\ (?:of|to|for))?
              (?:\ (?:the|this)\ (?:equation|inequality))?(?:\ @)?""",
        "equal": r"""(?: ^factor(?:i[sz]e)?(?:\ (?:completely|fully))?
                | factor(?:ed|i[sz]ed)\ form\ of
                | (?:equivalent|equal)(?:\ in\ value)?(?:\ to)? | equals
                | same\ (?:value\ |amount\ |answer\ )?as
                | (?:another|different)\ (?:way|name)(?:\ (?:to|of|for))?
                  (?:\ (?:show|writ|express)\w*)?
                | (?:value|sum|product|quotient|difference|answer|total)\ of(?=\ @) )
            (?:\ (?:the\ )?(?:expression\ |fraction\ |ratio\ )?@)?""",
        "prime": "prime",
        "composite": "composite",
        "even": "even",
        "odd": r"odd(?!\ one)",
        "square": r"perfect\ square | square(?=\ number)",
        "cube": r"perfect\ cube | cube(?=\ number)",
        "whole": r"whole(?=\ number)",
        "integer": r"(?<=an\ )integer",
        "negative": "negative",
        "positive": "positive",
        "simplest": r"simplest\ form | lowest\ terms",
        "improper": "improper",
        "cheapest": r"(?:best|better)\ (?:buy|deal|value) | lowest\ unit\ price",
        "greatest": rf"{_HIGH} | greater | larger | bigger | longer | heavier | most",
        "least": rf"{_LOW} | less | smaller | shorter | lighter | coldest",
        "true": r"""true(?:\ (?:when|if|for)\ @)? | false | incorrect
            | correct(?:ly)?(?=\W*$|\ compar)""",
    }
    picking = r"""\b(?: which | select | choose | pick | circle | identify | factor\w* | primes
        | what\ (?:number|fraction|expression|list|value|is\ another) )\b"""
    negation = r"\b(?:not|false|incorrect|except|cannot)\b | n't\b"
    filler = r"""\b(?: \w+\ (?:is|am)\ thinking
        | which | what | select | choose | pick | circle | identify | find | one | two
        | of | the | these | those | this | following | below | above | given | listed | shown
        | is | are | has | have | a | an | and | also | both | but | that | in | from
        | to | for | with | it | does | do
        | can | could | would | will | be | used | use | shows? | lists? | sets? | groups? | pairs?
        | order(?:ed)? | arranged | written | correct(?:ly)? | only | all | contains? | look | at
        | (?:number|fraction|decimal|integer|value|expression|equation|statement|sentence|option
            |choice|answer|amount|length|distance|mass|weight|measurement|time|ratio|comparison
            |point|temperature|percent|percentage|sum|product|calculation|result|question)s?
        | write | express | his | her | my | mystery | secret
        | inequality | mixed | compares | when | (?<=of\ )[a-z] | [b-z] )\b"""
    in_equal_groups = r"""(?s)\b(?:(?:packs|packages|groups|boxes|rows|bags|teams|sets|stacks)
        \ of\ @|each\b[^.@]*@|@[^.@]*\beach).*\b(?:could|can|might)\ be\ the\ (?:total\ )?number"""
    restating = r"\b(?:another|different)\ way | \balso\ be\ used | \bsame\ value"
    restating += r"| fact\ family(?!\ as\ @\W*$)"
    pronoun = r"one\b(?![-\ ](?:hundred|thous|half|third|quarter|fourth|tenth))"
    pronoun += r"| two\ (?:whole\ |consecutive\ )*(?:numbers|integers)"
    kinds = {
        "angle": (
            r"^(?!.*(?:plement|triangle|other))"
            r".*(?:(?:kind|type)\ of\ angle|classif\w+\ \w+\ angle)",
            ("acute", r"\bright", "obtuse", "straight", "reflex"),
        ),
        "quadrant": (
            r"^(?!.*(?:reflect|rotat|translat|mov|imag)).*wh(?:ich|at)\ quadrant",
            (
                r"\b(?:i|1|first)\b",
                r"\b(?:ii|2|second)\b",
                r"\b(?:iii|3|third)\b",
                r"\b(?:iv|4|fourth)\b",
            ),
        ),
        "law": (r"wh(?:ich|at)\ (?:property|law)", _LAWS),
    }
    rounds_down = r"\b(?:can|could)\b[^.?]*\b(?:make|made|buy|bought|fill|filled|cut)\b | \bfull\b"
    rounds_up = r"\bneed(?:s|ed)?\b[^.?]*\? | \b(?:least|fewest|minimum)\ number"
    estimate = (
        r"\b(?:estimat\w+|about\ how|approximate\w*|closest|nearest\ to|roughly|reasonable)\b"
    )
    asks_for_working = rf"""\b(?:which|what)\ (?:one\ )?(?:of\ (?:these|the\ following)\ )?
        (?: (?:{_WORKING}|numbers?)\ )? (?:below\ )?
        (?: (?:is|gives|shows)\ (?:the\ |a\ )?
              (?:(?:best|closest|most\ reasonable|reasonable|good)\ estimate
                \ (?:of|for)|closest\ to)
          | (?<!what\ )(?:
              (?:(?:best|correctly)\ )?(?:shows|represents|gives|models|describes)
              (?:\ (?:how|a\ way|one\ way)\ (?:to|\w+\ (?:can|could))
                \ (?:find|work\ out|determine|calculate))?
            | (?:can|could|should|would)\ (?:be\ (?:used|solved)|(?:[\w.]+\ ){{1,2}}use)
              \ to\ (?:find(?:\ out)?|determine|calculate|work\ out|show|represent|solve\ for) ) )
        (?:,?\ [a-z],)?\ """
    what_is = "What is"
    question_word = r"how\b"
    interval = r"between\ @\D*\ and\ @ | ^(?:from\ )?@\ to\ @\ [a-z]"
    remainder = r"r\.? | rem\.? | (?:with\ a\ )?remainder(?:\ of)?"
    none_of_these = r"^none\b | ^not\ (?:here|given|listed)"
    not_enough = r"not\ enough\ information | (?:cannot|can't)\ be\ determined"
    over = r"(?<=\d)\ over\ (?=\d)"
