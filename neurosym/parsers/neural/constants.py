"""Values that problems leave unsaid, and that the decoder can always point at."""

from fractions import Fraction

_NUMBERS = (
    "0 1 2 3 4 5 6 7 8 9 10 11 12 14 15 16 20 24 25 26 28 30 31 32 36 40 45 50 52 60 90 99 100 "
    "128 180 360 365 999 1000 2000 3600 5280 9999 10000 99999 1000000 "
    "1/2 1/3 1/4 1/10 1/20 1/100 3.14"
)

CONSTANTS: tuple[Fraction | str, ...] = (*map(Fraction, _NUMBERS.split()), "<", ">")
