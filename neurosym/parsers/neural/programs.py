"""The decoder's language: what it may choose at each point, and the steps that its choices make.

A choice is an index into one row of: actions, constants, earlier results, and the problem's words.
A step is `operand operand arithmetic`, or an action followed by its operands.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from neurosym.ir.operators.table import OPERATORS, Kind
from neurosym.parsers.neural.constants import CONSTANTS
from neurosym.parsers.neural.frames import ARITHMETIC, Frame
from neurosym.parsers.text.passage import Word

MAX_RESULTS = 24
_PLACES = 4  # operand places of one action that the decoder tells apart


class Sort(IntEnum):
    """What a choice is, which decides the slots that it fits."""

    NOTHING = 0
    NUMBER = 1
    LABEL = 2
    SCALAR = 3
    LIST = 4
    ANY = 5
    ARITHMETIC = 6
    OPENER = 7
    END = 8


_FITS = {
    Kind.NUMBER: (Sort.NUMBER, Sort.SCALAR, Sort.ANY),
    Kind.LABEL: (Sort.LABEL, Sort.SCALAR, Sort.ANY),
    Kind.SCALAR: (Sort.NUMBER, Sort.LABEL, Sort.SCALAR, Sort.ANY),
    Kind.LIST: (Sort.LIST, Sort.ANY),
    Kind.ANY: (Sort.NUMBER, Sort.LABEL, Sort.SCALAR, Sort.LIST, Sort.ANY),
}
_CONTROL = {
    "unknown": (),
    "equate": (Kind.NUMBER, Kind.NUMBER),
    "ask": (Kind.SCALAR,),
    "ask_all": (Kind.LIST,),
}
ASKS = ("ask", "ask_all")

STEP_START, SECOND_OPERAND, WHICH_ARITHMETIC = range(3)


class Instruction(NamedTuple):
    """`operands` are choices; `anchor` is a word of the clause that states the step."""

    action: str
    operands: tuple[int, ...]
    frame: Frame | None = None
    anchor: int | None = None


class Cursor(NamedTuple):
    """A program so far. `made` is the sort of the result that the last choice completed."""

    slot: int = STEP_START
    action: str | None = None
    operands: tuple[int, ...] = ()
    steps: tuple[Instruction, ...] = ()
    results: int = 0
    made: Sort = Sort.NOTHING

    @property
    def finished(self) -> bool:
        return bool(self.steps) and self.steps[-1].action in ASKS


class Vocabulary:
    """Stored with each model, so that a model keeps working when the tables grow."""

    def __init__(
        self, actions: Sequence[str] | None = None, constants: Sequence[Fraction | str] = CONSTANTS
    ) -> None:
        every_action = (*ARITHMETIC, *_CONTROL, "end", *OPERATORS)
        self.actions = tuple(actions or dict.fromkeys(every_action))
        self.constants = tuple(constants)
        self.first_constant = len(self.actions)
        self.first_result = self.first_constant + len(self.constants)
        self.first_word = self.first_result + MAX_RESULTS
        self.index = {action: i for i, action in enumerate(self.actions)}
        self.constant_index = {c: self.first_constant + i for i, c in enumerate(self.constants)}
        self._openers = {a: _operands(a) for a in self.actions if a not in (*ARITHMETIC, "end")}
        self._fixed_sorts = [
            *map(_action_sort, self.actions),
            *map(_value_sort, self.constants),
            *[Sort.NOTHING] * MAX_RESULTS,
        ]
        self.fits = self._fit_table()

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Vocabulary:
        return cls(stored["actions"], [*map(Fraction, stored["numbers"]), *stored["labels"]])

    def to_dict(self) -> dict[str, Any]:
        return {
            "actions": list(self.actions),
            "numbers": [str(c) for c in self.constants if isinstance(c, Fraction)],
            "labels": [c for c in self.constants if isinstance(c, str)],
        }

    def joined(self, other: Vocabulary) -> Vocabulary:
        """This one, with the actions and constants that only the other has."""
        constants = dict.fromkeys(self.constants + other.constants)
        # The stored form lists the numbers before the labels.
        ordered = sorted(constants, key=lambda constant: isinstance(constant, str))
        return Vocabulary([*dict.fromkeys(self.actions + other.actions)], ordered)

    def sorts(self, words: Sequence[Word], width: int) -> NDArray[np.int8]:
        """The sort of every choice before the first step, padded to `width` words."""
        padding = [Sort.NOTHING] * (width - len(words))
        pointed = [_value_sort(word.value) for word in words]
        return np.array(self._fixed_sorts + pointed + padding, dtype=np.int8)

    def advance(
        self, cursor: Cursor, choice: int, frame: Frame | None = None, anchor: int | None = None
    ) -> Cursor:
        action, operands = cursor.action, cursor.operands
        if choice >= self.first_constant:
            operands += (choice,)
        elif self.actions[choice] != "end":
            action = self.actions[choice]
        if action is None:
            return Cursor(len(operands), None, operands, cursor.steps, cursor.results)
        if action == "list":
            complete = choice == self.index["end"]
        else:
            complete = action in ARITHMETIC or len(operands) == len(self._openers[action])
        if not complete:
            slot = self._slot(action, len(operands))
            return Cursor(slot, action, operands, cursor.steps, cursor.results)
        made = result_sort(action)
        steps = (*cursor.steps, Instruction(action, operands, frame, anchor))
        return Cursor(STEP_START, None, (), steps, cursor.results + bool(made), made)

    def slots_of(self, action: str) -> slice:
        return slice(self._slot(action, 0), self._slot(action, _PLACES) + 1)

    def _slot(self, action: str, place: int) -> int:
        return WHICH_ARITHMETIC + 1 + self.index[action] * _PLACES + min(place, _PLACES - 1)

    def _fit_table(self) -> NDArray[np.bool_]:
        """`fits[slot, sort]`: whether a choice of that sort may fill that slot."""
        fits = np.zeros((WHICH_ARITHMETIC + 1 + len(self.actions) * _PLACES, len(Sort)), bool)
        fits[STEP_START, [*_FITS[Kind.NUMBER], Sort.OPENER]] = True
        fits[SECOND_OPERAND, _FITS[Kind.NUMBER]] = True
        fits[WHICH_ARITHMETIC, Sort.ARITHMETIC] = True
        for action, kinds in self._openers.items():
            for place, kind in enumerate(kinds):
                fits[self._slot(action, place), _FITS[kind]] = True
                fits[self._slot(action, place), Sort.END] = action == "list" and place > 0
        return fits


def result_sort(action: str) -> Sort:
    if action in ARITHMETIC or action == "unknown":
        return Sort.NUMBER
    return Sort.NOTHING if action in _CONTROL else Sort[OPERATORS[action].result.name]


def _operands(action: str) -> tuple[Kind, ...]:
    if action == "list":
        return (Kind.SCALAR,) * _PLACES
    return _CONTROL[action] if action in _CONTROL else OPERATORS[action].operands


def _action_sort(action: str) -> Sort:
    if action in ARITHMETIC:
        return Sort.ARITHMETIC
    return Sort.END if action == "end" else Sort.OPENER


def _value_sort(value: Fraction | str | None) -> Sort:
    if value is None:
        return Sort.NOTHING
    return Sort.LABEL if isinstance(value, str) else Sort.NUMBER
