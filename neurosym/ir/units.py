"""The units of school problems, with exact sizes. Each language has its own words for them."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple


class Unit(NamedTuple):
    """`size` is in the base unit of `dimension`, raised to `power`: a litre is 1/1000 m³."""

    symbol: str
    dimension: str
    size: Fraction
    power: int = 1

    @property
    def kind(self) -> tuple[str, int]:
        """Units of one kind convert to each other."""
        return self.dimension, self.power

    @property
    def is_money(self) -> bool:
        return self.dimension in CURRENCIES


CURRENCIES = ("dollar", "pound", "euro", "rupee", "won", "yen")

_INCH, _POUND = Fraction("0.0254"), Fraction("453.59237")
_LITRE, _GALLON = Fraction(1, 1000), 231 * _INCH**3
_LENGTHS = {
    **{"mm": "0.001", "cm": "0.01", "dm": "0.1", "m": 1, "km": 1000},
    **{"in": _INCH, "ft": 12 * _INCH, "yd": 36 * _INCH, "mi": 63360 * _INCH},
}
# A month is no fixed number of days, so calendar units convert only among themselves.
_SIZES: dict[tuple[str, int], dict[str, object]] = {
    ("length", 1): _LENGTHS,
    ("length", 2): {"ha": 10_000, "acre": 43560 * (12 * _INCH) ** 2},
    ("length", 3): {
        **{"ml": _LITRE / 1000, "cl": _LITRE / 100, "l": _LITRE, "kl": 1},
        **{"tsp": _GALLON / 768, "tbsp": _GALLON / 256, "floz": _GALLON / 128},
        **{"cup": _GALLON / 16, "pt": _GALLON / 8, "qt": _GALLON / 4, "gal": _GALLON},
    },
    ("mass", 1): {
        **{"mg": "0.001", "g": 1, "kg": 1000, "t": 10**6},
        **{"oz": _POUND / 16, "lb": _POUND, "ton": 2000 * _POUND},
    },
    ("time", 1): {"s": 1, "min": 60, "h": 3600, "day": 86_400, "week": 604_800},
    ("calendar", 1): {"month": 1, "year": 12, "decade": 120, "century": 1200},
    ("dollar", 1): {"$": 1, "¢": "0.01"},
    ("pound", 1): {"£": 1, "p": "0.01"},
    ("euro", 1): {"€": 1, "€c": "0.01"},
    ("rupee", 1): {"₹": 1, "paisa": "0.01"},
    ("won", 1): {"₩": 1},
    ("yen", 1): {"¥": 1},
    ("count", 1): {"one": 1, "dozen": 12},
}

UNITS: dict[str, Unit] = {
    symbol: Unit(symbol, dimension, Fraction(str(size)), power)
    for (dimension, power), sizes in _SIZES.items()
    for symbol, size in sizes.items()
}
UNITS |= {
    f"{symbol}{power}": Unit(f"{symbol}{power}", "length", UNITS[symbol].size ** power, power)
    for symbol in _LENGTHS
    for power in (2, 3)
}


class Measure(NamedTuple):
    """A unit, or a rate: km per hour. A rate of things that are only counted has no `unit`."""

    unit: Unit | None
    per: Unit | None = None

    def factor_to(self, other: Measure) -> Fraction | None:
        """What to multiply by to be in `other`; None if the two do not convert.

        >>> Measure(UNITS["m"], UNITS["s"]).factor_to(Measure(UNITS["km"], UNITS["h"]))
        Fraction(18, 5)
        """
        factor = Fraction(1)
        for mine, theirs, power in zip(self, other, (1, -1), strict=True):
            if (mine and mine.kind) != (theirs and theirs.kind):
                return None
            if mine and theirs:
                factor *= (mine.size / theirs.size) ** power
        return factor


def main_unit(money: Unit) -> Unit:
    """The pound, for pence."""
    return next(unit for unit in UNITS.values() if unit.kind == money.kind)
