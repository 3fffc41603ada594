"""English headings and stock instructions."""

import re

from neurosym.lang.en.cues import FUNCTION_WORDS, QUESTION_OPENERS, stem
from neurosym.lang.en.nouns import is_plural
from neurosym.lang.en.verbs import verb_of
from neurosym.lang.en.words import SMALL, TENS, word_set

_SHEET_WORDS = word_set(
    """worksheet chapter unit lesson section review practice test quiz homework exercise exercises
    problem problems question questions grade year page paper assessment revision challenge
    extension bonus starter plenary warm-up example math maths mathematics reasoning applications
    word story step mixed exam module topic week level solving directions instructions"""
)
_TOPICS = _SHEET_WORDS | word_set(
    """addition subtraction multiplication division arithmetic algebra geometry fractions decimals
    percent percents percentages ratio ratios rates proportion measurement measures statistics
    probability money time area perimeter volume length mass capacity distance speed temperature
    weather elevation savings budget finance business sales salary wages income tax taxes interest
    commission discount profit expenses rent tuition travel vacation sports football baseball
    basketball soccer golf tennis hockey music art science biology chemistry physics astronomy
    geography history nature animals pets food nutrition health fitness medicine school population
    construction architecture carpentry crafts hobbies entertainment movies technology
    transportation recreation games gas mileage groceries recipes coffee age ages coins tickets"""
)
# Words that may open a sentence just before a name.
_BEFORE_A_NAME = FUNCTION_WORDS.union(
    SMALL,
    TENS,
    QUESTION_OPENERS,
    word_set(
        """yesterday today tomorrow tonight last next first later earlier initially originally
        currently recently once since because although though during suppose assume given using
        including following according starting beginning counting excluding help let say imagine
        together between among until unless whenever sometimes usually normally finally morning
        evening king miss uncle aunt grandma grandpa coach farmer chef captain doctor professor
        teacher baker little young old big new lake mount saint north south east west
        twice thrice half double triple most""",
    ),
)
_OPENERS = (QUESTION_OPENERS | SMALL.keys() | TENS.keys()) | word_set(
    "a an the there if in on at for each every when after before during last it you we my to of "
    "mr mrs ms miss dr suppose simplify write round convert yesterday today"
)
_SMALL_WORDS = word_set("a an the and of with in for to on &")
_WORDS = re.compile(r"[A-Za-z][A-Za-z'-]*")
_RUN_IN = re.compile(r"([A-Z][a-z-]+(?: [a-z&-]+){0,3})\s+(?=([A-Z][A-Za-z']*)\.?,? (\S+))")
_TITLE_CASE_RUN_IN = re.compile(r"((?:[A-Z][A-Za-z-]+ ){1,3}?)\s*(?=(A|An|The|There) (\S+))")
_WITH_A_STOP = re.compile(r"([A-Z][A-Za-z &-]{2,40}?)(?: \d{1,2})?(?:[:.!]| [-—])\s+(?=[^\sa-z])")
_BARE_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,3}){0,2})\s+(?=([A-Z][a-z]*)\.? (\w+))")
_FIELD = r"(?:name|date|class|score|teacher|period)"
_FIELDS = rf"(?:{_FIELD} ?(?::[^:\n]{{0,30}}?|[_.]{{3,}}) *)+"

_WORK = r"(?:(?:all\ )?(?:of\ )?(?:your|the)\ |all\ )?(?:work|workings?|working\ out|steps|method)"
_MEANS = r"""(?:an?\ |the\ )?(?:calculator|paper\ and\ pencil|pencil\ and\ paper|mental\ maths?
    |(?:bar\ |area\ )?models?|diagrams?|pictures?|drawings?|number\ lines?|words|numbers|equations?
    |number\ sentences?|tape\ diagram|strategy|(?:algebraic\ )?equation|system\ of\ equations)"""
