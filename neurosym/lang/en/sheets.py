"""English sheets: their labels, and their ways of asking several things at once."""

from __future__ import annotations

import re

from neurosym.lang import sheets
from neurosym.lang.en import headings
from neurosym.lang.sheets import Pieces

_COMMAND = (
    "find|calculate|determine|compute|work out|evaluate|simplify|estimate|approximate|convert"
)
_ASKS = re.compile(
    r"\b(?:(?:(?:in|at|by|for|to|on|after|about|approximately) )?"
    r"(?:how (?!did|do|does|can|could|would|about)|what\b(?! (?:if|about|s?he|they|we|you)\b|\W*$))"
    r"|(?:^|(?<=[,:] ))(?:which|who|when (?:will|did|does))\b(?=.*\?)"
    rf"|(?:^|(?<=[,:] )|(?<=then )|(?<=also )|(?<=hence )|(?<=now ))"
    rf"(?:{_COMMAND})\b(?! out| (?:the|your) answer))",
    re.IGNORECASE,
)
_AUXILIARY = r"\b(?:is|are|was|were|do|does|did|will|would|should|can|could|must|has|have|had)\b"
_MEASURE = """area perimeter circumference volume length width breadth height base radius diameter
    mean median mode range average sum difference product quotient remainder speed rate cost price
    age total tax discount tip interest profit distance time weight mass value amount number
    commission markup gcd gcf hcf lcm maximum minimum depth"""
_MEASURES = "|".join(_MEASURE.split())
_OWNER = r"(?:(?:the|its|his|her|their) )?(?:[\w-]+'s? )?"
_KIND = r"(?:(?!of |and |between )[\w-]+ ){0,2}?"
_FIND = rf"(?:{_COMMAND}|what (?:is|are|was|were|will be))"
_THING = rf"{_OWNER}{_KIND}(?:{_MEASURES})\b"
_COMMA_OR_AND = r",? and |, "
_PLURAL_MEASURES = (
    "numbers|integers|ages|dimensions|speeds|rates|lengths|angles|measures|sides|prices|costs"
    "|weights|heights|amounts|shares|legs"
)
_SEVERAL = rf"""
      \b(?:find|determine|calculate|what\ (?:are|were))
      \ (?:(?:the|their|these|those|both|all|two|three|four|present|current|consecutive)\ )+
      (?:{_PLURAL_MEASURES})\b(?!'|\ (?:that|which|between|from|less|greater))
    | \bhow\ (?:many|much)\ (?:\w+\ ){{0,2}}of\ each\b(?!\ \w+\ (?:is|are)\ left)
    | \bhow\ old\ (?:is\ each|are\ (?:they|both))\b
    | \b(?:find|what\ is)\ (?:each\ (?:number|integer|angle|age)
        | the\ (?:{_MEASURES}|measure)\ of\ (?:both|each\ (?:type|kind|angle)))\b
    | \bthe\ (?:{_MEASURES})\ of\ [a-z\ ]+\ and\ of\b
    | ^\D*\band\b\D*\brespectively\W*$
"""
_EACH_GETS = (
    r"how (?:much|many)(?: \w+){0,2} (?:does|did|will|do|can) (?:they )?each"
    r"(?: person| one| of them)? \w+\?"
)
_OPERATIONS = "add subtract multiply divide double triple halve square cube increase decrease"
_ACTING_ON = "|".join(rf"(?<=\b{word}\ )" for word in f"{_OPERATIONS} to from of by".split())
_UNEQUAL = r"ratio|(?:more|less|fewer)(?: \w+)? than|(?:times|twice) as"
_EQUAL = r"equal|even|same|among|split|divide"


