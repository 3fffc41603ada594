"""How much work one problem may ask for. Operators pay before they start."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from neurosym.errors import LimitError
from neurosym.ir.values import MAX_DIGITS

# A unit is the work of reading one list item, about a quarter of a microsecond.
UNITS_PER_SECOND = 4_000_000
DEFAULT_WORK = 10_000_000
QUICK_WORK = 20_000  # arithmetic, linear systems and short lists, but neither sympy nor z3
BACKEND_COST = QUICK_WORK + 1  # one call of sympy or z3
STEP_COST = 40  # looking at one constraint, or one term of an equation
ITEM_COST = 4  # making an item, or one operation on fractions


@dataclass
class Budget:
    """The units of work that are left. Share one among all the operators of a problem."""

    work: int = DEFAULT_WORK

    def spend(self, units: int, task: str) -> None:
        if units > self.work:
            raise LimitError(f"{task} takes more work than one problem may use; ask for less")
        self.work -= units


def size_factor(bits: int) -> int:
    """How many times dearer a number of this size is than a small one. Division is quadratic."""
    return 1 + bits // 128 + (bits // 512) ** 2


def bit_size(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def check_digits(digits: float, subject: str) -> None:
    if digits > MAX_DIGITS:
        raise LimitError(f"{subject} would have more than {MAX_DIGITS:,} digits")
