"""Units of measure, which Korean writes as words, as signs, or as both: 센티미터(㎝)."""

import re
import unicodedata

_WORDS = {
    "밀리미터": "mm",
    "센티미터": "cm",
    "센치미터": "cm",
    "킬로미터": "km",
    "미터": "m",
    "밀리그램": "mg",
    "킬로그램": "kg",
    "그램": "g",
    "밀리리터": "ml",
    "리터": "l",
}
_POWERS = {"세제곱": "3", "입방": "3", "제곱": "2", "평방": "2"}
_SIGN = r"(?:[㎜㎝㎞]|[cmk]?m)(?:[²³]|\^?[23](?![\d.]))?|[㎟-㎦㎎㎏㎖ℓ]|[mk]?g|m?[lL]"

UNIT = re.compile(
    rf"""(?: (?<![가-힣]) | (?<=몇) )
         (?: (?P<power>{"|".join(_POWERS)})\ * )? (?P<word>{"|".join(_WORDS)})
         (?: \ *\(\ ?(?:{_SIGN})\ ?\) )?
       | (?<![A-Za-z]) (?:{_SIGN}) (?![A-Za-z])""",
    re.VERBOSE,
)
SYMBOLS = frozenset(symbol + power for symbol in _WORDS.values() for power in ("", "2", "3"))


def symbol_of(unit: re.Match[str]) -> str:
    """One spelling for each unit.

    >>> [symbol_of(unit) for unit in UNIT.finditer("2제곱센티미터(㎠), 3㎠, 4 cm^2, 5리터")]
    ['cm2', 'cm2', 'cm2', 'l']
    """
    if unit["word"]:
        return _WORDS[unit["word"]] + _POWERS.get(unit["power"], "")
    return unicodedata.normalize("NFKC", unit[0]).lower().replace("^", "")