class SheetWords(sheets.SheetWords):
    numbering = r"""question | ques | qn | qu | q | exercise | ex | problem | prob | example | task
        | item | no | number | try\ it | activity | practice | word\ problem | challenge"""
    numbering_after = r"of\ \d{1,3}"
    marks = r"""(?:total:?\ (?:for\ (?:this\ )?question\ (?:\d{1,3}\ )?(?:is|=)\ )?|worth\ )?
        (?:\d{1,2}(?:\.5)?|one|two|three|four|five)\ ?(?:marks?|mks?|pts?\.?)(?:\ each)?
        | (?:marks?|points?|total):\ ?\d{1,2}"""
    points = r"(?:\d{1,3}(?:\.5)?|one|two|three|four|five)\ ?(?:points?|m)(?:\ each)?"
    answer = (
        r"(?:final\ |your\ |my\ )?(?:answers?|ans)\.? | workings? | solution | number\ sentence"
    )
    part = "part"
    back_reference = r"""\b(?: hence(?:,?\ or\ otherwise)?,?
        | us(?:e|ing)\ (?:your|the)\ (?:answer|result)s?
          (?:\ (?:to|from|in)\ (?:part\ \(?\w\)?|\(\w\)))?(?:\ to\b|,) )"""
    earlier_answer = rf"""(?<=^round\ )your\ answer(?=\ to\ (?!part|\())
      | (?:{_ACTING_ON})(?:your|th(?:e|is|at))\ (?:previous\ )?(?:answer|result)
        (?=\ ?(?:[.?]|$|by\b|(?:to|from|and)\ \d))
      | \b(?:your|the)\ (?:answer|result)\ (?:to|from|in|of|for)\ (?=part|\()(?:part\ )?
        \(?(?P<label>[a-h1-9]|i{{1,3}})\b\)?"""
    item_joint = r"\b(?:and|or)\s*$"
    shared_ending = r"\ (?:of|for|if|when)\ (?=.*\d)"

    is_instruction = staticmethod(headings.is_instruction)
    is_heading = staticmethod(headings.is_heading)
    run_in_heading = staticmethod(headings.run_in_heading)

    def question_start(self, sentence: str) -> int | None:
        found = _ASKS.search(sentence)
        if found is None:
            return None
        # "She wonders how many are left." only tells.
        is_direct = (
            sentence.rstrip().endswith("?") or sentence[: found.start()].strip()[-1:] in ",:"
        )
        return found.start() if is_direct or re.match(_COMMAND, found[0], re.I) else None

    def as_fact(self, condition: str) -> Pieces:
        opener = re.match(r"(?:if|suppose|given)(?: that)? ", condition, re.IGNORECASE)
        return [(opener.end() if opener else 0, len(condition.rstrip(" ,"))), "."]

    def as_event(self, question: str) -> Pieces:
        bought = re.search(r"(?:cost|price) of (\d.+?)[.?]|uch (?:do|will) (\d.+) cost\?", question)
        if bought is None:
            return super().as_event(question)
        return ["Someone buys", bought.span(bought.lastindex or 0), "."]

    def leads_into_parts(self, stem: str) -> bool:
        lower = stem.lower().rstrip(" :.\n")
        last = re.split(r"[.?!]\s", lower)[-1]
        if re.search(rf"\b(?:of|for|in|after|to|the|its|find|{_COMMAND}|solve)$", lower):
            return bool(
                _ASKS.search(last) or len(last) < 9 or last.startswith("round ")
            ) and not re.search(r"\b(?:equal|equivalent|closest|nearest|rounds?) to$", lower)
        if re.search(r"\b(?:which|select|choose|circle|identify|pick)\b", last):
            return False
        commands = re.match(
            rf"(?:{_COMMAND}|solve|round|write|add|subtract|multiply|divide)\b", last
        )
        return (
            bool(commands)
            and bool(
                re.search(r"\b(?:each|these|following)\b", last) or stem.rstrip().endswith(":")
            )
            and not re.search(r"\d", re.sub(r"(?:nearest|to) [\d,]+", "", lower))
        )

    def continues_sentence(self, item: str) -> bool:
        return re.match(rf"\W*(?:{_AUXILIARY}|and\b|or\b|$)", item) is not None and "?" not in item

    def joined_questions(self, question: str) -> list[Pieces]:
        lower = question.lower()
        if " and " not in lower:
            return []
        return _with_two_question_words(lower) or _with_two_things(lower)

    def size(self, problem: str) -> int:
        asking = re.split(r"[.?]\s", problem.lower())[-1]
        larger = re.search(r"\b(?:length(?! of the base)|larger|greater|longer|older)\b", asking)
        return bool(larger) - bool(re.search(r"\b(?:width|smaller|shorter|younger)\b", asking))

    def wants_one(self, question: str) -> bool:
        lower = question.lower()
        if re.search(r"\b(?:each|both|respectively|all the|list|which|are the|were the)\b", lower):
            return False
        return lower.startswith("how") or not re.search(
            rf"\band\b|\b(?:{_PLURAL_MEASURES}|(?:{_MEASURES})s|factors|multiples)\b", lower
        )

    def wants_several(self, question: str, problem: str) -> bool:
        lower = question.lower()
        if lower.startswith("how") and not re.search(r"each|old|respectively", lower):
            return False
        of_two = re.search(r"\beach (\w+) \w+\?", lower)
        if re.fullmatch(_EACH_GETS, lower) or (
            of_two and re.search(rf"\b(?:two|three) (?:\w+ )?{of_two[1]}s\b", problem)
        ):
            return bool(re.search(_UNEQUAL, problem)) and not re.search(_EQUAL, problem)
        return re.search(_SEVERAL, lower, re.VERBOSE) is not None


