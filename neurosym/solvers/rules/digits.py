"""States that the letters and boxes in a numeral are digits."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from neurosym.ir.schemas import Domain
from neurosym.parsers.text.maths.expressions import Letter, Statement, walk
from neurosym.parsers.text.maths.tokens import Token
from neurosym.solvers.rules.working import Working


def restrict_digits(
    working: Working, statements: Sequence[Statement], numerals: Sequence[Token], distinct: bool
) -> None:
    """Every capital is then a digit too, and none that begins a numeral is 0."""
    letters = [n for s in statements for n in walk(*s.sides) if isinstance(n, Letter)]
    at = {letter.span[0]: letter.name for letter in letters if letter.span}
    hidden = {at[i] for numeral in numerals for i in range(numeral.start, numeral.end) if i in at}
    leading = {at.get(numeral.start) for numeral in numerals if numeral.value[1] != "."}
    graph = working.graph
    digits = {
        name: working.name(Letter(name))
        for name in sorted(hidden | {name for name in at.values() if name.isupper()})
    }
    for name, quantity in digits.items():
        graph.restrict(quantity, Domain.NATURAL if name in leading else Domain.COUNT)
        graph.add_comparison("<=", quantity, graph.literal(9))
    for pair in itertools.combinations(digits.values(), 2) if distinct else ():
        graph.add_comparison("!=", *pair)
    # The box that a question names is the one in the numeral.
    for box in {name for name in at.values() if len(name) == 1 and not name.isalpha()}:
        same = [quantity for name, quantity in digits.items() if name[0] == box]
        if len(same) == 1:
            graph.add_equality(working.name(Letter(box)), same[0])