_THIS = r"(?:(?:the|each|this|these|all)\ )?(?:following\ )?(?:word\ |story\ )?"
_ANSWER = r"(?:your|the|each|all|one)\ (?:final\ |correct\ |best\ |right\ )?"
_CLAUSE = rf"""
      (?:show|explain|justify|check|describe)\ (?: {_WORK}
          | (?:your|the)\ (?:answers?|reasoning|thinking|solution|strategy|calculations?)
          | (?:how|why)\ you\ (?:know|(?:got|found|worked\ out|solved)\ [a-z\ ]{{2,20}}) )
    | explain | (?:draw|use|write|make)\ {_MEANS}(?:,?\ (?:or\ |and\ )?{_MEANS}){{0,3}}
    | (?:circle|choose|select|tick|mark|shade|underline|pick|box|label|write|record|put|enter)
      \ (?:{_ANSWER}(?:answers?|options?|choice|letter|box|response)|one)
      (?:\ of\ the\ correct\ answer)?
    | (?:read|solve|answer|complete|attempt)\ {_THIS}(?:problems?|questions?|following|story)
    | (?:translate|write)(?:\ (?:in)?to\ {_MEANS})? | solve | read | try\ (?:it|this)
    | (?:do\ not|don't)\ use\ a\ calculator | no\ calculators?(?:\ allowed)?
    | (?:non-)?calculators?(?:\ (?:is|are))?(?:\ not)?(?:\ (?:allowed|permitted))?
    | (?:include|label)\ (?:the\ |your\ )?(?:correct\ )?units?
    | (?:diagram\ |figure\ )?(?:is\ )?not\ (?:drawn\ )?(?:to\ scale|accurately(?:\ drawn)?)
    | good\ luck | turn\ over | go\ on | if\ you\ missed\ this\ problem[^?]{{0,40}}
    | in\ the\ following\ exercises,\ (?:solve|translate)[a-z\ ]{{0,60}}
"""
_MANNER = rf"""
      clearly | carefully | neatly | below | here | only | first | for\ full\ (?:credit|marks)
    | (?:in|on)\ the\ (?:box|space|line|grid|blank|answer\ sheet)(?:\ provided)?
    | (?:in|as)\ a\ (?:complete\ |full\ )?sentence | in\ your\ answer
    | (?:with|using|in)\ {_MEANS}(?:,?\ (?:or\ |and\ )?{_MEANS}){{0,3}}
    | to\ (?:help(?:\ you)?(?:\ solve)?|solve|match|(?:show|explain|check)\ your\ [a-z]+)
      (?:\ (?:it|the\ problem))?
    | for\ this\ (?:question|problem)
"""
_INSTRUCTION = rf"""
    (?: (?:please|then|now|and|remember\ to|be\ sure\ to|make\ sure\ (?:to|you)|don't\ forget\ to
          |you\ (?:must|may|should|can))\ ){{0,2}}
    (?:{_CLAUSE}) (?:\ (?:{_MANNER})){{0,3}}"""
_TO_THE_PUPIL = r"""(?:please\ |remember\ to\ |be\ sure\ to\ |make\ sure\ you\ |you\ must\ )?
    (?:show|explain|justify|describe|check|draw|underline|circle|tick|shade|record)\ .*\byour?\b"""
_BEARS = r"""\? | \b(?: how\ m | what | nearest | round | decimal | fraction | percent | remainder
    | simplest | lowest | ratio | mixed | total | one | two | three | half | answer\ (?:in|as) )"""
_INSTRUCTION_STARTS = word_set(
    """show explain justify check describe draw use write make circle choose select tick mark shade
    underline pick box label record put enter read solve answer complete attempt translate try do
    don't no calculator calculators non-calculator include diagram figure not good turn go if in
    please then now remember be you"""
)


def is_instruction(sentence: str) -> bool:
    if len(sentence) > 250:
        return False
    lower = " ".join(sentence.lower().split()).strip("()[].!:* ")
    first = lower.partition(" ")[0]
    if first not in _INSTRUCTION_STARTS:
        return False
    if first in ("if", "in") and not lower.startswith(("if you missed", "in the following")):
        return False
    if any(map(str.isdecimal, lower)) and first != "if":
        return False
    if re.match(_TO_THE_PUPIL, lower, re.VERBOSE) and not re.search(_BEARS, lower, re.VERBOSE):
        return True
    clauses = [lower], re.split(r",? (?:and then|and|then) |, ", lower)
    return any(all(re.fullmatch(_INSTRUCTION, c, re.VERBOSE) for c in way) for way in clauses)


