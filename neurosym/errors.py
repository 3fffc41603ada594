"""Every exception that neurosym raises. A caller reads an error's fields, never its message.

Each takes its message first and gives its fields defaults, so that it can cross to another process.
"""

from collections.abc import Iterable
from typing import Any


class NeurosymError(Exception):
    """Misuse that the caller can mend; the message says how."""


class LimitError(NeurosymError):
    """The work asked for is past a documented limit. Solving reports it as the status `limit`."""


class NotationError(NeurosymError):
    """A fault in written notation. `line` and `column` count from 1."""

    def __init__(self, message: str, line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class TreeError(NeurosymError):
    """A malformed tree. `position` counts tokens from 1, and is 0 where no one `token` is wrong."""

    def __init__(self, message: str, position: int = 0, token: str = "") -> None:
        super().__init__(message)
        self.position = position
        self.token = token


class OperatorError(NeurosymError):
    """An operator has no value for these operands. `cause` says why, without its name."""

    def __init__(self, cause: str, operator: str = "") -> None:
        super().__init__(f"{operator}: {cause}" if operator else cause)
        self.cause = cause
        self.operator = operator


class OpenOrderError(OperatorError):
    """The facts of an ordering do not fix the place that was read."""


class NoOrderError(OperatorError):
    """No ordering fits the facts."""


class LoweringError(NeurosymError):
    """The target language cannot state this graph."""


class AlignmentError(NeurosymError):
    """A written solution that terms cannot express."""


class ColumnError(NeurosymError):
    """Rows with no one column of questions. `finding` is the message without its remedy."""

    def __init__(self, message: str, finding: str = "") -> None:
        super().__init__(message)
        self.finding = finding


class LlmError(NeurosymError):
    """A call to a language model that failed. The message never holds a key."""


class UnknownMethodError(NeurosymError):
    """No way of asking a language model has this name."""


# The exact solver's own signals. They never reach its caller.


class NoAnswer(Exception):  # noqa: N818
    """Ends a solve with a `Status` that has no answer."""

    def __init__(self, reason: str, status: Any = None) -> None:
        super().__init__(reason)
        self.status = status


class Clash(Exception):  # noqa: N818
    """These constraints, with the values they were given, cannot all hold."""

    def __init__(self, detail: str, constraints: Iterable[Any] = ()) -> None:
        super().__init__(detail)
        self.constraints = tuple(constraints)
