"""A beam search for the cheapest ways to tie a solution's literals to its question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from neurosym.errors import AlignmentError
from neurosym.training.alignment.assembly import Assembly
from neurosym.training.alignment.literals import REUSE, SHARES, Option, Quantities
from neurosym.training.alignment.recovery import recover
from neurosym.training.alignment.sketches import ONE, Named, Unnamed, WrittenStep, referenced
from neurosym.training.alignment.values import ARITHMETIC, number_of
from neurosym.training.terms import Call, Constant, Derivation, Given, Term, Unknown

_WIDTH = 16
_SLACK = 2.8
_DEAD_STEP = 2.0
_UNUSED_MENTION = 0.6
_LEFTOVER = 1.6
# Operators whose last operand is a rank or a place, not a quantity of the story.
_RANKED = frozenset(("list_max", "list_min", "list_get", "list_arange", "ceil", "floor"))


@dataclass(frozen=True)
class Binding:
    """A derivation, with the signs by which a coincidence is told."""

    derivation: Derivation
    cost: float
    dead_steps: int
    """Written steps that it leaves out."""
    unused_numbers: int
    """Values that the question writes in digits, and that it leaves out."""
    guesses: int
    """Steps found by search."""
    idle_guesses: int
    """Those among them that draw only on quantities that are used elsewhere too."""


class _Path(NamedTuple):
    cost: float
    uses: int
    choices: tuple[tuple[int, Option], ...]


def bind(steps: Sequence[WrittenStep], quantities: Quantities) -> list[Binding]:
    """Bindings of the last step, cheapest first. A step that cannot be bound is passed over."""
    paths = [_Path(0.0, 0, ())]
    bound: set[int] = set()
    for index, step in enumerate(steps):
        reader = _StepReader(quantities, step.text, bound)
        options = _cheapest(option for way in step.sketches for option in reader.read(way, "add"))
        if not options:
            continue
        bound.add(index)
        if step.value is not None:
            quantities.results.append((index, step.value))
        paths = [
            _Path(
                path.cost + option.cost + REUSE * (path.uses & option.uses).bit_count(),
                path.uses | option.uses,
                (*path.choices, (index, option)),
            )
            for path in paths
            for option in options
        ]
        paths = sorted(paths, key=itemgetter(0))[:_WIDTH]
        paths = [path for path in paths if path.cost <= paths[0].cost + _SLACK]
    if len(steps) - 1 not in bound:
        return []
    return sorted(_finish(paths, steps, quantities), key=lambda binding: binding.cost)


def _finish(
    paths: list[_Path], steps: Sequence[WrittenStep], quantities: Quantities
) -> Iterator[Binding]:
    stated = sum(1 << i for i, m in enumerate(quantities.mentions) if quantities.is_stated(m))
    for path in paths:
        try:
            assembly = Assembly({i: option.term for i, option in path.choices}, len(steps) - 1)
        except AlignmentError:
            continue
        options = [option for index, option in path.choices if index in assembly.reached]
        used = reused = 0
        for option in options:
            reused |= used & option.uses
            used |= option.uses
        guesses = [uses for option in options for uses in option.guesses]
        # Working that only restates a known value is not lost by being left out.
        known = {steps[i].value for i in assembly.reached} | {m.value for m in quantities.mentions}
        dropped = [step for i, step in enumerate(steps) if i not in assembly.reached]
        dead = sum(step.value not in known for step in dropped)
        unused = (stated & ~used).bit_count()
        cost = (
            path.cost
            + _DEAD_STEP * (dead + len(dropped)) / 2
            + _UNUSED_MENTION * unused
            + _LEFTOVER * assembly.leftovers
        )
        idle = sum(not uses & ~reused for uses in guesses)
        missed = _unused_numbers(used, quantities)
        yield Binding(assembly.derivation, cost, dead, missed, len(guesses), idle)


def _unused_numbers(used: int, quantities: Quantities) -> int:
    in_digits = {
        mention.value
        for mention in quantities.mentions
        if quantities.is_stated(mention) and quantities.question[mention.start].isdigit()
    }
    return len(in_digits - {m.value for i, m in enumerate(quantities.mentions) if used >> i & 1})


def _cheapest(options: Iterable[Option]) -> list[Option]:
    ranked = sorted(options, key=itemgetter(0))[:_WIDTH]
    return [option for option in ranked if option.cost <= ranked[0].cost + _SLACK]


class _StepReader:
    """The readings of one step's sketches."""

    def __init__(self, quantities: Quantities, line: str, bound: set[int]) -> None:
        self._quantities = quantities
        self._line = line
        self._bound = bound

    def read(self, sketch: Term, role: str) -> list[Option]:
        if isinstance(sketch, Unknown):
            return [Option(0.0, 0, sketch)]
        if not isinstance(sketch, Call):
            return self._as_named(sketch, self._literal(sketch.value, role))
        if sketch.op == "step":
            index = referenced(sketch)
            return [Option(0.0, 0, sketch)] if index in self._bound else []
        return _cheapest([*self._as_one_number(sketch), *self._call(sketch)])

    def _as_named(self, sketch: Term, options: list[Option]) -> list[Option]:
        stated = [option for option in options if isinstance(option.term, Given)]
        if isinstance(sketch, Unnamed) and len(stated) <= sketch.taken:
            return [option for option in options if not option.uses] or options
        return stated if stated and isinstance(sketch, Named) else options

    def _literal(self, value: Fraction | str, role: str) -> list[Option]:
        if isinstance(value, str):
            return self._quantities.labels(value)
        options = self._quantities.numbers(value, role, self._line)
        plain = any(option.cost < 1 and not isinstance(option.term, Call) for option in options)
        found = any(option.cost < 0.2 and option.uses for option in options)
        if not (plain or found) and (self._quantities.strict or not options):
            options += recover(value, self._quantities)
        return _cheapest(options)

    def _as_one_number(self, sketch: Call) -> Iterator[Option]:
        """`3/4`, `20/100`, `(1+1/2)` and `3*12` may each be one mention or an earlier result."""
        if sketch.op == "mul" and Constant(Fraction(12)) in sketch.args:
            for position, mention in enumerate(self._quantities.mentions):
                in_dozens = self._quantities.cues.dozen.search(self._quantities.wording(mention))
                if in_dozens and mention.value == number_of(sketch):
                    yield self._quantities.given(position, -0.4)
        if not _spells_a_number(sketch) or (value := number_of(sketch)) is None:
            return
        for position, mention in enumerate(self._quantities.mentions):
            if mention.value == value and (mention.kind in SHARES or value.denominator > 1):
                yield self._quantities.given(position, -0.4)
        if value.denominator > 1 and self._quantities.strict:
            for option in self._quantities.numbers(value, "add", self._line):
                if isinstance(option.term, Call) and option.term.op == "step":
                    yield option
            yield from (option for option in recover(value, self._quantities) if not option.guesses)

    def _call(self, sketch: Call) -> list[Option]:
        partial: list[tuple[float, int, tuple[Term, ...], tuple[int, ...]]] = [(0.0, 0, (), ())]
        for position in range(len(sketch.args)):
            options = self._operand(sketch, position)
            partial = [
                (
                    cost
                    + option.cost
                    + REUSE * (uses & option.uses).bit_count()
                    + (_distance(args[-1], option.term) if args else 0.0),
                    uses | option.uses,
                    (*args, option.term),
                    guesses + option.guesses,
                )
                for cost, uses, args, guesses in partial
                for option in options
            ]
            partial = sorted(partial, key=itemgetter(0))[:_WIDTH]
        return [Option(cost, uses, Call(sketch.op, args), g) for cost, uses, args, g in partial]

    def _operand(self, sketch: Call, position: int) -> list[Option]:
        operand, last = sketch.args[position], position == len(sketch.args) - 1
        if operand == ONE and sketch.op in ARITHMETIC and self._is_bare_one(sketch, position):
            return [Option(0.0, 0, ONE)]
        if last and sketch.op in _RANKED:
            return self.read(operand, "rank")
        if last and sketch.op == "round":
            return self.read(operand, "places")
        if last and sketch.op == "pow":
            return self.read(operand, "exponent")
        return self.read(operand, "divisor" if last and sketch.op == "div" else sketch.op)

    def _is_bare_one(self, sketch: Call, position: int) -> bool:
        """Whether a 1 is an idle factor, or the whole of `1 - 0.2`, and so not in the question."""
        if sketch.op == "mul" or (sketch.op == "div" and position == 1):
            return self._quantities.strict
        other = number_of(sketch.args[1 - position])
        shares = any(mention.kind in SHARES for mention in self._quantities.mentions)
        return sketch.op != "div" and shares and other is not None and 0 < other < 1


def _spells_a_number(sketch: Call) -> bool:
    if sketch.op == "add":
        whole, part = sketch.args
        is_fraction = isinstance(part, Call) and part.op == "div" and _spells_a_number(part)
        return isinstance(whole, Constant) and is_fraction
    return sketch.op == "div" and all(isinstance(arg, Constant) for arg in sketch.args)


def _distance(previous: Term, term: Term) -> float:
    """Mentions that are used together tend to stand together, and in order."""
    if not isinstance(previous, Given) or not isinstance(term, Given):
        return 0.25
    gap = term.start - previous.start
    return min(abs(gap), 150) / 400 + 0.02 * (gap < 0) if gap else 0.45
