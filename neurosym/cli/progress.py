"""A progress line on standard error."""

import sys
import time

_SECONDS_BETWEEN_UPDATES = 0.2
_SECONDS_BETWEEN_LOG_LINES = 10


class ProgressLine:
    """Rewrites one line on a terminal; in a log, adds a line now and then."""

    def __init__(self, label: str = "") -> None:
        self._label = label
        self._on_terminal = sys.stderr.isatty()
        self._pause = _SECONDS_BETWEEN_UPDATES if self._on_terminal else _SECONDS_BETWEEN_LOG_LINES
        self._shown_at = time.monotonic()
        self._first: tuple[int, float] | None = None

    def __call__(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        self._first = self._first or (done, now)
        if now - self._shown_at < self._pause:
            return
        self._shown_at = now
        line = self._label + (f"{done:,} of {total:,}" if total else f"{done:,}") + " problems"
        first_done, started = self._first
        if done > first_done and now > started:
            rate = (done - first_done) / (now - started)
            line += f", {rate:.1f} a second"
            if total:
                line += f", {(total - done) / rate:,.0f} s left"
        sys.stderr.write(f"\r{line}\x1b[K" if self._on_terminal else f"{line}\n")
        sys.stderr.flush()

    def close(self) -> None:
        if self._on_terminal:
            sys.stderr.write("\r\x1b[K")
