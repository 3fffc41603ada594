"""Whether one method really beats another on the same problems."""

from collections.abc import Sequence
from math import comb


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the problems that just one of the two got right.

    >>> mcnemar(9, 1), mcnemar(0, 0)
    (0.021484375, 1.0)
    """
    split = only_first + only_second
    tail = sum(comb(split, count) for count in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail / 2**split)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, adjusted for there being several tests.

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[place]))
        adjusted[place] = highest
    return adjusted