def is_heading(line: str) -> bool:
    """A title has no verb, and its numbers only label: "Chapter 3 Review"."""
    if re.fullmatch(_FIELDS, line, re.IGNORECASE):
        return True
    written = _WORDS.findall(line)
    words = [word.lower() for word in written]
    if not 0 < len(words) <= 9 or line[-1] in ".?!," or not written[0][0].isupper():
        return False
    if any(
        word in QUESTION_OPENERS - {"work"} or word in _BEFORE_A_NAME - _IN_TITLES for word in words
    ):
        return False
    for number in re.finditer(r"(?:([A-Za-z]+) )?[\d.]*\d(-?[A-Za-z]+)?", line):
        is_label = (number[1] or "").lower() in _SHEET_WORDS | {"class", "set", "part", "day"}
        if not (is_label or number[2] in ("th", "rd", "nd", "st", "-step", "-Step", "-digit")):
            return False
    if words[0] in _COMMANDS or any(sign in line for sign in "=$£€%+×÷"):
        return False
    is_titled = all(word[0].isupper() or word in _SMALL_WORDS for word in written)
    is_topic = words[0].endswith("ing") or not _TOPICS.isdisjoint(words)
    is_topic = is_topic or words[-1] in ("list", "menu", "prices")
    return is_topic or (is_titled and len(written[0]) > 1 and "," not in line)


_IN_TITLES = _SMALL_WORDS | word_set("one two three number times up more about at all")
_COMMANDS = word_set(
    "work simplify convert round add subtract multiply divide estimate write order"
)


def run_in_heading(text: str) -> int:
    """
    >>> run_in_heading("Bike riding Ed rode 9 miles."), run_in_heading("Last week Ed rode 9 miles.")
    (12, 0)
    """
    if found := _BARE_NUMBER.match(text):
        may_be_a_name = found[1] != "1" and not is_plural(found[2].lower())
        return found.end() if _opens_sentence(found[2], found[3], may_be_a_name) else 0
    found = _WITH_A_STOP.match(text)
    if found and _TOPICS.union(_SMALL_WORDS).issuperset(words := found[1].lower().split()):
        # "Tickets: 5 for $2" states a fact, and "Week 1: …" may be the first of several.
        is_fact = not text[found.end()].isalpha() and _SHEET_WORDS.isdisjoint(words)
        is_row = re.search(rf"{re.escape(found[1])} \d+:", text[found.end() :])
        return 0 if is_fact or is_row or words[0] in _SMALL_WORDS else found.end()
    candidates = filter(None, (_RUN_IN.match(text), _TITLE_CASE_RUN_IN.match(text)))
    return next((found.end() for found in candidates if _is_run_in(found)), 0)


def _is_run_in(found: re.Match[str]) -> bool:
    first, *rest = words = found[1].lower().split()
    opener, following = found[2], found[3]
    if first in _BEFORE_A_NAME | _COMMANDS or words[-1] in _BEFORE_A_NAME:
        return False
    if any(word in _BEFORE_A_NAME - _SMALL_WORDS or _acts(word) for word in rest):
        return False
    is_topic = any(w in _TOPICS or (w[-3:] == "ing" and len(w) > 5) for w in (first, words[-1]))
    if opener.lower() in _OPENERS:
        # Not "Jo owes Mr. Lee", or "Al reads The Hobbit".
        may_be_an_object = rest and (is_plural(rest[0]) or following[0].isupper())
        return (is_topic or not may_be_an_object) and _opens_sentence(opener, following, False)
    later = {stem(word) for word in re.findall(r"\b[a-z]+", found.string[found.end() :])}
    if is_topic:
        return len(opener) > 1 and following[0].islower() and following not in ("the", "a")
    return stem(first) in later and _opens_sentence(opener, following, True)


def _opens_sentence(word: str, following: str, may_be_a_name: bool) -> bool:
    has_verb = _acts(following) or is_plural(following)
    if word == "A":  # In "Train A leaves" it is a label.
        is_word = following[0].isdecimal() or len(following.rstrip(",")) > 1
        return is_word and not has_verb and following not in FUNCTION_WORDS - {"number", "total"}
    if word.lower() in SMALL:  # So it is in "Chapter One has".
        return not _acts(following) or is_plural(following)
    if word.lower() in _OPENERS:
        return True
    return may_be_a_name and len(word) > 1 and (has_verb or following == "and")


def _acts(word: str) -> bool:
    is_past = word.endswith("ed") and len(word) > 4 and word not in ("speed", "hundred")
    return is_past or word in ("is", "can", "will") or verb_of(word) not in (None, word)