def _with_two_question_words(lower: str) -> list[Pieces]:
    """In "How many pens and how many pencils are left?" the first borrows the second's end."""
    opener = r"(?:(?:by|at|in) )?(?:how (?:many|much|long|far|old|tall)|what|who|which|find) "
    joints = list(re.finditer(rf"(?:,? and(?: then)?|[,;]) (?={opener})", lower))
    if not joints or "and" not in joints[-1][0] or not re.match(rf"{opener}|{_FIND}", lower):
        return []
    edges = [0, *(edge for joint in joints for edge in joint.span()), len(lower.rstrip("?. "))]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    verb = re.compile(_AUXILIARY).search(lower, *spans[-1])
    questions: list[Pieces] = []
    for span in spans:
        own = lower[slice(*span)]
        is_short = own.startswith("how m") and not re.search(rf"{_AUXILIARY}|ed\b|remain", own)
        shared = [(verb.start(), edges[-1])] if verb and is_short else []
        questions.append([span, *shared, "?"])
    return questions


def _with_two_things(lower: str) -> list[Pieces]:
    """Reads "Find the length and width of the field" and "Find Al's speed and Bo's speed"."""
    ask = re.match(rf"{_FIND} (?:both )?", lower)
    if ask is None:
        return []
    end = len(lower.rstrip("?. "))
    verb: Pieces = (
        ["What is"] if lower.startswith("what") else [(0, len(ask[0].removesuffix("both ")))]
    )
    stop = "?" if lower.startswith("what") else "."
    rest = lower[:end]
    if listed := re.compile(rf"{_THING}(?:, {_THING})*,? and {_THING}").match(rest, ask.end()):
        joints = re.compile(_COMMA_OR_AND).finditer(rest, *listed.span())
        edges = [listed.start(), *(e for joint in joints for e in joint.span()), listed.end()]
        things = list(zip(edges[::2], edges[1::2], strict=True))
        has_owner = r"the |its |his |her |their |\S+'s? "
        # In "the height and the length of the base", the ending is the last thing's alone.
        is_shared = not re.fullmatch(rf" of the (?:{_MEASURES})", rest[listed.end() :])
        questions: list[Pieces] = []
        for thing in things:
            article = [] if re.match(has_owner, rest[thing[0] :]) else ["the"]
            ending = [(listed.end(), end)] if is_shared or thing == things[-1] else []
            questions.append([*verb, *article, thing, *ending, stop])
        return questions
    # Each has words of its own: "the speed of the boat and the speed of the current".
    of = "(?:of|in|on|for)"
    twice = rf"((?:the |\S+'s )({_MEASURES}) {of} .+?),? and ({_OWNER}\2 {of} .+)"
    if found := re.compile(twice).fullmatch(rest, ask.end()):
        return [[*verb, found.span(group), stop] for group in (1, 3)]
    # They share a noun: "Al's and Bo's speeds", "her walking and running speeds".
    shared = rf"(\S+'s? |(?:\S+'s|his|her|the) (?=\w+ and \w+ \w+$))(\w+ )?and (.+? )({_MEASURES})s"
    if found := re.compile(shared).fullmatch(rest, ask.end()):
        owner = [found.span(1)] if found[2] else []
        first = (found.start(1), found.end(2 if found[2] else 1))
        return [[*verb, *who, found.span(4), stop] for who in ([first], [*owner, found.span(3)])]
    return []
