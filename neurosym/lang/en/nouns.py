"""English nouns: their number, and which of them name different kinds of thing."""

from functools import lru_cache

from neurosym.lang.en.words import word_set

_IRREGULAR = dict(
    pair.split(":")
    for pair in """children:child people:person men:man women:woman feet:foot teeth:tooth
    geese:goose mice:mouse oxen:ox leaves:leaf loaves:loaf shelves:shelf knives:knife wolves:wolf
    calves:calf halves:half scarves:scarf lives:life buses:bus cookies:cookie pies:pie ties:tie
    movies:movie brownies:brownie calories:calorie smoothies:smoothie shoes:shoe canoes:canoe
    toes:toe quizzes:quiz dice:die pence:penny cacti:cactus fish:fish sheep:sheep deer:deer
    goldfish:goldfish starfish:starfish cattle:cattle""".split()
)
_NOT_PLURAL = word_set("his this has was is as its does gas plus less us bus canvas tennis lens ms")

# No word here is another name for, or a kind of, any other: an apple is never a banana. Words that
# cover others (fruit, bird, student) or have twins (candy, sweet) are left out on purpose.
DISTINCT_KINDS = word_set(
    """apple banana pear orange peach plum grape cherry mango lemon lime strawberry blueberry fig
    apricot kiwi pineapple watermelon coconut carrot potato tomato onion cucumber pumpkin turnip
    cabbage radish egg cookie muffin cupcake brownie pie pizza sandwich pancake bagel burger taco
    lollipop chocolate cat dog rabbit hamster horse cow pig goat sheep duck goose chicken turkey
    frog turtle monkey lion tiger elephant zebra giraffe bear fox squirrel mouse parrot pigeon
    sparrow owl crow swan ant bee spider butterfly snail shark whale dolphin crab pen pencil crayon
    eraser ruler marker notebook book magazine stamp sticker marble balloon doll kite puzzle robot
    button bead shell ribbon candle key spoon fork knife plate bowl chair table desk lamp shirt
    sock hat glove shoe scarf dress skirt jacket rose tulip daisy lily sunflower car truck bus
    bicycle boat train boy girl teacher"""
)
COLOURS = word_set("red blue green yellow black white brown pink purple grey gray silver gold")
# Portions, where "5 pieces of gum" is an amount of gum. "5 boxes of gum" is one of boxes.
PORTIONS = word_set("piece slice sheet scoop loaf pair bar stick serving glass drop head bunch")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set(
    "january february march april may june july august september october november december"
)


@lru_cache(maxsize=10_000)
def singular(noun: str) -> str:
    """Of the last word, in lower case.

    >>> singular("red boxes"), singular("square feet"), singular("glass")
    ('red box', 'square foot', 'glass')
    """
    before, space, last = noun.rpartition(" ")
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif last.endswith("ies") and len(last) > 4:
        last = last[:-3] + "y"
    elif last.endswith(("ches", "shes", "sses", "xes", "oes")):
        last = last[:-2]
    elif is_plural(last):
        last = last[:-1]
    return before + space + last


def plural(noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    if irregular := next((many for many, one in _IRREGULAR.items() if one == last), None):
        return before + space + irregular
    if noun.endswith("y") and noun[-2:-1] not in "aeou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def is_plural(word: str) -> bool:
    if word in _IRREGULAR:
        return True
    return len(word) > 2 and word[-1] == "s" and word[-2] not in "su" and word not in _NOT_PLURAL
