"""English words for units, and how an amount is written."""

from __future__ import annotations

import re
from fractions import Fraction

from neurosym.ir.units import UNITS, Measure, Unit, main_unit
from neurosym.ir.values import format_readable
from neurosym.lang import units
from neurosym.lang.en.nouns import plural, singular

_METRIC = {"m": "milli", "c": "centi", "d": "deci", "": "", "k": "kilo"}
_LENGTHS = {
    **{f"{p}m": f"{p}m {w}meters {w}metres" for p, w in _METRIC.items()},
    **{"in": "inches in", "ft": "feet ft", "yd": "yards yd yds", "mi": "miles mi"},
}
_PLURALS = {
    **_LENGTHS,
    "ha": "hectares ha",
    "acre": "acres",
    "ml": "ml milliliters millilitres",
    "cl": "cl centiliters centilitres",
    "l": "liters litres l",
    "kl": "kl kiloliters kilolitres",
    "tsp": "teaspoons tsp",
    "tbsp": "tablespoons tbsp",
    "floz": "fluid_ounces fl_oz",
    "cup": "cups",
    "pt": "pints pt",
    "qt": "quarts qt",
    "gal": "gallons gal",
    "mg": "mg milligrams",
    "g": "grams g gm",
    "kg": "kg kilograms kilos kgs",
    "t": "tonnes metric_tons",
    "oz": "ounces oz",
    "lb": "pounds lb lbs",
    "ton": "tons",
    "s": "seconds sec secs s",
    "min": "minutes min mins",
    "h": "hours hr hrs h",
    "day": "days",
    "week": "weeks",
    "month": "months",
    "year": "years yr yrs",
    "decade": "decades",
    "century": "centuries",
    "$": "dollars $ bucks",
    "¢": "cents ¢ c",
    "£": "£",
    "p": "pence p",
    "€": "euros €",
    "₹": "rupees ₹ rs",
    "paisa": "paise",
    "₩": "won ₩",
    "¥": "yen ¥",
    "dozen": "dozen dozens",
}
for _symbol, _words in _LENGTHS.items():
    for _power, _prefixes in ((2, ("square", "sq")), (3, ("cubic", "cu"))):
        _named = [f"{prefix}_{word}" for prefix in _prefixes for word in _words.split()]
        _PLURALS[f"{_symbol}{_power}"] = " ".join([*_named, f"{_symbol}{_power}"])

SPEEDS = {"mph": ("mi", "h"), "kph": ("km", "h"), "kmph": ("km", "h"), "mpg": ("mi", "gal")}
_STERLING = re.compile(r"£|\bpence\b|\d ?p\b(?!\.? ?m\b)")
_EUROS = re.compile(r"€|\beuros?\b", re.IGNORECASE)
_LIQUID = re.compile(r"\b(?:cup|pint|quart|gallon)s?\b", re.IGNORECASE)
_METRIC_VOLUME = re.compile(r"\bml\b|lit(?:re|er)s?\b", re.IGNORECASE)
_FRACTIONS = re.compile(r"\d/\d|[¼-¾⅐-⅞]|\\d?frac|fraction|probability")
_DECIMALS = re.compile(r"\d\.\d|decimal")
_GROUPED = re.compile(r"\d,\d{3}")


class UnitWords(units.UnitWords):
    spellings = {
        form: symbol
        for symbol, words in _PLURALS.items()
        for plural in words.split()
        for form in (plural.replace("_", " "), singular(plural.replace("_", " ")))
    }

    singular, plural = staticmethod(singular), staticmethod(plural)

    def find(self, words: str, context: str = "") -> Unit | None:
        symbol = self.spellings.get(words.lower(), "")
        if symbol == "lb" and words.lower().startswith("pound") and _STERLING.search(context):
            symbol = "£"
        elif symbol == "¢" and _EUROS.search(context):
            symbol = "€c"
        elif symbol == "oz" and _LIQUID.search(context):
            symbol = "floz"
        elif symbol == "cup" and _METRIC_VOLUME.search(context):
            return None  # something to pour into
        return UNITS.get(symbol)

    def measure(self, words: str, context: str = "") -> Measure:
        if words in SPEEDS:
            return Measure(*(UNITS[symbol] for symbol in SPEEDS[words]))
        return super().measure(words, context)

    def name(self, unit: Unit, *, one: bool = False) -> str:
        name = {"£": "pounds", "€c": "cents"}.get(unit.symbol) or super().name(unit)
        return singular(name) if one else name

    def write(self, value: Fraction, unit: str | None, context: str = "") -> str:
        """
        >>> write = UnitWords().write
        >>> write(Fraction(18, 5), "pounds", "£2.75"), write(Fraction(9, 4), "cups", "3/4 cup")
        ('£3.60', '2 1/4 cups')
        """
        counted, joint, per = (unit or "").partition(self.per)
        found = self.find(counted, context)
        if found and found.is_money and found == main_unit(found):
            return f"{'-' * (value < 0)}{found.symbol}{_price(abs(value), context)}{joint}{per}"
        number = _number(value, context)
        if sign := {"percent": "%", "degrees": "°", "pence": "p"}.get(counted):
            return f"{number}{sign}{joint}{per}"
        if value == 1:
            head, of, rest = counted.partition(" of ")
            counted = singular(head) + of + rest
        return f"{number} {counted}{joint}{per}".strip()


def _price(value: Fraction, context: str) -> str:
    if value.denominator == 1:
        return _number(value, context)
    whole, cents = divmod(int(value * 100 + Fraction(1, 2)), 100)
    if 100 % value.denominator and not 10**4 % value.denominator and value < 1:
        return format_readable(value)  # a unit price, such as $0.125 an ounce
    return f"{_number(Fraction(whole), context)}.{cents:02d}"


def _number(value: Fraction, context: str) -> str:
    if value.denominator == 1:
        return f"{value.numerator:,}" if _GROUPED.search(context) else str(value)
    decimal = format_readable(value)
    if "/" not in decimal and (_DECIMALS.search(context) or not _FRACTIONS.search(context)):
        return decimal
    whole, part = divmod(abs(value), 1)
    return "-" * (value < 0) + (f"{whole} {part}" if whole else str(part))
