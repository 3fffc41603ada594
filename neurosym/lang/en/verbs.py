"""English verbs of word problems, and what each does to its subject's stock."""

from functools import lru_cache

from neurosym.lang.en.words import word_set

_PAST = dict(
    pair.split(":")
    for pair in """has:have had:have am:be is:be are:be was:be were:be been:be does:do did:do
    ate:eat eaten:eat gave:give given:give got:get bought:buy sold:sell spent:spend lost:lose
    found:find made:make took:take taken:take ran:run paid:pay won:win drank:drink drove:drive
    flew:fly threw:throw grew:grow caught:catch brought:bring sent:send lent:lend broke:break
    saw:see went:go came:come wrote:write drew:draw swam:swim rode:ride held:hold kept:keep
    built:build fell:fall slept:sleep sat:sit fed:feed hid:hide dug:dig sang:sing blew:blow
    stole:steal began:begin chose:choose wore:wear taught:teach goes:go""".split()
)
GAINS = word_set("buy get find earn receive win pick collect catch gain add borrow gather")
LOSSES = word_set("eat give sell spend lose pay use drink lend donate break drop throw remove")
STATES = word_set("have be own hold contain remain keep")
# Several are also nouns, so these are known only by their past, less its "ed".
NO_CHANGE = word_set("show admir polish sort wash clean label labell dust water iron inspect")
MODALS = word_set("do will would can could should must may might")
_OTHERS = word_set(
    """cost weigh need want read put cut share bake save walk travel charge pack fill plant serve
    play work score measure carry split divide leave start join arrive last produce order plan
    decide count invite deliver finish complete solve sew paint cook prepare receive jog"""
)
_KNOWN = GAINS | LOSSES | STATES | MODALS | _OTHERS | set(_PAST.values())
_NOT_VERBS = word_set("red bed seed speed hundred shed sled bread reed weed bees")


@lru_cache(maxsize=10_000)
def verb_of(word: str) -> str | None:
    """The plain form, if the word can be a verb's present or past.

    >>> verb_of("ate"), verb_of("carries"), verb_of("dropped"), verb_of("apples")
    ('eat', 'carry', 'drop', None)
    """
    if word in _PAST:
        return _PAST[word]
    if word in _NOT_VERBS:
        return None
    guesses = [word]
    if word.endswith(("s", "ed")):
        guesses += [word[:-1], word[:-2], word[:-3] + "y", word[:-3] * (word[-3:-2] == word[-4:-3])]
    if known := next((guess for guess in guesses if guess in _KNOWN), None):
        return known
    return word[:-2] if len(word) > 4 and word.endswith("ed") else None
