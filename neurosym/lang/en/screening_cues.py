"""Signs that a text is in English, and that it asks for something."""

import re

from neurosym.lang.en.words import word_set

_ENGLISH = word_set(
    "the of and to is are was were has have had how many much what which who if each he she they "
    "it his her their with for from on at by than more does did do there that this find left total"
)
# Function words of Spanish, Portuguese, French, Italian, German, Dutch, Swedish, Polish, Turkish,
# Indonesian and Vietnamese, less those that are also English words, units or common names.
_FOREIGN = word_set(
    "el la los las un una unos de del en es y que qué cuántos cuántas cuánto cuál cuantos cuantas "
    "cuanto tiene tenía le les se si su sus por para con cada más quedan hay "
    "um uma os não com tem tinha quantos quantas quanto qual ele ela são é mais "
    "une des du et est il elle combien quel quelle dans sur avec à au reste sont "
    "di che ha ne gli quanti quante è sono della più "
    "der das den dem ein eine einen und ist sind wie viele viel er sie hatte mit von zu noch auf "
    "für gibt het een heeft hoeveel zijn hij zij nog och har hur många är att hvor mange og "
    "ile się jest ma na bir ve kaç için tane yang berapa ada memiliki dari có bao nhiêu và là"
)
_WORD = re.compile(r"[^\W\d_]+")

_REQUEST = r"""
      __ | □ | = | \.\.\.\s*+$ | …\s*+$
    | \b(?: how | what | whats | find | calculate | compute | determine | evaluate | solve
          | simplify | figure\ out | work\ out | tell\ (?:me|us) | whether | guess | identify
          | express | estimate | approximate | convert | fill\ in | compare
          | which\ (?:one|number|of|digit|place) )\b
    # Words that ask only when they open a clause.
    | (?: ^ | [.!,:;)\n] | \b(?:please|then|now|so|and)\b ) \s{0,9}
      (?: (?:(?:in|on|at|to|of|from|by)\ )? (?:which|who|whom|whose|where) | why
        | is | are | was | were | do | does | did | can | could | will | would
        | when\ (?:is|will|did|does|do|was|should)
        | add | subtract | multiply | divide | round | write | give | state | name | list | count
        | show | get | choose | select | pick | answer | help | sum | provide | obtain | take )\b
    # A sentence left for the reader to finish.
    | \b(?: is | are | was | equals? | be )\s*+$ | :\s*+$
    | \b(?: sum | product | difference | average | mean | area | perimeter | volume | gcd | lcm
          | number | total | remainder | cost | value ) \b [^.!]{0,120}+ $
    # A bare calculation.
    | \d\s{0,9}(?: [-+*/×÷^x] | plus | minus | times | divided\ by | %\ ?of | percent\ of )
      [\s(]{0,9}\d[^a-z]{0,200}+$
"""


def is_another_language(text: str) -> bool:
    """Whether lower-case text in the Latin script reads as something other than English."""
    words = set(_WORD.findall(text))
    english, foreign = len(words & _ENGLISH), len(words & _FOREIGN)
    if english == 0:
        foreign += sum(not word.isascii() for word in words - _FOREIGN)
    return foreign >= 2 and foreign > english


def asks_something(lower: str) -> bool:
    """Whether lower-case text holds a question, an instruction, a blank or a bare calculation."""
    # The pattern is compiled on first use, which most problems never reach.
    return "?" in lower or re.search(_REQUEST, lower, re.VERBOSE) is not None
